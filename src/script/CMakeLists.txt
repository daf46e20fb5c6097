tickwork_module(script
    SOURCES
        advice.cpp array.cpp attributes.cpp backend.cpp bind_array.cpp bind_described.cpp bind_math.cpp
        bind_string.cpp bind_world.cpp binder.cpp calls.cpp collector.cpp compare.cpp compile.cpp container.cpp defaults.cpp definitions.cpp
        describe_classes.cpp dictionary.cpp export.cpp footprint.cpp hazards.cpp import.cpp lint.cpp state_reader.cpp members.cpp
        outline.cpp prelude.cpp proxy.cpp saver.cpp scan.cpp script.cpp script_system.cpp shape.cpp spawn_options.cpp testing.cpp
        tokens.cpp variant.cpp vm.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork_angelscript)
