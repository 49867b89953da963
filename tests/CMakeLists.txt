find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(gppc_entry ${PROJECT_SOURCE_DIR}/examples/gppc_entry.cpp)

add_executable(find_path ${PROJECT_SOURCE_DIR}/examples/find_path/find_path.cpp)
target_link_libraries(find_path PRIVATE navbench_library)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(navbench_tests ${test_sources})
target_link_libraries(navbench_tests PRIVATE navbench_convert navbench_draw navbench_generate navbench_library GTest::gtest_main)
target_include_directories(navbench_tests PRIVATE .)
set_target_properties(navbench_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(navbench_tests PRIVATE
  NAVBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  NAVBENCH_PROGRAM="$<TARGET_FILE:navbench>"
  NAVBENCH_EXAMPLE_ENTRY="$<TARGET_FILE:gppc_entry>")
add_dependencies(navbench_tests navbench gppc_entry)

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
