#include "cli/project_arguments.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/fail.h"
#include "state/archive.h"

namespace tickwork::cli {
namespace {

void RequireFirstScene(const Project& project, const std::string& folder) {
    const std::vector<std::string> scenes = project.Scenes();
    const std::string& first = project.settings().scene;
    if (std::ranges::count(scenes, first) > 0) return;
    if (scenes.empty())
        Fail("'{}' has no scenes/{}.yaml; is it a project? `tickwork new DIR` makes one", folder, first);
    Fail("there is no scenes/{}.yaml; set 'scene' in tickwork.yaml to one of: {}", first, fmt::join(scenes, ", "));
}

}  // namespace

std::vector<Argument> ProjectArguments::With(std::vector<Argument> others) {
    others.insert(others.begin(), {{"DIR", &folder, "The project's folder"},
                                   {"--scene NAME", &scene, "The first scene"},
                                   {"--seed N", &seed, "The seed of the random numbers"},
                                   {"--set SETTING=VALUE", &settings, "Overrides a setting of tickwork.yaml"}});
    return others;
}

Project ProjectArguments::Load(const Registry& types, Console& console, LoadOptions options) const {
    for (const std::string& setting : settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos || equals == 0) Fail("--set takes SETTING=VALUE, not '{}'", setting);
        options.settings.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
    }
    if (!scene.empty()) options.settings.emplace_back("scene", scene);
    if (!seed.empty()) options.settings.emplace_back("seed", seed);
    options.progress = [&](std::string_view file, double fraction) {
        if (console.WantsProgress()) console.ShowProgress(fmt::format("loading {:3.0f}% {}", 100 * fraction, file));
    };

    Project project = LoadProject(state::Archive::Recognises(folder) ? ArchiveFiles(folder) : FolderFiles(folder),
                                  types, std::move(options));
    for (const Diagnostic& warning : project.warnings()) console.Report(warning);
    RequireFirstScene(project, folder);
    return project;
}

}  // namespace tickwork::cli
