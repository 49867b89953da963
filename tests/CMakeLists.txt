find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(gppc_entry ${PROJECT_SOURCE_DIR}/examples/gppc_entry.cpp)

add_executable(find_path ${PROJECT_SOURCE_DIR}/examples/find_path/find_path.cpp)
target_link_libraries(find_path PRIVATE navbench_library)

enable_language(C)
foreach(source ../examples/plugin/weighted_astar.cpp ../examples/plugin/wavefront.c ../examples/plugin/wrapped.cpp
               algorithms/plugin/faulty_plugin.cpp)
  get_filename_component(plugin ${source} NAME_WE)
  add_library(${plugin} MODULE ${source})
  set_target_properties(${plugin} PROPERTIES PREFIX "" UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins)
  target_link_libraries(${plugin} PRIVATE navbench_plugin)
  list(APPEND plugins ${plugin})
endforeach()
target_link_libraries(wrapped PRIVATE navbench_library)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(navbench_tests ${test_sources})
target_link_libraries(navbench_tests PRIVATE navbench_lab_tasks navbench_library GTest::gtest_main)
target_include_directories(navbench_tests PRIVATE .)
set_target_properties(navbench_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${test_sources})
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX MATCH "^(algorithms|lab/execute|lab)" group ${name})
  string(MAKE_C_IDENTIFIER "tests_${group}" group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_compile_definitions(navbench_tests PRIVATE
  NAVBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  NAVBENCH_PROGRAM="$<TARGET_FILE:navbench>"
  NAVBENCH_LIBRARY="$<TARGET_FILE:navbench_library>"
  NAVBENCH_PLUGIN_DIR="${PROJECT_BINARY_DIR}/plugins"
  NAVBENCH_EXAMPLE_ENTRY="$<TARGET_FILE:gppc_entry>")
add_dependencies(navbench_tests navbench gppc_entry ${plugins})

# GoogleTest's macros are slow to compile, and slower to optimise.
target_compile_options(navbench_tests PRIVATE -O0)
set_source_files_properties(support/brute_force.cpp support/brute_costs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

gtest_discover_tests(navbench_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

if(NOT NAVBENCH_SANITIZE)
  foreach(script plot findings download includes)
    add_test(NAME Scripts.${script} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/test_${script}.py)
    set_tests_properties(Scripts.${script} PROPERTIES ENVIRONMENT NAVBENCH=$<TARGET_FILE:navbench>)
  endforeach()
endif()
