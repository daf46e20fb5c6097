tickwork_tests(audio SOURCES audio_test.cpp LINK tickwork::content tickwork::audio)
