# The packages of the build in BUILD, unpacked elsewhere.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

function(try_command command)
    execute_process(COMMAND ldd ${command} OUTPUT_VARIABLE libraries COMMAND_ERROR_IS_FATAL ANY)
    if(libraries MATCHES "/\\.deps/")
        message(FATAL_ERROR "${command} still uses the checkout:\n${libraries}")
    endif()
    file(REMOVE_RECURSE ${WORK}/game)
    run(${command} new game)
    run(${command} run game --frames 10)
    run(${command} test game)
endfunction()

run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B ${WORK})

file(GLOB archive ${WORK}/*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION "${WORK}/some where")
file(GLOB prefix "${WORK}/some where/*")
try_command(${prefix}/bin/tickwork)
if(NOT EXISTS ${prefix}/share/tickwork/editors/vscode/package.json)
    message(FATAL_ERROR "the archive lacks the extension for VS Code")
endif()
try_consumer(${prefix}/share/doc/tickwork/examples/embed -DCMAKE_PREFIX_PATH=${prefix})

file(GLOB debian_package ${WORK}/*.deb)
run(dpkg-deb --extract ${debian_package} root)
try_command(${WORK}/root/usr/bin/tickwork)
