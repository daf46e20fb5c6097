tickwork_tests(nav SOURCES graph_test.cpp mesh_test.cpp LINK tickwork::content tickwork::nav)
