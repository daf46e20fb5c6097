cmake_minimum_required(VERSION 3.25)
project(render LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    find_package(tickwork 0.1 REQUIRED)
endif()

add_executable(render main.cpp)
target_link_libraries(render PRIVATE tickwork::standard)
