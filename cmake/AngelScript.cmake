# The AngelScript library, which only tests and benchmarks link with, as an oracle and as a peer.
# It ships neither a CMake nor a pkg-config file. Its static library makes calls cheaper.
if(TARGET tickwork_angelscript)
    return()
endif()
find_path(TICKWORK_ANGELSCRIPT_INCLUDE_DIR angelscript.h REQUIRED)
find_library(TICKWORK_ANGELSCRIPT_LIBRARY NAMES libangelscript.a angelscript REQUIRED)
add_library(tickwork_angelscript UNKNOWN IMPORTED GLOBAL)
set_target_properties(tickwork_angelscript PROPERTIES
    IMPORTED_LOCATION ${TICKWORK_ANGELSCRIPT_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${TICKWORK_ANGELSCRIPT_INCLUDE_DIR}
    INTERFACE_COMPILE_DEFINITIONS AS_USE_NAMESPACE)

# Its strings, arrays and dictionaries.
find_library(TICKWORK_ANGELSCRIPT_ADDONS_LIBRARY NAMES libangelscript-addon.a angelscript-addon REQUIRED)
add_library(tickwork_angelscript_addons UNKNOWN IMPORTED GLOBAL)
set_target_properties(tickwork_angelscript_addons PROPERTIES
    IMPORTED_LOCATION ${TICKWORK_ANGELSCRIPT_ADDONS_LIBRARY}
    INTERFACE_LINK_LIBRARIES tickwork_angelscript)
