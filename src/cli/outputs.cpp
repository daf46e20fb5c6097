#include "cli/outputs.h"

#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "base/project_files.h"
#include "base/text.h"
#include "tickwork/state/saves.h"

namespace tickwork::cli {
namespace {

namespace fs = std::filesystem;

/// The files of one folder that a project is made of.
struct Content {
    fs::path folder;
    std::vector<std::string> extensions;  ///< Empty for all.

    [[nodiscard]] bool Fits(const fs::path& file) const {
        return extensions.empty() || std::ranges::count(extensions, LowerCase(file.extension())) > 0;
    }

    /// Whether the file is one of them or would become one, under its own name or through a link.
    [[nodiscard]] bool Holds(const fs::path& file) const;
};

bool IsSameFile(const fs::path& a, const fs::path& b) {
    std::error_code absent;
    return fs::exists(a, absent) ? fs::equivalent(a, b, absent) : RealPath(a) == RealPath(b);
}

bool Content::Holds(const fs::path& file) const {
    std::error_code unreadable;
    const fs::path real = RealPath(file);
    const fs::path below = real.lexically_relative(fs::weakly_canonical(folder, unreadable));
    if (!below.empty() && *below.begin() != ".." && Fits(real)) return true;
    if (!fs::exists(real)) return false;
    constexpr auto kOptions =
        fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied;
    for (fs::recursive_directory_iterator entry(folder, kOptions, unreadable), end; entry != end;
         entry.increment(unreadable)) {
        if (Fits(entry->path()) && IsSameFile(real, entry->path())) return true;
    }
    return false;
}

bool IsPartOf(const Project& project, const fs::path& file) {
    const fs::path& root = project.folder();
    if (root.empty()) return IsSameFile(file, project.files().location());
    const auto is_settings = [&](const char* name) { return IsSameFile(file, root / name); };
    const auto is_in = [&](const ContentFolder& folder) {
        Content content{root / folder.name, {folder.extensions.begin(), folder.extensions.end()}};
        std::erase(content.extensions, "");
        return content.Holds(file);
    };
    return std::ranges::any_of(kSettingsFiles, is_settings) || std::ranges::any_of(kContentFolders, is_in);
}

void CheckOutput(const Project& project, const NamedFile& output, const std::vector<NamedFile>& others) {
    const std::string name = output.path.string();
    std::error_code absent;
    if (fs::is_other(fs::status(output.path, absent))) return;  // A device or a pipe holds nothing to lose.
    for (const NamedFile& other : others) {
        const bool resumes = output.option == "--save" && other.option == "--load";
        if (!other.path.empty() && other.option != output.option && !resumes && IsSameFile(output.path, other.path))
            Fail("'{}' is also the file of {}; name another", name, other.option);
    }
    if (IsPartOf(project, output.path)) Fail("'{}' is a file of the project; name another", name);
    const fs::path slots = SaveFolderOf(project);
    if (output.option != "--save" && !slots.empty() && Content{slots, {".save"}}.Holds(output.path))
        Fail("'{}' is a save slot of the game; name another", name);
    if (!output.on_demand) RequireWritable(output.path);
}

}  // namespace

void CheckOutputs(const Project& project, const std::vector<NamedFile>& inputs, const std::vector<NamedFile>& outputs) {
    std::vector<NamedFile> all = inputs;
    all.insert(all.end(), outputs.begin(), outputs.end());
    for (const NamedFile& output : outputs) {
        try {
            if (!output.path.empty()) CheckOutput(project, output, all);
        } catch (const Error& error) {
            Fail("{}: {}", output.option, error.what());
        }
    }
}

std::string RecordingName(std::string test) {
    std::ranges::replace(test, ':', '_');
    return test + ".replay";
}

}  // namespace tickwork::cli
