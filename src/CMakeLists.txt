# One library for each folder. A folder may include only what it links, and link only folders above it in this list;
# scripts/check_includes.py holds the sources to that.
#
# A folder is compiled as one file, since most of the time goes on the libraries' headers. Each subfolder that is no
# library of its own, such as that of one algorithm, is one more.
#
# What is TIMED gets the build type's full optimisation. The rest is optimised less, since that compiles sooner, and what
# is LIGHT, having no loop that a user waits for, least.
function(navbench_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TIMED;LIGHT" "NEEDS" "LINKS;SUBFOLDERS;PUBLIC;PRIVATE")
  string(REPLACE / _ target navbench_${folder})
  if(arg_NEEDS AND NOT TARGET ${arg_NEEDS})
    add_library(${target} INTERFACE) # Without its optional library, a folder is empty.
    return()
  endif()
  add_library(${target} STATIC)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(arg_TIMED)
    set_property(GLOBAL APPEND PROPERTY NAVBENCH_TIMED_OBJECTS $<TARGET_OBJECTS:${target}>)
  elseif(NAVBENCH_ASSERTIONS)
    target_compile_options(${target} PRIVATE $<$<BOOL:${arg_LIGHT}>:-O0>)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${arg_LIGHT}>,-O1,-O2>>)
  endif()
  foreach(group "" ${arg_SUBFOLDERS})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/${group}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all_${group})
  endforeach()
  list(TRANSFORM arg_LINKS REPLACE / _)
  list(TRANSFORM arg_LINKS PREPEND navbench_)
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${arg_LINKS} ${arg_NEEDS} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

navbench_folder(core/base TIMED PUBLIC fmt::fmt Threads::Threads PRIVATE FastFloat::fast_float)
navbench_folder(core/geometry TIMED LINKS core/base)
navbench_folder(core/world TIMED LINKS core/geometry)
navbench_folder(core/search TIMED LINKS core/world)
navbench_folder(core/rules LINKS core/world)
navbench_folder(core/navmesh/cgal TIMED LINKS core/world PRIVATE CGAL::CGAL)
navbench_folder(core/navmesh TIMED LINKS core/search core/navmesh/cgal)
navbench_folder(core/cleaning TIMED LINKS core/navmesh/cgal PRIVATE Boost::boost)
navbench_folder(core/navmesh/detour TIMED LINKS core/navmesh core/cleaning NEEDS Detour)

navbench_folder(io/text LINKS core/base PUBLIC nlohmann_json::nlohmann_json
                PRIVATE Boost::boost OpenSSL::Crypto ZLIB::ZLIB zstd)
navbench_folder(io/images LINKS io/text core/world PRIVATE PNG::PNG stb)
navbench_folder(io/maps LINKS io/images core/cleaning SUBFOLDERS tiled PRIVATE GeographicLib pugixml yaml)
navbench_folder(io/scenarios LINKS io/maps)

navbench_folder(algorithms/grid TIMED LINKS core/search SUBFOLDERS hpa jps jpsw pra subgoal)
# A* has many variants, which would make the rest of its folder slow to rebuild.
set_source_files_properties(algorithms/grid/astar.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
navbench_folder(algorithms/plane TIMED LINKS core/navmesh SUBFOLDERS hub tangent theta tra voronoi PRIVATE Boost::boost)
navbench_folder(algorithms/plane/detour TIMED LINKS core/navmesh/detour NEEDS Detour)
navbench_folder(algorithms/external LINKS core/search io/scenarios)
navbench_folder(algorithms/plugin TIMED LINKS core/navmesh PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(navbench_algorithms_plugin PUBLIC ${PROJECT_SOURCE_DIR}/include)
navbench_folder(algorithms TIMED LINKS algorithms/grid algorithms/plane algorithms/plane/detour algorithms/external
                algorithms/plugin)

navbench_folder(engine LINKS algorithms core/rules PRIVATE xxhash)

navbench_folder(lab/check LINKS core/rules)
navbench_folder(lab/results LINKS core/world io/text)
target_include_directories(navbench_lab_results SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
navbench_folder(lab/judge LINKS engine lab/check lab/results)
navbench_folder(lab/tasks/generate LINKS engine)
navbench_folder(lab/config LIGHT LINKS lab/judge lab/tasks/generate)
navbench_folder(lab/execute LINKS lab/config)
navbench_folder(lab/tasks/convert LIGHT LINKS io/maps core/navmesh)
navbench_folder(lab/tasks/crowd TIMED LINKS lab/config)
navbench_folder(lab/tasks/draw LIGHT LINKS lab/execute lab/tasks/crowd)
navbench_folder(lab/tasks LIGHT LINKS lab/execute lab/tasks/convert lab/tasks/draw)

navbench_folder(front/api LINKS engine lab/judge)
navbench_folder(front/python LIGHT LINKS front/api lab/tasks NEEDS pybind11::module)
navbench_folder(front/cli LIGHT LINKS lab/tasks PRIVATE CLI11::CLI11)

# CGAL's flags, -frounding-math among them, stay with the files that include it.
set_target_properties(navbench_core_navmesh_cgal PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(navbench_core_navmesh_cgal PRIVATE CGAL_NDEBUG) # Its checks make a debug build take minutes a map.
if(NAVBENCH_SANITIZE)
  target_compile_options(navbench_core_navmesh_cgal PRIVATE -fno-sanitize=undefined) # These files are nearly all CGAL's code.
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${NAVBENCH_CODE_FLAGS})
add_custom_target(navbench_build_info
  COMMAND ${CMAKE_COMMAND} -D "SOURCE_DIR=${PROJECT_SOURCE_DIR}" -D "OUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp"
          -D "VERSION=${PROJECT_VERSION}" -D "COMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -D "FLAGS=${flags}" -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  BYPRODUCTS build_info.cpp
  VERBATIM)
target_sources(navbench_core_base PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(navbench_core_base navbench_build_info)

# The linker keeps the first copy of each template, so the fully optimised objects go first.
get_property(timed_objects GLOBAL PROPERTY NAVBENCH_TIMED_OBJECTS)
set(NAVBENCH_TIMED_OBJECTS ${timed_objects} PARENT_SCOPE)

# Shared, so that its users need none of the libraries behind it.
add_library(navbench_library SHARED $<TARGET_OBJECTS:navbench_front_api>)
set_target_properties(navbench_library PROPERTIES OUTPUT_NAME navbench EXPORT_NAME navbench VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(navbench_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(navbench_library INTERFACE cxx_std_17)
target_link_libraries(navbench_library PRIVATE navbench_front_api)

add_executable(navbench ${timed_objects} $<TARGET_OBJECTS:navbench_front_cli>)
target_link_libraries(navbench PRIVATE navbench_front_cli)
target_compile_definitions(navbench_front_cli PRIVATE NAVBENCH_SOURCE_DEMO="${PROJECT_SOURCE_DIR}/scenarios"
                                                NAVBENCH_INSTALLED_DEMO="${NAVBENCH_BIN_TO_DATA}/scenarios")
