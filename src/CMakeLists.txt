# A folder may include only what it links, and link only folders above it in this list; scripts/check_includes.py holds
# the sources to that.
#
# Most of the compiler's time goes on the libraries' headers and templates, so the folders that are IN one unit make one
# library, which is compiled as one file. In a timed unit each folder and subfolder is a file of its own, since the
# compiler stops inlining in a large one.
function(navbench_unit unit speed)
  set(target navbench_${unit})
  # Nothing is timed under a sanitizer, so there a unit joins another.
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "JOINS" "")
  if(NAVBENCH_SANITIZE AND arg_JOINS)
    add_library(${target} ALIAS navbench_${arg_JOINS})
    set(joined_${unit} ${arg_JOINS} PARENT_SCOPE)
    return()
  endif()
  set(joined_${unit} ${unit} PARENT_SCOPE)
  add_library(${target} STATIC)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  if(NAVBENCH_SANITIZE)
    target_compile_options(${target} PRIVATE $<$<STREQUAL:${speed},LIGHT>:-O0>)
    return()
  endif()
  target_precompile_headers(${target} REUSE_FROM navbench_headers)
  if(speed STREQUAL TIMED)
    set_target_properties(${target} PROPERTIES IS_SPLIT ON)
    set_property(GLOBAL APPEND PROPERTY NAVBENCH_TIMED_OBJECTS $<TARGET_OBJECTS:${target}>)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<STREQUAL:${speed},LIGHT>,-Og,-O1>>)
  endif()
endfunction()

