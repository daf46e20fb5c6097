tickwork_module(model
    SOURCES animation_system.cpp animator.cpp asset.cpp files.cpp gltf.cpp import.cpp library.cpp model.cpp pose.cpp
    PUBLIC tickwork::world
    PRIVATE PkgConfig::tickwork_assimp $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
