add_subdirectory(back_end)

tickwork_tests(script
    SOURCES binding_test.cpp game.cpp language_test.cpp state_test.cpp
    LINK tickwork::script tickwork::content tickwork_angelscript)
