if(TICKWORK_MODEL)
    tickwork_tests(view SOURCES camera_test.cpp local_view_test.cpp rendering_test.cpp ui_test.cpp
        LINK tickwork::standard)
    tickwork_test_runs(view_tests RENDER render)
endif()

if(TICKWORK_AI)
    target_sources(view_tests PRIVATE overlay_test.cpp parallel_test.cpp)
endif()

if(TICKWORK_VIEW)
    target_sources(view_tests PRIVATE devices_test.cpp export_test.cpp play_test.cpp)
    target_link_libraries(view_tests PRIVATE PkgConfig::tickwork_window PkgConfig::tickwork_sound)
    target_compile_definitions(view_tests PRIVATE TICKWORK_FONT_FOLDER="${TICKWORK_FONT_FOLDER}")
    tickwork_test_runs(view_tests COMMAND tickwork_command)
endif()
