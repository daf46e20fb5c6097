# What the scripts beside this one share. Each is run with ROOT, the source folder, and WORK, a scratch folder.

# Fails the test unless the command succeeds.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Builds and runs a project whose program is examples/embed. The other arguments are for its configuration.
function(try_consumer source)
    run(${CMAKE_COMMAND} -G Ninja -S ${source} -B consumer ${ARGN})
    run(${CMAKE_COMMAND} --build consumer --target embed)
    run(consumer/embed ${ROOT}/examples/embed/game)
endfunction()

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
