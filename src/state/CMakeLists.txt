tickwork_module(state
    SOURCES apply.cpp arrival.cpp capture.cpp compare.cpp container.cpp deltas.cpp encoding.cpp grid.cpp
        history.cpp instances.cpp prefab_update.cpp prefab_values.cpp
        rebuilder_objects.cpp rebuilder_rows.cpp recorder.cpp reload.cpp replay.cpp save_file.cpp saves.cpp
        state.cpp streaming.cpp streaming_state.cpp suspension.cpp verifier.cpp yaml.cpp
    PUBLIC tickwork::content
    PRIVATE PkgConfig::tickwork_zstd)
