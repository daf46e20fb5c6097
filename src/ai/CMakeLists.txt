tickwork_module(ai
    SOURCES ai.cpp barks.cpp entity_grid.cpp forces.cpp head_tracker.cpp hearing.cpp machine_system.cpp overlay.cpp
        state_machine.cpp state_table.cpp sway.cpp
    PUBLIC tickwork::audio tickwork::model tickwork::physics)
