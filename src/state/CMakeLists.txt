tickwork_module(state
    SOURCES apply.cpp arrival.cpp capture.cpp compare.cpp container.cpp encoding.cpp grid.cpp history.cpp
        instances.cpp prefab_update.cpp prefab_values.cpp
        rebuilder_objects.cpp rebuilder_rows.cpp recorder.cpp reload.cpp replay.cpp save_file.cpp saves.cpp
        state.cpp streaming.cpp suspension.cpp verifier.cpp yaml.cpp
    PUBLIC tickwork::content
    PRIVATE PkgConfig::tickwork_zstd)
