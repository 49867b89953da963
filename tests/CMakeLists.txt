find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(gppc_entry ${PROJECT_SOURCE_DIR}/examples/gppc_entry.cpp)

add_executable(find_path ${PROJECT_SOURCE_DIR}/examples/find_path/find_path.cpp)
target_link_libraries(find_path PRIVATE navbench_library)

enable_language(C)
foreach(source ../examples/plugin/weighted_astar.cpp ../examples/plugin/wavefront.c ../examples/plugin/wrapped.cpp
               ../examples/plugin/lrta_agent.c algorithms/plugin/faulty_plugin.cpp algorithms/plugin/buggy_astar.cpp
               algorithms/plugin/faulty_agent.cpp)
  get_filename_component(plugin ${source} NAME_WE)
  add_library(${plugin} MODULE ${source})
  set_target_properties(${plugin} PROPERTIES PREFIX "" UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins)
  target_link_libraries(${plugin} PRIVATE navbench_plugin)
  list(APPEND plugins ${plugin})
endforeach()
target_link_libraries(wrapped PRIVATE navbench_library)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
if(NAVBENCH_SANITIZE STREQUAL thread)
  # Only the tests that start threads, or ask for jobs.
  foreach(source ${test_sources})
    file(STRINGS ${source} uses_threads REGEX "std::j?thread|--jobs")
    if(NOT uses_threads)
      list(REMOVE_ITEM test_sources ${source})
    endif()
  endforeach()
endif()
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(navbench_test_objects OBJECT ${test_sources} ${support_sources})
target_link_libraries(navbench_test_objects PUBLIC navbench_tasks navbench_library GTest::gtest_main)
target_include_directories(navbench_test_objects PRIVATE .)
set_target_properties(navbench_test_objects PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${test_sources} ${support_sources})
  set(group others)
  if(source MATCHES "/tests/(algorithms|core|io)/" AND NOT NAVBENCH_SANITIZE STREQUAL thread)
    set(group algorithms)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP tests_${group})
endforeach()
target_compile_definitions(navbench_test_objects PRIVATE
  $<$<BOOL:${NAVBENCH_SANITIZE}>:NAVBENCH_SANITIZED>
  NAVBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  NAVBENCH_PROGRAM="$<TARGET_FILE:navbench>"
  NAVBENCH_LIBRARY="$<TARGET_FILE:navbench_library>"
  NAVBENCH_PLUGIN_DIR="${PROJECT_BINARY_DIR}/plugins"
  NAVBENCH_EXAMPLE_ENTRY="$<TARGET_FILE:gppc_entry>")

# GoogleTest's macros are slow to compile, and slower to optimise.
target_compile_options(navbench_test_objects PRIVATE -O0)
set_source_files_properties(support/brute_force.cpp support/brute_costs.cpp support/brute_floors.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

add_executable(navbench_tests ${NAVBENCH_TIMED_OBJECTS} $<TARGET_OBJECTS:navbench_lab> $<TARGET_OBJECTS:navbench_test_objects>)
target_link_libraries(navbench_tests PRIVATE navbench_tasks navbench_library GTest::gtest_main)
add_dependencies(navbench_tests navbench gppc_entry ${plugins})

set(filter *)
if(NAVBENCH_SANITIZE STREQUAL thread)
  set(filter *.Threads*:*Jobs*:*Share*:*Killed*:*InParts)
endif()
gtest_discover_tests(navbench_tests DISCOVERY_MODE PRE_TEST TEST_FILTER ${filter} PROPERTIES TIMEOUT 600)

if(NOT NAVBENCH_SANITIZE)
  set(python python3)
  set(scripts download includes)
  if(NAVBENCH_PYTHON)
    set(python ${Python_EXECUTABLE})
    list(APPEND scripts plot findings intervals report outputs)
  endif()
  foreach(script ${scripts})
    add_test(NAME Scripts.${script} COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/test_${script}.py)
    set_tests_properties(Scripts.${script} PROPERTIES ENVIRONMENT NAVBENCH=$<TARGET_FILE:navbench>)
  endforeach()
endif()
