# What a host lends to a world must reach every module, so these need them all.
if(TICKWORK_NET)
    tickwork_tests(hosting SOURCES jobs_test.cpp memory_test.cpp provided_test.cpp ready_test.cpp
        LINK tickwork::cli PkgConfig::tickwork_http)
    target_compile_definitions(hosting_tests PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
