tickwork_module(world
    SOURCES runtime.cpp world.cpp
        project/check_descriptions.cpp project/keys.cpp project/link_types.cpp project/lookup.cpp project/overrides.cpp
        project/data_tables.cpp project/plan.cpp project/project.cpp project/registry.cpp
        entities/catalog.cpp entities/compaction.cpp entities/entity.cpp entities/entity_table.cpp
        entities/hierarchy.cpp entities/transform.cpp
        components/component.cpp components/objects.cpp components/pools.cpp
        schedule/agenda.cpp schedule/batched.cpp schedule/call_lists.cpp schedule/dispatch.cpp schedule/errors.cpp
        schedule/frame.cpp schedule/hooks.cpp schedule/input.cpp schedule/pace.cpp schedule/tasks.cpp
        schedule/workers.cpp
        lifecycle/activation.cpp lifecycle/destruction.cpp lifecycle/factory.cpp lifecycle/scenes.cpp
        lifecycle/spawn.cpp
        rewind/change_finder.cpp rewind/checksummer.cpp rewind/field_codec.cpp rewind/marking.cpp
        rewind/pool_versions.cpp rewind/restore.cpp rewind/snapshot.cpp rewind/systems.cpp
        document/apply.cpp document/arrival.cpp document/capture.cpp document/chunk_parts.cpp document/instances.cpp
        document/moves.cpp document/adjustments.cpp
        document/prefab_update.cpp document/prefab_values.cpp document/rebuilder_hooks.cpp
        document/rebuilder_objects.cpp document/rebuilder_rows.cpp
        modules/components.cpp modules/creation.cpp modules/editing.cpp modules/entities.cpp modules/network.cpp
        modules/observing.cpp modules/status.cpp
    PUBLIC tickwork::reflect tickwork::store
    PRIVATE TBB::tbb)
