tickwork_tests(state SOURCES reload_test.cpp save_test.cpp streaming_test.cpp LINK tickwork::state)
