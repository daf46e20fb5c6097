tickwork_tests(model SOURCES animation_test.cpp files_test.cpp LINK tickwork::content tickwork::model)
target_compile_definitions(model_tests PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
