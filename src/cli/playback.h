#pragma once

// Playing a recording, which `replay` does without a window and `play --replay` with one.

#include <cstdint>
#include <optional>
#include <string>

#include "cli/project_arguments.h"
#include "cli/screen.h"

namespace tickwork::cli {

/// An empty path is an option that was not given.
struct PlaybackOptions {
    std::string file;
    bool inputs_only = false;
    std::optional<std::int64_t> to;      ///< The `world.frame` at which to stop.
    std::optional<std::int64_t> frames;  ///< How many to play at most.
    std::optional<std::int64_t> threads;
    bool interpret = false;
    bool hash = false;
    std::string save_path;
    std::string record_path;
    bool light = false;
    std::optional<ScreenOptions> window;  ///< With one, the frames keep their recorded pace.
    std::string screenshot_path;
};

/// Loads the project with the recording's settings, plays, and prints the summary.
Status PlayBack(const ProjectArguments& project, const Registry& types, const PlaybackOptions& options,
                Console& console);

}  // namespace tickwork::cli
