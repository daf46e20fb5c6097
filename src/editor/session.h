#pragma once

// The inside of an Editor. The files of this module are operations on it.

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "editor/open_file.h"
#include "editor/preview.h"
#include "tickwork/editor/editor.h"
#include "tickwork/state/replay.h"

namespace tickwork::editor {

/// How a world's components find their editor: `editor` in scripts.
class Editing final : public System {
public:
    explicit Editing(World& /*world*/) {}

    Session* session = nullptr;  ///< Null in a world that is being played.
};

struct Session {
    using Clock = std::chrono::steady_clock;

    Session(Editor& editor, const Project& project, EditorOptions editor_options);

    [[nodiscard]] Document& document() const { return *file->document; }
    [[nodiscard]] EntitySource SourceOf(ItemId id);
    /// kNoItem for none. Throws Error for one that is deleted, or of another file.
    [[nodiscard]] ItemId ItemOf(EntitySource source) const;
    [[nodiscard]] bool Holds(EntitySource source) const;
    /// Whether a callback of the edit world is running.
    [[nodiscard]] bool in_callback() const { return detail::IsBusy(preview->world()); }
    void Warn(std::string message) const;
    void Report(const Error& error) const;

    // Steps; see steps.cpp.

    /// Runs `change`, checks the result, and brings the edit world up to it. If any of that throws, all is taken back.
    /// It does nothing while a step is being undone or redone, as that holds what its hooks did.
    void Edit(std::string_view label, const std::function<void()>& change);
    /// For after moves and renamings, inside Edit.
    void MendPaths() const;
    void BeginStep(std::string_view label);
    /// Throws Error, and takes the step back, if other files cannot follow its renamings.
    void EndStep();
    void TakeBack(std::size_t mark);
    /// Moves the last step of `from` to `to`.
    bool Replay(std::vector<Step>& from, std::vector<Step>& to, bool backwards);
    /// Ends a drag, for what cannot be part of one. Throws Error inside a hook or a group.
    void RequireIdle(std::string_view what);
    void SetSelection(const std::vector<ItemId>& ids) const;
    /// The selected that have no selected ancestor.
    [[nodiscard]] std::vector<ItemId> SelectedRoots() const;

    /// What a click on an entity of the edit world selects.
    [[nodiscard]] ItemId OwnerOf(Entity entity) const;

    // Files; see files.cpp.

    /// Opens it, without showing it, unless it is open already.
    OpenFile& FileNamed(const std::string& name);
    void Show(OpenFile& next);
    /// Gives files new texts, as unsaved edits. They lose their undo steps.
    void TakeTexts(const detail::UnsavedFiles& texts);
    /// The modified files as they are now.
    [[nodiscard]] detail::UnsavedFiles Unsaved() const;
    /// Loads the project with `unsaved`, and bases every document on it. Another file must then be shown.
    void Load(const detail::UnsavedFiles& unsaved);
    void LookAtDisk();
    void KeepRecovery();
    /// Warns of the recovery files of what is not open.
    void MentionRecoveries(const std::filesystem::path& root) const;

    Editor& owner;
    EditorOptions options;
    std::unique_ptr<Library> library;
    std::map<std::string, OpenFile, std::less<>> files;
    OpenFile* file = nullptr;
    std::string scene;  ///< The one to play.
    std::uint32_t documents_made = 0;
    std::unique_ptr<Preview> preview;
    std::uint64_t previews_made = 0;

    int depth = 0;  ///< Of calls to Edit, and one more during a drag.
    bool dragging = false;
    bool replaying = false;
    Step step;  ///< The one under way, whose changes the document has.
    std::uint64_t steps_made = 0;

    ProjectWatcher watcher;
    bool disk_changed = false;
    Clock::time_point next_look;
    Clock::time_point next_recovery;

    // While there is a timeline, it is that of one of the other two.
    std::unique_ptr<World> game;
    std::unique_ptr<tickwork::Replay> recording;
    std::unique_ptr<Timeline> timeline;

    /// Throws Error if it is none, deleted, or of a file that is not open.
    static std::pair<Session&, ItemId> Locate(EntitySource source);
    /// For a change: null while changes are ignored, when a hook may hold a source that is none.
    static Session* Changing(EntitySource source);

private:
    void Settle();
    /// Makes the project's overrides and paths follow what a prefab's changes renamed. Throws Error before it has
    /// changed anything.
    void FollowRenamings(std::span<const Change> changes);
};

/// As Editor::BoundsOf, for an entity of any world.
std::optional<Bounds> BoundsOf(Entity entity);
/// The nearest that `counts`, of those whose bounds a ray meets from outside, or none; and how far along that is.
std::pair<Entity, float> EntityAlong(const World& world, vec3 origin, vec3 direction,
                                     const std::function<bool(Entity)>& counts);

void WriteWithFolders(const std::filesystem::path& path, std::string_view bytes);
/// Throws Error unless it is the path of a scene or a prefab, inside the project.
void CheckFileName(std::string_view name);
/// The path of a scene or prefab in `folder`, whether or not it exists.
std::string FileOf(const Project& project, std::string_view folder, std::string_view id);

}  // namespace tickwork::editor
