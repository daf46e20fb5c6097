#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tickwork/base/file_source.h"
#include "tickwork/world/project.h"
#include "tickwork/world/registry.h"

namespace tickwork {

/// How to load a project. A hot reload uses the same options again.
struct LoadOptions {
    /// These are laid over tickwork.yaml, in order. Each is a setting, with dots for depth, and its value as YAML:
    /// `{"tick_rate", "120"}`, `{"bindings.Clock", "FakeClock"}`.
    std::vector<std::pair<std::string, std::string>> settings;
    /// Whether the scripts under tests/ are compiled too.
    bool with_tests = false;
    /// Whether the scripts are compiled with the probes that a debugger needs. A debug::Debugger sets this itself.
    bool with_probes = false;
    /// It is called now and then with the file being read and the part of the whole that is done, from 0 to 1.
    std::function<void(std::string_view file, double fraction)> progress;
};

/// Reads and checks every file of a project, used or not, and compiles its scripts. The project keeps the source and a
/// copy of `types`. Throws one Error that holds every problem.
Project LoadProject(std::shared_ptr<const FileSource> files, const Registry& types, LoadOptions options = {});
/// The same for a project in a folder.
Project LoadProject(const std::filesystem::path& folder, const Registry& types, LoadOptions options = {});

}  // namespace tickwork
