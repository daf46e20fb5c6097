tickwork_module(state
    SOURCES archive.cpp compare.cpp container.cpp deltas.cpp grid.cpp history.cpp prefs.cpp recorder.cpp recording.cpp rehearsal.cpp
        reload.cpp replay.cpp rollback_check.cpp save_file.cpp saves.cpp state.cpp streaming.cpp streaming_state.cpp
        suspension.cpp verifier.cpp yaml.cpp
    PUBLIC tickwork::content
    PRIVATE PkgConfig::tickwork_zstd)
