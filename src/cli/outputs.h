#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tickwork/world/project.h"

namespace tickwork::cli {

/// A file that a command reads or writes, and the option that names it. An empty path is an option that was not given.
struct NamedFile {
    std::string option;
    std::filesystem::path path;
    /// Whether the command writes it only if need be, and makes its folder then. Such a file need not be writable now.
    bool on_demand = false;
};

/// Throws Error if an output cannot be written, or would replace an input, another output, a file of the project or,
/// unless it is a save, a save slot. Paths are compared by the file that they reach. Only `--save` may replace
/// `--load`.
void CheckOutputs(const Project& project, const std::vector<NamedFile>& inputs, const std::vector<NamedFile>& outputs);

/// The name of the file in which a failed test leaves its recording.
std::string RecordingName(std::string test);

}  // namespace tickwork::cli
