add_executable(navbench_fuzz fuzz.cpp)
target_link_libraries(navbench_fuzz PRIVATE navbench_lab)
target_compile_definitions(navbench_fuzz PRIVATE NAVBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(navbench_fuzz PRIVATE -fsanitize=fuzzer)
