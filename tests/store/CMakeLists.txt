tickwork_tests(store SOURCES store_test.cpp LINK tickwork::store tickwork::base)
