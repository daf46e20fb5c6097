tickwork_tests(script_oracle
    SOURCES generator.cpp oracle_test.cpp tasks_test.cpp ../game.cpp
    LINK tickwork::script tickwork::content tickwork::state tickwork_angelscript_addons)
