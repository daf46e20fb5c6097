# A module may include only the ones listed before it.
add_subdirectory(base)
add_subdirectory(reflect)
add_subdirectory(world)
add_subdirectory(content)
add_subdirectory(script)
add_subdirectory(track)
add_subdirectory(state)
