#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/project_arguments.h"
#include "cli/shipping/content.h"
#include "cli/shipping/runtime.h"
#include "cli/summary.h"
#include "state/archive.h"
#include "tickwork/state/saves.h"

namespace tickwork::cli {
namespace {

/// The game's name, as far as it can be a file's.
std::string LauncherName(std::string name, bool is_server) {
    constexpr std::size_t kLongest = 200;  // bytes
    name.resize(std::min(name.size(), kLongest));
    std::ranges::replace_if(name, [](char byte) { return byte == '/' || static_cast<unsigned char>(byte) < ' '; }, '_');
    if (name.empty() || name.starts_with('.') || name.starts_with('-')) name.insert(0, "_");
    if (is_server) return name + "-server";
    return name == "lib" || name == "notices" || name == kPackFile ? name + "-game" : name;
}

class ExportCommand final : public Command {
public:
    Usage Describe() override {
        return {"export",
                "Write a folder that can be handed to a player, with the game and all that it needs",
                {{"DIR", &project_.folder, "The project's folder"},
                 {"OUT", &out_, "A new or empty folder, or an earlier export"},
                 {"--server", &is_server_, "Export the dedicated server in place of the game"}}};
    }

    Status Run(const Registry& types) override {
#ifndef TICKWORK_NET
        if (is_server_) Fail("this program has no server: it was built without TICKWORK_NET");
#endif
#ifndef TICKWORK_VIEW
        if (!is_server_) Fail("this program has no window: it was built without TICKWORK_VIEW");
#endif
        const std::filesystem::path out = out_;
        const std::vector<std::string> earlier = EarlierFiles(out);
        const Project project = project_.Load(types, console_);
        project.data().files.RequireFolder("export");
        const ShippedFiles content = ShippedContent(project);
        CheckContent(content, project, types, out);

        const std::string launcher = LauncherName(project.settings().name, is_server_);
        ShippedFiles files = RuntimeFiles(!is_server_);
        files[launcher] = LauncherScript();
        files[std::string(kPackFile)] =
            state::Archive::Encode({project.settings().name, SaveIdOf(project), is_server_}, content);
        Replace(out, earlier, files);
        for (const std::string_view program : {std::string_view(launcher), kRuntimeFile}) MakeExecutable(out / program);
        console_.Tell(fmt::format("exported {} as '{}'", Counted(content.size(), "file"), (out / launcher).string()));
        return Status::Fine;
    }

private:
    /// What an earlier export wrote there. Throws Error if the folder holds something else.
    static std::vector<std::string> EarlierFiles(const std::filesystem::path& out) {
        if (out.empty()) Fail("OUT must name a folder");
        if (!std::filesystem::exists(out)) return {};
        if (!std::filesystem::is_directory(out)) Fail("cannot export to '{}': it is not a folder", out.string());
        if (std::filesystem::is_empty(out)) return {};
        if (!state::Archive::Recognises(out / kPackFile) || !std::filesystem::is_regular_file(out / kListFile))
            Fail("cannot export to '{}': it is not empty, and is no earlier export", out.string());
        std::vector<std::string> listed;
        const std::string list = ReadText(out / kListFile);
        for (const std::string_view line : Split(list, '\n')) {
            if (StaysInside(line)) listed.emplace_back(line);
        }
        return listed;
    }

    static void CheckContent(const ShippedFiles& content, const Project& project, const Registry& types,
                             const std::filesystem::path& out) {
        const std::filesystem::path inside = RealPath(out).lexically_relative(RealPath(project.folder()));
        const std::string top = inside.empty() ? "" : inside.begin()->string() + '/';
        if (std::ranges::any_of(content,
                                [&top](const auto& file) { return file.first.starts_with(top) && !top.empty(); }))
            Fail("cannot export to '{}': it is inside the project's {}", out.string(), top);
        try {
            LoadProject(MemoryFiles(project.settings().name, content), types);
        } catch (const Error& error) {
            std::vector<Diagnostic> diagnostics = error.diagnostics();
            diagnostics.push_back(
                {"the game does not load from the files that are shipped; list what it lacks under "
                 "`export: {include: [...]}` in tickwork.yaml"});
            throw Error(std::move(diagnostics));
        }
    }

    /// What somebody has added to an earlier export, such as a README, stays.
    static void Replace(const std::filesystem::path& out, const std::vector<std::string>& earlier,
                        const ShippedFiles& files) {
        std::string list;
        for (const auto& [path, bytes] : files) {
            if (std::ranges::count(earlier, path) == 0 && std::filesystem::exists(out / path))
                Fail("cannot export to '{}': its '{}' is not of the earlier export", out.string(), path);
            (list += path) += '\n';
        }
        for (const std::string& path : earlier) {
            if (!files.contains(path)) std::filesystem::remove(out / path);
        }
        // These two first, so that an export which is cut short can be repeated.
        std::filesystem::create_directories((out / kListFile).parent_path());
        WriteFile(out / kListFile, list);
        WriteFile(out / kPackFile, files.at(std::string(kPackFile)));
        for (const auto& [path, bytes] : files) {
            std::filesystem::create_directories((out / path).parent_path());
            if (path != kPackFile) WriteFile(out / path, bytes);
        }
    }

    static void MakeExecutable(const std::filesystem::path& file) {
        using std::filesystem::perms;
        std::filesystem::permissions(file, perms::owner_exec | perms::group_exec | perms::others_exec,
                                     std::filesystem::perm_options::add);
    }

    ProjectArguments project_;
    std::string out_;
    bool is_server_ = false;
    Console console_;
};

}  // namespace

std::unique_ptr<Command> MakeExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace tickwork::cli
