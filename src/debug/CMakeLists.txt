tickwork_module(debug
    SOURCES breakpoints.cpp call_stack.cpp controller.cpp debugger.cpp game.cpp inspector.cpp judging.cpp moving.cpp
        script_items.cpp script_values.cpp threads.cpp timeline.cpp watchpoints.cpp world_items.cpp
    PUBLIC tickwork::script tickwork::state)
