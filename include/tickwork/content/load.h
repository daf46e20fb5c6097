#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tickwork/world/project.h"
#include "tickwork/world/registry.h"

namespace tickwork {

struct LoadOptions {
    /// Laid over tickwork.yaml, in order. Each is a setting, with dots for depth, and its value as YAML:
    /// `{"tick_rate", "120"}`, `{"bindings.Clock", "FakeClock"}`.
    std::vector<std::pair<std::string, std::string>> settings;
    /// Whether the scripts under tests/ are compiled too.
    bool with_tests = false;
    /// Whether the scripts are compiled with the probes that a debugger needs. A debug::Debugger sets this itself.
    bool with_probes = false;
    /// Called now and then with the file being read and the part of the whole that is done, from 0 to 1.
    std::function<void(std::string_view file, double fraction)> progress;
};

/// Reads and checks every file of a project, used or not. Throws one Error that holds every problem.
Project LoadProject(const std::filesystem::path& folder, const Registry& types, LoadOptions options = {});

}  // namespace tickwork
