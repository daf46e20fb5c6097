tickwork_module(nav
    SOURCES bake.cpp corridor.cpp describe.cpp graph.cpp graph_keeper.cpp mesh.cpp mesh_keeper.cpp nav.cpp octree.cpp
        routes.cpp sketch.cpp solids.cpp storeys.cpp terrain.cpp tile_files.cpp
    PUBLIC tickwork::physics
    PRIVATE tickwork_recast)
