#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/editor/source.h"
#include "tickwork/editor/timeline.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/world.h"

namespace tickwork {

struct EditorOptions {
    WorldOptions world;    ///< For the edit world and for the game. Its `report` also hears the editor's warnings.
    bool recovery = true;  ///< Whether unsaved work is kept in a hidden file beside the real one.
    bool watch = true;     ///< Whether Update looks for changes on disk.
};

/// An entry that a component adds to its entity's menu.
struct EditorMenuItem {
    std::string label;
    Component component;
    int id = 0;
};

/// The edit model, with no user interface: a project's open files, the selection, commands and undo. Whatever throws
/// Error changes nothing. While the game is being played, nothing can be edited.
class Editor {
public:
    /// Opens the project's first scene.
    explicit Editor(const Project& project, EditorOptions options = {});
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    /// Unsaved work goes to the recovery files.
    ~Editor();

    /// One frame: of edit mode, or of the game while it is played.
    void Update(double seconds);

    [[nodiscard]] const Project& project() const;
    /// The open file's entities, in edit mode. It is replaced when another file is opened or the project reloaded.
    [[nodiscard]] World& world() const;

    // Files. Each keeps its edits and its undo steps while another is open.

    /// A path in the project, such as `scenes/main.yaml` or `prefabs/guard.yaml`. One that is not there starts empty.
    void Open(std::string_view file);
    [[nodiscard]] const std::string& file() const;
    /// The files that have unsaved edits.
    [[nodiscard]] std::vector<std::string> Modified() const;
    /// Those of them that something else has changed on disk.
    [[nodiscard]] std::vector<std::string> Conflicts() const;
    /// The bytes that Save would write for the open file.
    [[nodiscard]] std::string Text() const;
    /// Writes every modified file. Without `overwrite` it throws Error, writing nothing, if there is a conflict.
    void Save(bool overwrite = false);
    /// Drops a file's unsaved edits and undo steps, for what is on disk.
    void Revert(std::string_view file);
    /// Takes up the files on disk, apart from those with unsaved edits. Update does so when they change.
    void Reload();
    /// Whether an earlier run left unsaved work on the open file. It is kept until Recover or DiscardRecovery.
    [[nodiscard]] bool HasRecovery() const;
    void Recover();
    void DiscardRecovery();
    /// Removes this run's recovery files and writes no more, for closing without saving.
    void Abandon();

    // Finding and selecting.

    [[nodiscard]] std::vector<EntitySource> Roots() const;
    /// By its path, or none.
    [[nodiscard]] EntitySource Find(std::string_view path) const;
    [[nodiscard]] std::vector<EntitySource> Selection() const;
    /// Replaces the selection, leaving out what OnEditorCanSelect vetoes.
    void Select(std::span<const EntitySource> sources);
    /// What a click along a ray selects: the owner of the nearest entity whose bounds it meets; or none.
    [[nodiscard]] EntitySource Pick(vec3 origin, vec3 direction) const;
    /// Only in the editor, with its descendants. It is neither saved nor undone.
    void SetHidden(EntitySource source, bool hidden);
    /// In the entity's space: from OnEditorGetBounds, or else from its models. Nothing if it has neither.
    [[nodiscard]] std::optional<Bounds> BoundsOf(EntitySource source) const;

    // Commands; EntitySource has those that concern one entity.

    /// An instance of a prefab, or for "" an empty entity, under a name that no sibling has.
    EntitySource Create(std::string_view prefab, EntitySource parent = {});
    // These return false, or "", if a hook vetoes.
    bool DeleteSelection();
    /// The selection as a scene's text.
    [[nodiscard]] std::string Copy() const;
    bool Duplicate();
    /// Adds and selects the entities of a scene's text.
    void Paste(std::string_view text, EntitySource parent = {});
    /// Writes the selection to a new prefab, and puts an instance in its place. Undo leaves the file.
    EntitySource MakePrefab(std::string_view id);
    /// Lets the selection fall onto the scene's bodies and come to rest.
    void SettleSelection();
    /// Joins the nearest pair of anchors within `reach` metres, end to end. Returns whether there was one.
    bool SnapToAnchor(EntitySource source, float reach);

    // Undo.

    /// Makes one step of all that `edit` does, or takes it all back if it throws.
    void Group(std::string_view label, const std::function<void()>& edit);
    /// The same over several frames, as for a drag.
    void BeginStep(std::string_view label);
    void EndStep();
    void CancelStep();
    // These return false, or "", if there is no such step.
    bool Undo();
    bool Redo();
    [[nodiscard]] std::string UndoLabel() const;
    [[nodiscard]] std::string RedoLabel() const;

    // What else components have a say in.

    /// The values to offer for a field; empty if it may have any.
    [[nodiscard]] std::vector<std::string> ChoicesFor(EntitySource source, std::string_view field) const;
    [[nodiscard]] std::vector<EditorMenuItem> MenuOf(EntitySource source) const;
    void Choose(const EditorMenuItem& item);
    /// Tells the selection of a key. Returns false if a hook vetoes the editor's own use of it.
    bool KeyDown(std::string_view key);
    /// An extra view mode, or "" for none.
    void SetVisualiser(std::string_view kind);
    [[nodiscard]] const std::string& visualiser() const;

    // Playing.

    /// Starts the scene that was last open, with all unsaved edits, in a world of its own.
    void Play();
    /// Puts a recording on the timeline, paused at its start, in place of any game. It is played with the files on disk
    /// and with its own settings, so the project is loaded again from `types`. Stop ends it.
    void OpenRecording(const std::filesystem::path& file, const Registry& types);
    void Stop();
    // Null unless the game or a recording is being played.
    [[nodiscard]] World* game() const;
    [[nodiscard]] Timeline* timeline() const;

    [[nodiscard]] editor::Session& session() const { return *session_; }

private:
    std::unique_ptr<editor::Session> session_;
};

/// Registers EntitySource and the scripts' `editor`. StandardTypes() has them already.
void AddEditor(Registry& types);

}  // namespace tickwork
