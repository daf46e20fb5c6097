# tickwork_fuzzer(name libraries...)
# Each target is a libFuzzer program under TICKWORK_FUZZ, and otherwise a test that reruns its files in inputs/.
function(tickwork_fuzzer name)
    set(target fuzz_${name})
    add_executable(${target} ${name}.cpp)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${target} PRIVATE fmt::fmt ${ARGN})
    target_compile_definitions(${target} PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    tickwork_own_code(${target})
    if(TICKWORK_FUZZ)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(${target} PRIVATE tickwork_rerun)
        add_test(NAME fuzz.${name} COMMAND ${target} ${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name})
    endif()
endfunction()

add_library(tickwork_rerun OBJECT rerun.cpp)
target_include_directories(tickwork_rerun PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tickwork_rerun PRIVATE tickwork::base fmt::fmt)
tickwork_own_code(tickwork_rerun)

tickwork_fuzzer(script tickwork::script)

# Their game has something of every module.
if(TICKWORK_AI)
    tickwork_fuzzer(replay tickwork::standard)
    tickwork_fuzzer(save tickwork::standard)
    tickwork_fuzzer(scene tickwork::standard)
endif()

if(TICKWORK_NET)
    tickwork_fuzzer(packet tickwork::standard)
endif()
