tickwork_tests(editor SOURCES commands_test.cpp files_test.cpp hooks_test.cpp host_types_test.cpp
    play_test.cpp recording_test.cpp renaming_test.cpp text_test.cpp undo_test.cpp variables_test.cpp LINK tickwork::standard)

if(TICKWORK_EDITOR)
    tickwork_tests(editor_window SOURCES panels_test.cpp window_test.cpp LINK tickwork::standard PkgConfig::tickwork_window)
    tickwork_test_runs(editor_window_tests COMMAND tickwork_command)
endif()
