include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/navbench)
install(TARGETS navbench)
add_library(navbench_plugin INTERFACE) # A plug-in needs only the header.
set_target_properties(navbench_plugin PROPERTIES EXPORT_NAME plugin)
target_include_directories(navbench_plugin INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS navbench_library navbench_plugin EXPORT navbench)
install(DIRECTORY include/navbench TYPE INCLUDE)
install(EXPORT navbench NAMESPACE navbench:: FILE navbench-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(navbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/navbench-config-version.cmake DESTINATION ${package_dir})

install(DIRECTORY maps scenarios DESTINATION ${NAVBENCH_DATA_DIR})

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples results TYPE DOC PATTERN quick EXCLUDE)
install(FILES completion/navbench.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME navbench)

add_custom_command(OUTPUT navbench.1
  COMMAND ${CMAKE_COMMAND} -D PROGRAM=$<TARGET_FILE:navbench> -D VERSION=${PROJECT_VERSION} -D OUTPUT=navbench.1
          -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake
  DEPENDS navbench cmake/manual.cmake cmake/navbench.1.in
  VERBATIM)
add_custom_target(navbench_manual ALL DEPENDS navbench.1)
install(FILES ${PROJECT_BINARY_DIR}/navbench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The navbench project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "laboratory for game pathfinding")
set(CPACK_PACKAGE_DESCRIPTION "Times A*, PRA*, TRA* and their rivals on grid and polygon maps, and checks every answer.
It contains CGAL, so it may be passed on only under the GNU GPL, version 3 or later.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS librsvg2-bin)
if(NAVBENCH_PYTHON)
  # The module fits one version of Python.
  math(EXPR next_minor "${Python_VERSION_MINOR} + 1")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", python3 (>= 3.${Python_VERSION_MINOR}), python3 (<< 3.${next_minor})"
                                             ", python3-pandas, python3-matplotlib")
endif()
include(CPack)
