include(CMakePackageConfigHelpers)

if(TOPOPRINT_FETCHED)
  list(JOIN TOPOPRINT_FETCHED ", " fetched)
  message(STATUS "The library cannot be installed, since its users would lack what was fetched: ${fetched}")
else()
  set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topoprint)
  install(TARGETS topoprint EXPORT topoprint-targets ARCHIVE COMPONENT library)
  install(DIRECTORY core/include/ TYPE INCLUDE COMPONENT library)
  install(EXPORT topoprint-targets NAMESPACE topoprint:: DESTINATION ${config_folder} COMPONENT library)
  write_basic_package_version_file(topoprint-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(FILES cmake/topoprint-config.cmake ${PROJECT_BINARY_DIR}/topoprint-config-version.cmake
          DESTINATION ${config_folder} COMPONENT library)
endif()

if(NOT TARGET topoprint_cli)
  return()
endif()

# The installed tool carries the shared libraries that the system does not provide, and looks nowhere else.
set(private_libraries ${CMAKE_INSTALL_LIBDIR}/topoprint)
install(TARGETS topoprint_cli RUNTIME_DEPENDENCY_SET tool_libraries RUNTIME COMPONENT tool)
install(RUNTIME_DEPENDENCY_SET tool_libraries DESTINATION ${private_libraries} COMPONENT tool
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
        POST_EXCLUDE_REGEXES "^/(usr/)?lib" "^/System/")
if(APPLE)
  set_target_properties(topoprint_cli PROPERTIES INSTALL_RPATH @executable_path/../${private_libraries})
else()
  topoprint_install_rpath(topoprint_cli ${CMAKE_INSTALL_BINDIR} $ORIGIN/../${private_libraries} COMPONENT tool)
endif()
install(FILES README.md LICENSE CHANGELOG.md THIRD_PARTY_NOTICES.md TYPE DOC COMPONENT tool)
install(DIRECTORY docs TYPE DOC COMPONENT tool)
install(DIRECTORY datasets/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/topoprint COMPONENT tool)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} topoprint tool /)
include(CPack)
