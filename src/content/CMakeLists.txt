tickwork_module(content
    SOURCES components.cpp data_files.cpp entities.cpp load.cpp paths.cpp planner.cpp problems.cpp reference.cpp
        scalars.cpp schema.cpp settings.cpp values.cpp yaml.cpp yaml_events.cpp yaml_parser.cpp yaml_text.cpp
    PUBLIC tickwork::world
    PRIVATE PkgConfig::tickwork_fyaml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
