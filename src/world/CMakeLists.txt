tickwork_module(world
    SOURCES activation.cpp agenda.cpp batched.cpp call_lists.cpp catalog.cpp check_descriptions.cpp compaction.cpp
        component.cpp
        destruction.cpp dispatch.cpp entity.cpp entity_table.cpp errors.cpp factory.cpp frame.cpp hierarchy.cpp
        hooks.cpp input.cpp keys.cpp link_types.cpp lookup.cpp objects.cpp overrides.cpp plan.cpp pools.cpp
        project.cpp registry.cpp runtime.cpp scenes.cpp spawn.cpp transform.cpp workers.cpp
        world.cpp
        rewind/change_finder.cpp rewind/checksummer.cpp rewind/field_codec.cpp rewind/marking.cpp rewind/pool_versions.cpp
        rewind/restore.cpp rewind/snapshot.cpp rewind/systems.cpp
    PUBLIC tickwork::reflect tickwork::store
    PRIVATE TBB::tbb)
