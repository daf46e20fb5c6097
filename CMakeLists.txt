cmake_minimum_required(VERSION 3.25)
project(tickwork VERSION 0.1.0 DESCRIPTION "A deterministic gameplay runtime" LANGUAGES CXX)

option(TICKWORK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TICKWORK_UNITY_BUILD "Compile the files of each target together, which is several times faster" ON)
option(TICKWORK_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

add_subdirectory(src)

if(TICKWORK_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
