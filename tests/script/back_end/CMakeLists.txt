tickwork_tests(script_back_end
    SOURCES agreement_test.cpp ir_test.cpp machine_test.cpp shortcuts_test.cpp workbench.cpp
    LINK tickwork::script)
