if(TICKWORK_MODEL)
    tickwork_tests(view SOURCES camera_test.cpp LINK tickwork::content tickwork::model tickwork::view)
endif()
