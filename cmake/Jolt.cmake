# Jolt's package picks its definitions by our build type, but they must be those that the library was built with.
# TICKWORK_JOLT_CONFIG names that build; by default it is the one that the package holds.
find_package(Jolt QUIET)
if(NOT Jolt_FOUND)
    message(FATAL_ERROR "Jolt Physics 5.5 was not found. Run ./dev build to install it, set CMAKE_PREFIX_PATH to your "
        "own copy, or set TICKWORK_PHYSICS=OFF.")
endif()

if(NOT TICKWORK_JOLT_CONFIG)
    get_target_property(tickwork_jolt_configs Jolt::Jolt IMPORTED_CONFIGURATIONS)
    list(GET tickwork_jolt_configs 0 TICKWORK_JOLT_CONFIG)
endif()
string(TOUPPER "${TICKWORK_JOLT_CONFIG}" tickwork_jolt_config)

get_target_property(tickwork_jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(REGEX MATCHALL "\\$<CONFIG:[^>]*>" tickwork_jolt_conditions "${tickwork_jolt_definitions}")
foreach(condition IN LISTS tickwork_jolt_conditions)
    string(TOUPPER "${condition}" upper_condition)
    set(holds 0)
    if(upper_condition MATCHES "[:,]${tickwork_jolt_config}[,>]")
        set(holds 1)
    endif()
    string(REPLACE "${condition}" ${holds} tickwork_jolt_definitions "${tickwork_jolt_definitions}")
endforeach()
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${tickwork_jolt_definitions}")

# For our own code that uses it. Its other headers need Jolt.h before them, and its classes have no type information
# for a sanitizer to check.
set(TICKWORK_JOLT_OPTIONS "SHELL:-include Jolt/Jolt.h" -fno-sanitize=vptr)
