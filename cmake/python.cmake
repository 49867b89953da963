# The Python package. In a build folder it is python/navbench; `pip install .` puts it into a wheel.
pybind11_add_module(navbench_python_module NO_EXTRAS ${NAVBENCH_TIMED_OBJECTS} $<TARGET_OBJECTS:navbench_front_python>)
target_link_libraries(navbench_python_module PRIVATE navbench_front_python)
set_target_properties(navbench_python_module PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/navbench)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/navbench)
file(GLOB package_files CONFIGURE_DEPENDS LIST_DIRECTORIES false src/front/python/navbench/*)
foreach(file ${package_files})
  get_filename_component(name ${file} NAME)
  file(CREATE_LINK ${file} ${PROJECT_BINARY_DIR}/python/navbench/${name} SYMBOLIC)
endforeach()

# A wheel has the program, the demo and the plug-in header too.
if(SKBUILD)
  set_target_properties(navbench_python_module navbench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS navbench_python_module DESTINATION navbench COMPONENT python)
  install(TARGETS navbench DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
  install(DIRECTORY maps scenarios DESTINATION ${SKBUILD_DATA_DIR}/${NAVBENCH_DATA_DIR} COMPONENT python)
  install(FILES include/navbench/plugin.h DESTINATION ${SKBUILD_DATA_DIR}/include/navbench COMPONENT python)
endif()
