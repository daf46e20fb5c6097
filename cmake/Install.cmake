include(CMakePackageConfigHelpers)

get_property(modules GLOBAL PROPERTY TICKWORK_MODULES)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tickwork")

if(TICKWORK_PHYSICS)
    # Jolt is seldom where the loader looks.
    set_property(TARGET tickwork_command APPEND PROPERTY INSTALL_RPATH "$<TARGET_FILE_DIR:Jolt::Jolt>")
endif()

install(TARGETS ${modules} tickwork tickwork_command EXPORT tickwork INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/tickwork TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT tickwork NAMESPACE tickwork:: FILE tickwork-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(tickwork-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/tickwork-config.cmake tickwork-config.cmake @ONLY)
install(FILES cmake/Dependencies.cmake "${PROJECT_BINARY_DIR}/tickwork-config.cmake"
    "${PROJECT_BINARY_DIR}/tickwork-config-version.cmake" DESTINATION "${package_folder}")
