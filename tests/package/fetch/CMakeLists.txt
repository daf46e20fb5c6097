cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(tickwork GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(tickwork)

add_executable(embed ${tickwork_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed PRIVATE tickwork::tickwork)
