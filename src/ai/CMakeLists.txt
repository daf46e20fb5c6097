tickwork_module(ai
    SOURCES ai.cpp barks.cpp char_mover.cpp entity_grid.cpp forces.cpp head_tracker.cpp hearing.cpp machine_system.cpp
        movement_system.cpp overlay.cpp path_finder.cpp sight.cpp state_machine.cpp state_table.cpp steering.cpp
        sway.cpp
    PUBLIC tickwork::audio tickwork::model tickwork::nav
    PRIVATE tickwork::state)
