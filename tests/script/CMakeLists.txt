add_subdirectory(front_end)
add_subdirectory(back_end)
add_subdirectory(oracle)

tickwork_tests(script
    SOURCES binding_test.cpp data_test.cpp game.cpp heap_test.cpp language_test.cpp state_test.cpp task_patch_test.cpp
        task_test.cpp world_test.cpp
    LINK tickwork::script tickwork::content tickwork::state)
gtest_discover_tests(script_tests TEST_PREFIX script.interpreted. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT TICKWORK_TEST_INTERPRETER=1)
