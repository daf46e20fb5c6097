tickwork_tests(base SOURCES base_test.cpp LINK tickwork::base)
