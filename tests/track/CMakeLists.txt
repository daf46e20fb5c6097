tickwork_tests(track SOURCES track_test.cpp LINK tickwork::content tickwork::track)
