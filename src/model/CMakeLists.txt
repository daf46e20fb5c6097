tickwork_module(model
    SOURCES animation_system.cpp animator.cpp asset.cpp import.cpp library.cpp model.cpp pose.cpp
    PUBLIC tickwork::world
    PRIVATE PkgConfig::tickwork_assimp)
