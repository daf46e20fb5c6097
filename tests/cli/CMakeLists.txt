tickwork_tests(cli SOURCES cli_test.cpp compatibility_test.cpp files_test.cpp limits_test.cpp manual_test.cpp
        options_test.cpp playback_test.cpp state_test.cpp
    LINK tickwork::state nlohmann_json::nlohmann_json
    REPETITIVE Cli.TheRaceExample*)
tickwork_test_runs(cli_tests COMMAND tickwork_command)
tickwork_test_runs(cli_tests EMBED embed)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
    target_compile_definitions(cli_tests PRIVATE TICKWORK_SANITIZED)
endif()
set(every_module 1)
foreach(module IN ITEMS MODEL PHYSICS AUDIO NAV AI NET VIEW EDITOR)
    if(DEFINED TICKWORK_${module} AND NOT TICKWORK_${module})
        set(every_module 0)
    endif()
endforeach()
target_compile_definitions(cli_tests PRIVATE $<${every_module}:TICKWORK_EVERY_MODULE>)
if(TICKWORK_NET AND TICKWORK_AUDIO)
    target_compile_definitions(cli_tests PRIVATE TICKWORK_RACE_LOADS)
endif()
