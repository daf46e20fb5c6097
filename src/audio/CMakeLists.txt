tickwork_module(audio
    SOURCES audio.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork::content)
