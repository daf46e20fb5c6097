# A module may include only the ones listed before it.
add_subdirectory(base)
add_subdirectory(reflect)
add_subdirectory(world)
add_subdirectory(content)
add_subdirectory(script)
add_subdirectory(track)
add_subdirectory(state)
add_subdirectory(standard)
add_subdirectory(cli)

add_library(tickwork INTERFACE)
add_library(tickwork::tickwork ALIAS tickwork)
target_link_libraries(tickwork INTERFACE tickwork::cli)
