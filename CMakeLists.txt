cmake_minimum_required(VERSION 3.20)
project(navbench VERSION 0.1.0 LANGUAGES CXX)

option(NAVBENCH_TESTS "Build the tests" OFF)
option(NAVBENCH_WERROR "Treat warnings as errors" OFF)
option(NAVBENCH_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(NAVBENCH_FUZZ "Build the fuzzer; needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# One translation unit per folder: most of the time to compile and to lint goes on the libraries' headers.
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR ${PROJECT_SOURCE_DIR}) # CGAL warns when it is unset, though only its own examples read it.
find_package(CGAL REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# No fused multiply-add, so that every machine finds the same paths. No errno, so that a square root is one instruction.
set(NAVBENCH_CODE_FLAGS -ffp-contract=off -fno-math-errno)
if(NAVBENCH_SANITIZE)
  list(APPEND NAVBENCH_CODE_FLAGS -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(NAVBENCH_FUZZ)
  list(APPEND NAVBENCH_CODE_FLAGS -g1 -fsanitize=fuzzer-no-link)
endif()
add_compile_options(${NAVBENCH_CODE_FLAGS} -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${NAVBENCH_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  add_compile_options(-Wno-restrict) # GCC 12 raises false alarms inside std::string.
endif()

include(GNUInstallDirs)
set(NAVBENCH_DATA_DIR ${CMAKE_INSTALL_DATADIR}/navbench)
file(RELATIVE_PATH NAVBENCH_BIN_TO_DATA ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/navbench)

add_subdirectory(src)
include(cmake/install.cmake)
if(NAVBENCH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(NAVBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
