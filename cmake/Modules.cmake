# The Debian packages whose code or data ends up in our own files, and whose licences therefore go with them.
set(TICKWORK_PACKAGES_COMPILED_IN fonts-inter libasmjit-dev libcli11-dev libfmt-dev libglm-dev libimgui-dev librecast-dev
    libstb-dev libtbb-dev nlohmann-json3-dev)

# Settings for the project's own code: libraries, tests, benchmarks and examples.
function(tickwork_own_code target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
        -Wno-missing-field-initializers)
    # Clang 19 blames the caller for a deprecated function inside libstdc++ 12's stable_sort.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    # When it optimises, GCC 12 sees an impossible overlap inside "literal" + std::string, and uninitialised strings
    # in nested aggregates.
    target_compile_options(${target} PRIVATE
        "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-Wno-restrict;-Wno-maybe-uninitialized>")
    # Headers are most of the cost of compiling a file, so a target's files are compiled together. Names in
    # unnamed namespaces must therefore differ across the files of one target.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TICKWORK_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${target} PRIVATE -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
        COMPILE_WARNING_AS_ERROR ${TICKWORK_WARNINGS_AS_ERRORS})
endfunction()

# One folder is one module is one target: tickwork_module(world SOURCES ... PUBLIC ... PRIVATE ...)
function(tickwork_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    set(target tickwork_${name})
    add_library(${target} STATIC ${arg_SOURCES})
    add_library(tickwork::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} fmt::fmt)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    tickwork_own_code(${target})
    set_property(GLOBAL APPEND PROPERTY TICKWORK_MODULES ${target})
endfunction()
