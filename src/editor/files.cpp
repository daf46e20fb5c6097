// Opening, saving and reloading, recovery files, and changes on disk.

#include "base/files.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/fail.h"
#include "base/scoped.h"
#include "base/text.h"
#include "editor/session.h"

namespace tickwork {
namespace editor {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kLookInterval{300};
constexpr std::chrono::seconds kRecoveryInterval{1};
/// A large file's recovery is written less often, so that it takes no more than one part in so many of the time.
constexpr int kRecoveryShare = 50;

void RemoveRecovery(OpenFile& file) {
    std::error_code absent;
    if (std::exchange(file.recovery_state, std::nullopt)) fs::remove(file.recovery_path(), absent);
}

/// Returns whether there was something new. A file that was deleted becomes unsaved work.
bool TakeFromDisk(Session& session, OpenFile& file, Library& library) {
    const std::optional<std::string> known = file.disk;
    try {
        file.disk = file.ReadDisk();
        if (file.disk == known) return false;
        file.Take(library, file.disk ? *file.disk : file.Bytes(), ++session.documents_made);
        file.conflict = false;
        return true;
    } catch (const Error& error) {
        session.Report(error);  // It was spoiled in the moment since the project was loaded.
        file.disk = known;
        return false;
    }
}

/// Makes the project and all documents agree with `bytes` for one file, and with `texts` for others.
void Replace(Session& session, OpenFile& file, const std::string& bytes, const detail::UnsavedFiles& texts = {}) {
    detail::UnsavedFiles unsaved = session.Unsaved();
    for (const auto& [name, text] : texts) unsaved[name] = text;
    unsaved[file.name] = PlainText(bytes);
    session.Load(unsaved);
    session.TakeTexts(texts);
    file.Take(*session.library, bytes, ++session.documents_made);
    session.Show(*session.file);
}

bool SayTheSame(const std::string& name, const std::string& text, const std::string& other) {
    return Same(*ParseYaml(name, text)->root(), Yaml::From(*ParseYaml(name, other)->root()));
}

/// Opens every other file that has unsaved work of an earlier run, and returns that work.
detail::UnsavedFiles OtherRecoveries(Session& session) {
    const fs::path root = session.library->project().folder();
    detail::UnsavedFiles texts;
    for (const char* folder : {"scenes", "prefabs"}) {
        for (const std::string& name : ListFiles(root, folder, {".yaml", ".yml"})) {
            const fs::path recovery = OpenFile(root, name).recovery_path();
            if (name != session.file->name && fs::exists(recovery) && session.FileNamed(name).has_old_recovery)
                texts[name] = ReadText(recovery);
        }
    }
    return texts;
}

void MarkRecovered(OpenFile& open) {
    open.has_old_recovery = false;
    open.recovery_state = OpenFile::kFirstState;
    // The recovered work knows nothing of what was written after it.
    std::error_code absent;
    const auto written = [&](const auto& path) { return fs::last_write_time(path, absent); };
    open.conflict = open.modified() && written(open.path) > written(open.recovery_path());
    if (open.conflict) open.disk.reset();
}

}  // namespace

void WriteWithFolders(const fs::path& path, std::string_view bytes) {
    std::error_code reported_by_the_write;
    fs::create_directories(path.parent_path(), reported_by_the_write);
    WriteFile(path, bytes);
}

void CheckFileName(std::string_view name) {
    const std::vector<std::string_view> parts = Split(name, '/');
    const bool is_hidden = std::ranges::any_of(parts, [](auto part) { return part.empty() || part.starts_with('.'); });
    if (is_hidden || (parts.front() != "scenes" && parts.front() != "prefabs") ||
        name.find_first_of(std::string_view("\\\0", 2)) != std::string_view::npos ||
        (!name.ends_with(".yaml") && !name.ends_with(".yml"))) {
        Fail("'{}' is no scene or prefab; those are like scenes/main.yaml and prefabs/enemies/guard.yaml", name);
    }
}

std::string FileOf(const Project& project, std::string_view folder, std::string_view id) {
    const std::string other = fmt::format("{}/{}.yml", folder, id);
    std::error_code absent;
    return fs::exists(project.folder() / other, absent) ? other : fmt::format("{}/{}.yaml", folder, id);
}

OpenFile& Session::FileNamed(const std::string& name) {
    if (const auto known = files.find(name); known != files.end()) return known->second;
    OpenFile open(library->project().folder(), name);
    open.disk = open.ReadDisk();
    open.Take(*library, open.disk.value_or(""), ++documents_made);
    open.has_old_recovery = options.recovery && fs::exists(open.recovery_path());
    return files.emplace(name, std::move(open)).first->second;
}

void Session::TakeTexts(const detail::UnsavedFiles& texts) {
    std::vector<std::pair<OpenFile*, std::string>> taken;  // All are read before any is changed.
    for (const auto& [name, text] : texts) {
        OpenFile& open = FileNamed(name);
        const bool is_as_saved = open.disk && !open.conflict && SayTheSame(name, text, PlainText(*open.disk));
        taken.emplace_back(&open, is_as_saved ? *open.disk : open.BytesOf(text));
    }
    for (auto& [open, bytes] : taken) {
        if (!open->done.empty())
            Warn(fmt::format("{} followed a prefab's renaming, so it has no undo steps now", open->name));
        open->Take(*library, std::move(bytes), ++documents_made);
    }
}

void Session::Show(OpenFile& next) {
    auto fresh = std::make_unique<Preview>(*next.document, options.world);
    fresh->world().System<Editing>().session = this;
    if (preview) {
        const detail::Scoped ignoring_hooks(replaying, true);
        fresh->visualiser = preview->visualiser;
        preview->world().System<Editing>().session = nullptr;
        preview->world().End();
    }
    preview = std::move(fresh);
    ++previews_made;
    file = &next;
    if (!document().is_prefab()) {
        scene = IdOfFile(file->name);
        detail::NameScene(preview->world(), scene);
    }
    try {
        Edit("Set up", [&] { preview->Fill(); });
    } catch (const Error& error) {
        Report(error);
    }
}

detail::UnsavedFiles Session::Unsaved() const {
    detail::UnsavedFiles unsaved;
    for (const auto& [name, open] : files) {
        if (open.modified()) unsaved[name] = open.document->Text();
    }
    return unsaved;
}

void Session::Load(const detail::UnsavedFiles& unsaved) {
    auto fresh = std::make_unique<Library>(library->project().data().load_edited(unsaved), unsaved);
    for (auto& [name, open] : files) {
        const bool taken = !unsaved.contains(name) && TakeFromDisk(*this, open, *fresh);
        if (!taken && !open.document->Rebase(*fresh)) {
            if (!open.done.empty())
                Warn(fmt::format("the children of a prefab changed, so {} has no undo steps now", name));
            open.Take(*fresh, open.Bytes(), ++documents_made);
        }
        open.loaded_state = open.state();
    }
    library = std::move(fresh);
    for (const Diagnostic& warning : library->project().warnings()) options.world.report(warning);
}

void Session::LookAtDisk() {
    if (!options.watch || depth > 0 || Clock::now() < next_look) return;
    next_look = Clock::now() + kLookInterval;
    try {
        if (watcher.Changed()) {
            disk_changed = true;
            for (auto& [name, open] : files) open.conflict = open.ReadDisk() != open.disk;
            if (game) tickwork::Reload(*game);
        }
        if (disk_changed && !timeline) owner.Reload();
    } catch (const Error& error) {
        Report(error);
        Warn("the files on disk were not taken up; the editor goes on with what it had");
    }
}

void Session::MentionRecoveries(const fs::path& root) const {
    for (const char* folder : {"scenes", "prefabs"}) {
        for (const std::string& name : ListFiles(root, folder, {".yaml", ".yml"})) {
            if (!files.contains(name) && fs::exists(OpenFile(root, name).recovery_path()))
                Warn(fmt::format("there is unsaved work on {}; open it to recover that", name));
        }
    }
}

void Session::KeepRecovery() {
    const Clock::time_point start = Clock::now();
    for (auto& [name, open] : files) {
        if (!open.modified()) RemoveRecovery(open);
        if (!open.modified() || open.has_old_recovery || open.recovery_state == open.state()) continue;
        open.recovery_state = open.state();
        try {
            WriteWithFolders(open.recovery_path(), open.Bytes());
        } catch (const Error& error) {
            Report(error);
        }
        next_recovery =
            Clock::now() + std::max<Clock::duration>(kRecoveryInterval, (Clock::now() - start) * kRecoveryShare);
    }
}

}  // namespace editor

