tickwork_tests(physics SOURCES bodies_test.cpp characters_test.cpp events_test.cpp extremes_test.cpp rewind_test.cpp
    state_test.cpp LINK tickwork::content tickwork::physics tickwork::state
    REPETITIVE Seeds/Rewinding.*/1 Seeds/Rewinding.*/2 Seeds/Rewinding.*/3)
target_compile_definitions(physics_tests PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(TICKWORK_MODEL)
    target_sources(physics_tests PRIVATE meshes_test.cpp)
endif()
