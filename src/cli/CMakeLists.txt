tickwork_module(cli
    SOURCES arguments.cpp check.cpp cli.cpp console.cpp debug.cpp definitions.cpp edit.cpp flags.cpp
        input_file.cpp inspect.cpp
        interrupt.cpp junit.cpp new.cpp outputs.cpp playback.cpp project_arguments.cpp replay.cpp resume.cpp run.cpp
        screen.cpp summary.cpp test.cpp trace.cpp unknown_names.cpp worlds.cpp dap/adapter.cpp dap/connection.cpp
        dap/requests.cpp shipping/export.cpp shipping/content.cpp shipping/runtime.cpp shipping/shipped_game.cpp
    PUBLIC tickwork::debug tickwork::standard
    PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(TICKWORK_NET)
    target_sources(tickwork_cli PRIVATE host.cpp join.cpp network_arguments.cpp serving.cpp taking_part.cpp
        operations/agones.cpp operations/metrics.cpp operations/operations.cpp operations/status_port.cpp)
    target_link_libraries(tickwork_cli PRIVATE PkgConfig::tickwork_http)
endif()
if(TICKWORK_VIEW)
    target_link_libraries(tickwork_cli PRIVATE PkgConfig::tickwork_window)
endif()

# An export holds the notices, and the program that writes it may be far from this checkout.
file(READ ${PROJECT_SOURCE_DIR}/LICENSE own_licence)
file(READ ${PROJECT_SOURCE_DIR}/THIRD-PARTY.md third_party_notices)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/THIRD-PARTY.md)
configure_file(shipping/notices.h.in generated/cli/shipping/notices.h @ONLY)
target_include_directories(tickwork_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# It runs once, and optimising CLI11 takes longer than compiling the rest of the module.
set_source_files_properties(arguments.cpp PROPERTIES
    COMPILE_OPTIONS -O0
    COMPILE_DEFINITIONS TICKWORK_VERSION="${PROJECT_VERSION}")

add_executable(tickwork_command main.cpp)
add_executable(tickwork::command ALIAS tickwork_command)
set_target_properties(tickwork_command PROPERTIES OUTPUT_NAME tickwork EXPORT_NAME command)
target_link_libraries(tickwork_command PRIVATE tickwork::cli)
tickwork_own_code(tickwork_command)
