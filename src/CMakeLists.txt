# One library per folder. A folder may include only those that it links, so dependencies point one way.
function(navbench_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(navbench_${folder} STATIC ${sources})
  target_include_directories(navbench_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(navbench_${folder} ${ARGN})
endfunction()

navbench_library(core PUBLIC fmt::fmt)
navbench_library(world PUBLIC navbench_core)
navbench_library(io PUBLIC navbench_world nlohmann_json::nlohmann_json PRIVATE OpenSSL::Crypto ZLIB::ZLIB)
navbench_library(check PUBLIC navbench_world)
navbench_library(grid PUBLIC navbench_world)
navbench_library(mesh PUBLIC navbench_world PRIVATE navbench_cgal)
navbench_library(plane PUBLIC navbench_grid navbench_mesh)
navbench_library(dynamic PUBLIC navbench_grid navbench_mesh PRIVATE navbench_cgal)
navbench_library(group PUBLIC navbench_world)
navbench_library(report PUBLIC navbench_io)
navbench_library(bench PUBLIC navbench_check navbench_dynamic navbench_group navbench_plane navbench_report Threads::Threads)

# CGAL's flags, -frounding-math among them, stay with the files that include it.
add_library(navbench_cgal STATIC mesh/cgal/bridge.cpp mesh/cgal/voronoi_bridge.cpp)
set_target_properties(navbench_cgal PROPERTIES UNITY_BUILD OFF)
target_link_libraries(navbench_cgal PUBLIC navbench_world PRIVATE CGAL::CGAL)
target_compile_definitions(navbench_cgal PRIVATE CGAL_NDEBUG) # Its own checks make a debug build take minutes on a map.

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${NAVBENCH_CODE_FLAGS})
add_custom_target(navbench_build_info
  COMMAND ${CMAKE_COMMAND} -D "SOURCE_DIR=${PROJECT_SOURCE_DIR}" -D "OUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp"
          -D "VERSION=${PROJECT_VERSION}" -D "COMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -D "FLAGS=${flags}" -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  BYPRODUCTS build_info.cpp
  VERBATIM)
target_sources(navbench_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(navbench_core navbench_build_info)

# Shared, so that its users need none of the libraries behind it.
add_library(navbench_api SHARED api/navbench.cpp)
set_target_properties(navbench_api PROPERTIES OUTPUT_NAME navbench EXPORT_NAME navbench VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(navbench_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(navbench_api INTERFACE cxx_std_17)
target_link_libraries(navbench_api PRIVATE navbench_bench)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(navbench ${cli_sources})
target_link_libraries(navbench PRIVATE navbench_bench CLI11::CLI11)
target_compile_definitions(navbench PRIVATE NAVBENCH_SOURCE_DEMO="${PROJECT_SOURCE_DIR}/scenarios"
                                            NAVBENCH_INSTALLED_DEMO="${NAVBENCH_BIN_TO_DATA}/scenarios")

# CLI11 is slow to optimise, and nothing here is timed.
target_compile_options(navbench PRIVATE -O1)
