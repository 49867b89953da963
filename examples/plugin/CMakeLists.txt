cmake_minimum_required(VERSION 3.20)
project(plugins LANGUAGES C CXX)

find_package(navbench REQUIRED)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_SHARED_MODULE_PREFIX "")

add_library(weighted_astar MODULE weighted_astar.cpp)
add_library(wavefront MODULE wavefront.c)
add_library(lrta_agent MODULE lrta_agent.c)
target_link_libraries(weighted_astar PRIVATE navbench::plugin)
target_link_libraries(wavefront PRIVATE navbench::plugin)
target_link_libraries(lrta_agent PRIVATE navbench::plugin)

# This one calls navbench's own algorithms, so it links the library.
add_library(wrapped MODULE wrapped.cpp)
target_link_libraries(wrapped PRIVATE navbench::navbench)
