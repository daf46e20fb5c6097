#include <fmt/core.h>

#include "base/files.h"
#include "tickwork/view/view.h"
#include "view/controls.h"
#include "world/modules.h"

namespace tickwork::view {
namespace {

void CheckWindowSettings(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    const auto& window =
        *static_cast<const WindowSettings*>(project->attachments.at(detail::KeyOf<WindowSettings>()).get());
    const auto refuse = [&](std::string message) { diagnostics.push_back({std::move(message), {"tickwork.yaml"}}); };
    if (window.size.size() != 2) refuse("window.size is a width and a height, as in [1280, 720]");
    if (window.icon.empty()) return;
    if (!StaysInside(window.icon)) {
        refuse(fmt::format("window.icon must be a file inside the project, not '{}'", window.icon));
    } else if (project->files.Resolve(window.icon).empty()) {
        refuse(fmt::format("window.icon is '{}', and the project has no such file", window.icon));
    }
}

}  // namespace

void DescribeWindowSettings(Registry& types) {
    // clang-format off
    types.Settings<WindowSettings>("WindowSettings", "window")
        .Field("title", &WindowSettings::title).Description("By default the game's name")
        .Field("size", &WindowSettings::size).Range(1, 16'384).Description("Width and height")
        .Field("icon", &WindowSettings::icon).Description("A picture in the project, such as images/icon.png")
        .Field("full_screen", &WindowSettings::full_screen).Description("Whether it starts on the full screen");
    types.Settings<ExportSettings>("ExportSettings", "export")
        .Field("include", &ExportSettings::include).Description("Files and folders to ship besides the usual ones");
    // clang-format on
    types.AddLoadStep(CheckWindowSettings);
}

}  // namespace tickwork::view
