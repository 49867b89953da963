cmake_minimum_required(VERSION 3.20)
project(find_path LANGUAGES CXX)

find_package(navbench REQUIRED)
add_executable(find_path find_path.cpp)
target_link_libraries(find_path PRIVATE navbench::navbench)
