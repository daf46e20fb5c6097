tickwork_tests(content
    SOURCES diagnostics_test.cpp loading_test.cpp yaml_test.cpp
    LINK tickwork::content)
