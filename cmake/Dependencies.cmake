# Everything the libraries link with. Nothing is vendored. The installed package includes this file too.
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(asmjit REQUIRED)
pkg_check_modules(tickwork_fyaml REQUIRED IMPORTED_TARGET GLOBAL libfyaml)
pkg_check_modules(tickwork_sleef REQUIRED IMPORTED_TARGET GLOBAL sleef)
pkg_check_modules(tickwork_zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(tickwork_xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

if(TICKWORK_MODEL)
    # Not its CMake package, which asks for the development files of everything that it was built with.
    pkg_check_modules(tickwork_assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)
    pkg_check_modules(tickwork_gltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf draco)
endif()

if(TICKWORK_NAV)
    # Recast and Detour ship neither a CMake nor a pkg-config file.
    find_path(TICKWORK_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
    find_library(TICKWORK_RECAST_LIBRARY Recast REQUIRED)
    find_library(TICKWORK_DETOUR_LIBRARY Detour REQUIRED)
    if(NOT TARGET tickwork_recast)
        add_library(tickwork_recast INTERFACE IMPORTED GLOBAL)
    endif()
    set_target_properties(tickwork_recast PROPERTIES
        INTERFACE_LINK_LIBRARIES "${TICKWORK_RECAST_LIBRARY};${TICKWORK_DETOUR_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES ${TICKWORK_RECAST_INCLUDE_DIR})
endif()

if(TICKWORK_NET)
    pkg_check_modules(tickwork_enet REQUIRED IMPORTED_TARGET GLOBAL libenet)
    pkg_check_modules(tickwork_sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
    pkg_check_modules(tickwork_http REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
endif()

if(TICKWORK_VIEW)
    pkg_check_modules(tickwork_window REQUIRED IMPORTED_TARGET GLOBAL imgui sdl2 epoxy stb)
    pkg_check_modules(tickwork_sound REQUIRED IMPORTED_TARGET GLOBAL openal sndfile)
endif()
