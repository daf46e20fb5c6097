include(CMakePackageConfigHelpers)

get_property(modules GLOBAL PROPERTY TICKWORK_MODULES)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tickwork")
set(private_folder "${CMAKE_INSTALL_LIBDIR}/tickwork")

# No distribution has Jolt, and only the build that ours was compiled against will do, so it comes along.
if(TICKWORK_PHYSICS)
    get_target_property(jolt_file Jolt::Jolt LOCATION)
    get_target_property(jolt_name Jolt::Jolt IMPORTED_SONAME_${tickwork_jolt_config})
    if(NOT jolt_name)
        cmake_path(GET jolt_file FILENAME jolt_name)
    endif()
    file(REAL_PATH "${jolt_file}" jolt_file)
    install(FILES "${jolt_file}" DESTINATION "${private_folder}" RENAME ${jolt_name})
    file(RELATIVE_PATH way_there "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/tickwork")
    set_property(TARGET tickwork_command APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${way_there}")
endif()

install(TARGETS ${modules} tickwork tickwork_command EXPORT tickwork INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/tickwork TYPE INCLUDE)
install(FILES ARCHITECTURE.md CONTRIBUTING.md LICENSE README.md THIRD-PARTY.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN test-replays EXCLUDE PATTERN .* EXCLUDE)
install(DIRECTORY editors DESTINATION "${CMAKE_INSTALL_DATADIR}/tickwork")

install(EXPORT tickwork NAMESPACE tickwork:: FILE tickwork-targets.cmake DESTINATION "${package_folder}")
# Every later release keeps what an earlier one promised.
write_basic_package_version_file(tickwork-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/tickwork-config.cmake tickwork-config.cmake @ONLY)
install(FILES cmake/Dependencies.cmake "${PROJECT_BINARY_DIR}/tickwork-config.cmake"
    "${PROJECT_BINARY_DIR}/tickwork-config-version.cmake" DESTINATION "${package_folder}")
