cmake_minimum_required(VERSION 3.25)
project(tickwork VERSION 0.1.0 DESCRIPTION "A deterministic gameplay runtime" LANGUAGES CXX)

option(TICKWORK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TICKWORK_UNITY_BUILD "Compile the files of each target together, which is several times faster" ON)
option(TICKWORK_INSTALL "Make rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(TICKWORK_PYTHON "Build the Python package, which needs nanobind" OFF)
option(TICKWORK_FUZZ "Link the targets in fuzz/ with libFuzzer" OFF)
option(TICKWORK_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# A module goes when one that it needs does.
include(CMakeDependentOption)
option(TICKWORK_MODEL "Build the model module, which needs tinygltf, Draco and Assimp" ON)
option(TICKWORK_PHYSICS "Build the physics module, which needs Jolt" ON)
option(TICKWORK_AUDIO "Build the audio module" ON)
cmake_dependent_option(TICKWORK_NAV "Build the nav module, which needs Recast and Detour" ON TICKWORK_PHYSICS OFF)
cmake_dependent_option(TICKWORK_AI "Build the gameplay components" ON "TICKWORK_MODEL;TICKWORK_AUDIO;TICKWORK_NAV" OFF)
cmake_dependent_option(TICKWORK_NET "Build multiplayer, which needs ENet, libsodium and cpp-httplib" ON
    "TICKWORK_MODEL;TICKWORK_PHYSICS;TICKWORK_AUDIO" OFF)
cmake_dependent_option(TICKWORK_VIEW "Build the window, which needs SDL2, OpenGL, Dear ImGui and OpenAL" ON
    "TICKWORK_MODEL;TICKWORK_AUDIO" OFF)
cmake_dependent_option(TICKWORK_EDITOR "Build the editor's window and panels" ON TICKWORK_VIEW OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

list(APPEND CMAKE_PREFIX_PATH "${PROJECT_SOURCE_DIR}/.deps")
include(cmake/Dependencies.cmake)
if(TICKWORK_PHYSICS)
    include(cmake/Jolt.cmake)
endif()
# Header-only and private, so that the installed package does without them.
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

include(GNUInstallDirs)
include(cmake/Modules.cmake)

add_subdirectory(src)

if(TICKWORK_INSTALL)
    include(cmake/Install.cmake)
    include(cmake/Package.cmake)
endif()

if(TICKWORK_BUILD_TESTS AND CMAKE_CROSSCOMPILING)
    enable_testing()
    add_subdirectory(tests)
elseif(TICKWORK_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples/embed)
    tickwork_own_code(embed)
    if(TICKWORK_MODEL)
        add_subdirectory(examples/render)
        tickwork_own_code(render)
    endif()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(fuzz fuzz_targets)  # build/fuzz is the preset's.
endif()