void Editor::Open(std::string_view file) {
    editor::Session& session = *session_;
    editor::CheckFileName(file);
    if (session.file != nullptr) {
        session.RequireIdle("Opening a file");
        Stop();
        if (session.file->name == file) return;
    }
    const bool is_new = !session.files.contains(file);
    editor::OpenFile& next = session.FileNamed(std::string(file));
    try {
        const editor::OpenFile* left = session.file;
        if (left != nullptr && left->document->is_prefab() && left->state() != left->loaded_state)
            session.Load(session.Unsaved());
    } catch (...) {
        if (is_new) session.files.erase(std::string(file));
        throw;
    }
    session.Show(next);
}

const std::string& Editor::file() const { return session_->file->name; }
std::string Editor::Text() const { return session_->file->Bytes(); }

std::vector<std::string> Editor::Modified() const {
    std::vector<std::string> names;
    for (const auto& [name, open] : session_->files) {
        if (open.modified()) names.push_back(name);
    }
    return names;
}

std::vector<std::string> Editor::Conflicts() const {
    std::vector<std::string> names = Modified();
    std::erase_if(names, [&](const std::string& name) { return !session_->files.at(name).conflict; });
    return names;
}

void Editor::Save(bool overwrite) {
    editor::Session& session = *session_;
    session.RequireIdle("Saving");
    for (auto& [name, open] : session.files) open.conflict = open.ReadDisk() != open.disk;
    if (const std::vector<std::string> conflicts = Conflicts(); !conflicts.empty() && !overwrite)
        Fail("nothing was saved: something else has changed {} on disk", fmt::join(conflicts, " and "));

    // A scene is checked edit by edit, but a prefab can break the files that use it.
    const std::vector<std::string> modified = Modified();
    if (std::ranges::any_of(modified, [](const std::string& name) { return name.starts_with("prefabs/"); })) {
        const auto problems_with = [&](detail::UnsavedFiles unsaved) {
            try {
                project().data().load_edited(std::move(unsaved));
            } catch (const Error& error) {
                return error.diagnostics();
            }
            return std::vector<Diagnostic>();
        };
        std::vector<Diagnostic> problems = problems_with(session.Unsaved());
        if (!problems.empty() && problems_with({}).empty()) {
            problems.push_back({"nothing was saved, as the project would no longer load"});
            throw Error(std::move(problems));
        }
    }

    session.disk_changed = session.watcher.Changed() || session.disk_changed;
    for (const std::string& name : modified) {
        editor::OpenFile& open = session.files.at(name);
        bool kept_form = true;
        std::string bytes = open.Bytes(&kept_form);
        editor::WriteWithFolders(open.path, bytes);
        if (!kept_form)
            session.Warn(fmt::format("{} was written afresh: its comments and layout could not be kept", name));
        open.disk = std::move(bytes);
        open.conflict = false;
        open.saved_state = open.state();
        open.unsaved_renamings.clear();
        editor::RemoveRecovery(open);
    }
    session.watcher.Changed();  // Those writes are no news.
}

