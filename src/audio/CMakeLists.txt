tickwork_module(audio
    SOURCES audio.cpp buses.cpp music.cpp sound_source.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork::content)
