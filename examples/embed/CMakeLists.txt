cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    find_package(tickwork 0.1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE tickwork::tickwork)
