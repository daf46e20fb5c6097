cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

add_subdirectory(../../.. tickwork)

# Generating the program proves that every target it links with resolves. Only its own source is then compiled,
# because linking would build the whole library a second time.
add_library(objects OBJECT ../../../examples/embed/main.cpp)
target_link_libraries(objects PUBLIC tickwork::tickwork)
set_target_properties(objects PROPERTIES OPTIMIZE_DEPENDENCIES ON)
add_executable(consumer)
target_link_libraries(consumer PRIVATE objects)
