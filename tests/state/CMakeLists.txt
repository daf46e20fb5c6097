tickwork_tests(state
    SOURCES host_types_test.cpp players_test.cpp reload_test.cpp replay_test.cpp rewind_test.cpp save_test.cpp streaming_test.cpp
    LINK tickwork::script tickwork::state
    REPETITIVE Seeds/RewindProperty.*/2 Seeds/RewindProperty.*/3 Seeds/RewindProperty.*/4)
if(TICKWORK_PHYSICS)
    target_sources(state_tests PRIVATE rewind_property_test.cpp)
    target_link_libraries(state_tests PRIVATE tickwork::physics)
endif()
