tickwork_tests(base SOURCES base_test.cpp spatial_hash_test.cpp LINK tickwork::base)
