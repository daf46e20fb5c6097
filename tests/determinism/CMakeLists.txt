tickwork_tests(determinism SOURCES float_mode_test.cpp golden_test.cpp LINK tickwork::standard)
target_compile_definitions(determinism_tests PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(CMAKE_CROSSCOMPILING)  # Otherwise these are among their modules' tests.
    target_sources(determinism_tests PRIVATE ../base/base_test.cpp ../cli/compatibility_test.cpp)
    target_compile_definitions(determinism_tests PRIVATE TICKWORK_COMMAND="${emulated_command}")
    add_dependencies(determinism_tests tickwork_command)
endif()
