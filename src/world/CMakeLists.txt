tickwork_module(world
    SOURCES activation.cpp agenda.cpp batched.cpp call_lists.cpp catalog.cpp check_descriptions.cpp compaction.cpp
        component.cpp
        destruction.cpp dispatch.cpp entity.cpp entity_table.cpp errors.cpp factory.cpp frame.cpp hierarchy.cpp
        hooks.cpp input.cpp keys.cpp link_types.cpp lookup.cpp objects.cpp overrides.cpp plan.cpp pools.cpp
        project.cpp registry.cpp runtime.cpp scenes.cpp snapshot.cpp spawn.cpp transform.cpp workers.cpp
        world.cpp
    PUBLIC tickwork::reflect
    PRIVATE TBB::tbb)
