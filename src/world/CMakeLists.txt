tickwork_module(world
    SOURCES keys.cpp
    PUBLIC tickwork::reflect
    PRIVATE TBB::tbb)
