tickwork_module(physics
    SOURCES access.cpp bodies.cpp bounce.cpp capacity.cpp characters.cpp checks.cpp checksum.cpp components.cpp
        constraints.cpp describe.cpp footing.cpp for_modules.cpp group_filter.cpp job_queue.cpp joints.cpp
        jolt_bodies.cpp layers.cpp meetings.cpp outlines.cpp pairs.cpp physics.cpp platforms.cpp queries.cpp
        records.cpp rewind.cpp shapes.cpp solver.cpp state.cpp step.cpp waiting.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork::content $<BUILD_INTERFACE:Jolt::Jolt> $<INSTALL_INTERFACE:tickwork_jolt>)
if(TICKWORK_MODEL)
    target_link_libraries(tickwork_physics PUBLIC tickwork::model)
    target_compile_definitions(tickwork_physics PUBLIC TICKWORK_MODEL)
endif()
target_compile_options(tickwork_physics PRIVATE ${TICKWORK_JOLT_OPTIONS})
set_source_files_properties(group_filter.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti SKIP_UNITY_BUILD_INCLUSION ON)
# It needs nothing of Jolt, and takes as long to compile as the rest.
set_source_files_properties(describe.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
