tickwork_tests(script_front_end
    SOURCES classes_test.cpp functions_test.cpp library_test.cpp mistakes_test.cpp sandbox.cpp syntax_test.cpp values_test.cpp
    LINK tickwork::script)
