find_package(benchmark REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/AngelScript.cmake)
find_package(EnTT QUIET)
if(NOT EnTT_FOUND)
    message(STATUS "No benchmarks: their peer EnTT is missing")
    return()
endif()

add_executable(tickwork_bench EXCLUDE_FROM_ALL angelscript_game.cpp editor.cpp endurance.cpp godot.cpp growth.cpp
    harness.cpp heap.cpp main.cpp peers.cpp rewind.cpp runtime.cpp scenery.cpp script_worlds.cpp scripts.cpp state.cpp)
target_include_directories(tickwork_bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
tickwork_test_runs(tickwork_bench COMMAND tickwork_command)
target_link_libraries(tickwork_bench PRIVATE
    tickwork::standard benchmark::benchmark EnTT::EnTT tickwork_angelscript_addons fmt::fmt)
tickwork_own_code(tickwork_bench)
# Apart, so that the compiler treats a peer as it would in a program of its own.
set_source_files_properties(angelscript_game.cpp heap.cpp peers.cpp scripts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TICKWORK_PHYSICS)
    # A library of its own keeps Jolt's compiler options from the other rows.
    add_library(tickwork_bare_jolt STATIC EXCLUDE_FROM_ALL bare_jolt.cpp)
    target_include_directories(tickwork_bare_jolt PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(tickwork_bare_jolt PRIVATE ${TICKWORK_JOLT_OPTIONS})
    target_link_libraries(tickwork_bare_jolt PRIVATE tickwork::physics Jolt::Jolt)
    tickwork_own_code(tickwork_bare_jolt)
    target_sources(tickwork_bench PRIVATE physics.cpp)
    target_link_libraries(tickwork_bench PRIVATE tickwork_bare_jolt)
endif()

if(TICKWORK_AI)
    target_sources(tickwork_bench PRIVATE ai.cpp)
    target_link_libraries(tickwork_bench PRIVATE tickwork_recast)
endif()

if(TICKWORK_NET)
    target_sources(tickwork_bench PRIVATE net.cpp rollback.cpp)
endif()

if(TICKWORK_PYTHON AND TICKWORK_NET)
    target_sources(tickwork_bench PRIVATE python.cpp)
    target_compile_definitions(tickwork_bench PRIVATE
        TICKWORK_PYTHON="${Python_EXECUTABLE}" TICKWORK_PYTHON_PATH="${PROJECT_BINARY_DIR}/python")
    add_dependencies(tickwork_bench tickwork_python)
endif()

if(TICKWORK_EDITOR)
    target_link_libraries(tickwork_bench PRIVATE PkgConfig::tickwork_window)
endif()
