tickwork_module(model
    SOURCES animation_system.cpp animator.cpp asset.cpp assimp_import.cpp files.cpp gltf.cpp gltf_accessors.cpp
        gltf_clips.cpp gltf_draco.cpp gltf_file.cpp gltf_materials.cpp gltf_meshes.cpp import.cpp library.cpp model.cpp
        parts.cpp pose.cpp primitives.cpp
    PUBLIC tickwork::world
    PRIVATE PkgConfig::tickwork_assimp PkgConfig::tickwork_gltf $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
