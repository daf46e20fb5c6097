tickwork_tests(script_oracle
    SOURCES generator.cpp oracle_test.cpp
    LINK tickwork::script tickwork_angelscript_addons)
