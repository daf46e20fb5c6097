tickwork_module(track
    SOURCES geometry.cpp line_index.cpp line_system.cpp track.cpp
    PUBLIC tickwork::world)
