tickwork_tests(ai SOURCES bending_test.cpp machine_test.cpp moving_test.cpp sounds_test.cpp
    LINK tickwork::content tickwork::ai)
target_compile_definitions(ai_tests PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