void Editor::Revert(std::string_view file) {
    session_->RequireIdle("Reverting");
    const auto found = session_->files.find(file);
    if (found == session_->files.end()) Fail("{} is not open", file);
    Stop();
    editor::OpenFile& open = found->second;
    const std::optional<std::string> disk = open.ReadDisk();
    // The other files go back to the names on disk.
    editor::Renamings back = open.unsaved_renamings;
    for (auto& entry : back) std::swap(entry.second.from, entry.second.to);
    editor::Replace(
        *session_, open, disk.value_or(""),
        back.empty() ? detail::UnsavedFiles() : PlanMending(*open.document, back, session_->Unsaved()).texts);
    open.disk = disk;
    open.conflict = false;
    open.saved_state = editor::OpenFile::kFirstState;
    editor::RemoveRecovery(open);
}

void Editor::Reload() {
    session_->RequireIdle("Reloading");
    if (session_->recording) Fail("a recording cannot take up changed files; stop it first");
    if (session_->game) return tickwork::Reload(*session_->game);
    session_->disk_changed = false;
    session_->watcher.Changed();
    for (auto& [name, open] : session_->files) open.conflict = open.ReadDisk() != open.disk;
    session_->Load(session_->Unsaved());
    session_->Show(*session_->file);
}

bool Editor::HasRecovery() const { return session_->file->has_old_recovery; }

void Editor::Recover() {
    session_->RequireIdle("Recovering");
    editor::OpenFile& open = *session_->file;
    if (!open.has_old_recovery) Fail("there is no unsaved work on {} to recover", open.name);
    Stop();
    const std::string bytes = ReadFile(open.recovery_path());
    detail::UnsavedFiles others;
    try {
        editor::Replace(*session_, open, bytes);
    } catch (const Error&) {
        // After a renaming in a prefab, the files that followed it load only together.
        others = editor::OtherRecoveries(*session_);
        if (others.empty()) throw;
        editor::Replace(*session_, open, bytes, others);
    }
    editor::MarkRecovered(open);
    for (const auto& other : others) editor::MarkRecovered(session_->FileNamed(other.first));
}

void Editor::DiscardRecovery() {
    if (!std::exchange(session_->file->has_old_recovery, false)) return;
    session_->file->recovery_state = editor::OpenFile::kLostState;
    editor::RemoveRecovery(*session_->file);
}

void Editor::Abandon() {
    session_->options.recovery = false;
    for (auto& entry : session_->files) editor::RemoveRecovery(entry.second);
}

}  // namespace tickwork