function(navbench_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "IN;NEEDS" "LINKS;SUBFOLDERS;PUBLIC;PRIVATE")
  set(unit ${joined_${arg_IN}})
  set(target navbench_${unit})
  set(unit_of_${folder} ${target} PARENT_SCOPE)
  if(arg_NEEDS AND NOT TARGET ${arg_NEEDS})
    return() # Without its optional library, a folder is left out.
  endif()
  get_target_property(is_split ${target} IS_SPLIT)
  foreach(subfolder "" ${arg_SUBFOLDERS})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/${subfolder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    set(group ${unit})
    if(is_split)
      string(MAKE_C_IDENTIFIER ${folder}/${subfolder} group)
    endif()
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  foreach(link ${arg_LINKS})
    if(NOT unit_of_${link} STREQUAL target)
      target_link_libraries(${target} PUBLIC ${unit_of_${link}})
    endif()
  endforeach()
  target_link_libraries(${target} PUBLIC ${arg_NEEDS} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

add_library(navbench_headers OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
target_include_directories(navbench_headers PRIVATE .)
target_link_libraries(navbench_headers PRIVATE fmt::fmt Threads::Threads)
target_precompile_headers(navbench_headers PRIVATE <algorithm> <cmath> <map> <numeric> <random> <set> <unordered_map>
                          <fmt/format.h> core/search/algorithm.hpp)

# What is TIMED gets the build type's full optimisation. The rest is optimised less, since that compiles sooner, and
# what is LIGHT, having no loop that a user waits for, least.
navbench_unit(lab USUAL)
navbench_unit(engine USUAL)
navbench_unit(core TIMED JOINS engine)
navbench_unit(algorithms TIMED JOINS engine)
navbench_unit(crowd TIMED JOINS lab)
navbench_unit(tasks LIGHT JOINS lab)
navbench_unit(api USUAL)
navbench_unit(cli LIGHT)
if(NAVBENCH_PYTHON)
  navbench_unit(python LIGHT)
endif()

# CGAL's flags, -frounding-math among them, stay with the files that include it.
add_library(navbench_cgal STATIC)
set(joined_cgal cgal)
set_target_properties(navbench_cgal PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(navbench_cgal PRIVATE CGAL_NDEBUG) # Its checks make a debug build take minutes a map.
if(NAVBENCH_SANITIZE)
  target_compile_options(navbench_cgal PRIVATE -fno-sanitize=undefined) # These files are nearly all CGAL's code.
endif()
set_property(GLOBAL APPEND PROPERTY NAVBENCH_TIMED_OBJECTS $<TARGET_OBJECTS:navbench_cgal>)

navbench_folder(core/base IN core PUBLIC fmt::fmt Threads::Threads PRIVATE FastFloat::fast_float)
navbench_folder(core/geometry IN core LINKS core/base)
navbench_folder(core/world IN core LINKS core/geometry)
navbench_folder(core/search IN core LINKS core/world)
navbench_folder(core/rules IN core LINKS core/world)
navbench_folder(core/navmesh/cgal IN cgal LINKS core/world PRIVATE CGAL::CGAL)
navbench_folder(core/navmesh IN core LINKS core/search core/navmesh/cgal)
navbench_folder(core/cleaning IN core LINKS core/navmesh/cgal PRIVATE Boost::boost)
navbench_folder(core/navmesh/detour IN core LINKS core/navmesh core/cleaning NEEDS Detour)

navbench_folder(io/text IN engine LINKS core/base PUBLIC nlohmann_json::nlohmann_json
                PRIVATE Boost::boost OpenSSL::Crypto ZLIB::ZLIB zstd)
navbench_folder(io/images IN engine LINKS io/text core/world PRIVATE PNG::PNG stb turbojpeg)
navbench_folder(io/recast IN engine LINKS io/text core/navmesh/detour NEEDS Detour)
navbench_folder(io/maps IN engine LINKS io/images io/recast core/cleaning SUBFOLDERS meshes tiled
                PRIVATE GeographicLib pugixml tinygltf yaml)
navbench_folder(io/scenarios IN engine LINKS io/maps)

navbench_folder(algorithms/grid IN algorithms LINKS core/search SUBFOLDERS agents bounded cpd hpa jps jpsw pra subgoal)
if(NOT NAVBENCH_SANITIZE)
  set_source_files_properties(algorithms/grid/astar.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It has many variants.
endif()
navbench_folder(algorithms/plane IN algorithms LINKS core/navmesh SUBFOLDERS anya hub polyanya tangent theta tra
                voronoi PRIVATE Boost::boost)
navbench_folder(algorithms/plane/detour IN algorithms LINKS core/navmesh/detour NEEDS Detour)
navbench_folder(algorithms/plugin IN algorithms LINKS core/navmesh PRIVATE ${CMAKE_DL_LIBS})
navbench_folder(algorithms/external IN engine LINKS core/search io/scenarios)
navbench_folder(algorithms IN algorithms LINKS algorithms/grid algorithms/plane algorithms/plane/detour algorithms/external
                algorithms/plugin)

navbench_folder(engine IN engine LINKS algorithms core/rules io/maps)

navbench_folder(lab/check IN lab LINKS core/rules)
navbench_folder(lab/results IN lab LINKS core/world io/text PRIVATE ZLIB::ZLIB)
target_include_directories(navbench_lab SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
navbench_folder(lab/advice IN lab LINKS lab/results)
navbench_folder(lab/judge IN lab LINKS engine lab/check lab/results)
navbench_folder(lab/tasks/generate IN lab LINKS engine)
navbench_folder(lab/config IN lab LINKS lab/judge lab/tasks/generate)
navbench_folder(lab/execute IN lab LINKS lab/config)
navbench_folder(lab/tasks/crowd IN crowd LINKS lab/config)
navbench_folder(lab/tasks/convert IN tasks LINKS io/maps core/navmesh)
navbench_folder(lab/tasks/draw IN tasks LINKS lab/tasks/crowd)
navbench_folder(lab/tasks IN tasks LINKS lab/advice lab/execute lab/tasks/convert lab/tasks/draw)

navbench_folder(front/api IN api LINKS engine)
navbench_folder(front/python IN python LINKS lab/tasks NEEDS pybind11::module)
navbench_folder(front/cli IN cli LINKS lab/tasks PRIVATE CLI11::CLI11)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${NAVBENCH_CODE_FLAGS})
add_custom_target(navbench_build_info
  COMMAND ${CMAKE_COMMAND} -D "SOURCE_DIR=${PROJECT_SOURCE_DIR}" -D "OUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp"
          -D "VERSION=${PROJECT_VERSION}" -D "COMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -D "FLAGS=${flags}" -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  BYPRODUCTS build_info.cpp
  VERBATIM)
target_sources(navbench_${joined_core} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
add_dependencies(navbench_${joined_core} navbench_build_info)

# The linker keeps the first copy of each template, so the fully optimised objects go first.
get_property(timed_objects GLOBAL PROPERTY NAVBENCH_TIMED_OBJECTS)
set(NAVBENCH_TIMED_OBJECTS ${timed_objects} PARENT_SCOPE)

# Shared, so that its users need none of the libraries behind it.
add_library(navbench_library SHARED $<TARGET_OBJECTS:navbench_api>)
set_target_properties(navbench_library PROPERTIES OUTPUT_NAME navbench EXPORT_NAME navbench VERSION ${PROJECT_VERSION} SOVERSION 2)
target_include_directories(navbench_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(navbench_library INTERFACE cxx_std_17)
target_link_libraries(navbench_library PRIVATE navbench_api)

add_executable(navbench ${timed_objects} $<TARGET_OBJECTS:navbench_lab> $<TARGET_OBJECTS:navbench_cli>)
target_link_libraries(navbench PRIVATE navbench_cli)
target_compile_definitions(navbench_cli PRIVATE NAVBENCH_SOURCE_DEMO="${PROJECT_SOURCE_DIR}/scenarios"
                                                NAVBENCH_INSTALLED_DEMO="${NAVBENCH_BIN_TO_DATA}/scenarios")
