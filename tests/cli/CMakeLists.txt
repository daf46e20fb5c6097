tickwork_tests(cli SOURCES cli_test.cpp compatibility_test.cpp manual_test.cpp state_test.cpp LINK tickwork::base nlohmann_json::nlohmann_json)
tickwork_test_runs(cli_tests COMMAND tickwork_command)
tickwork_test_runs(cli_tests EMBED embed)
