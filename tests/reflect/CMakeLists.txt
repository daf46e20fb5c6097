tickwork_tests(reflect SOURCES reflect_test.cpp LINK tickwork::reflect)
