tickwork_tests(state SOURCES save_test.cpp streaming_test.cpp LINK tickwork::state)
