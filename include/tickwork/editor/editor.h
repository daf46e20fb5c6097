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
    WorldOptions world;    ///< The options of the edit world and the game. `report` also hears the editor's warnings.
    bool recovery = true;  ///< Whether unsaved work is kept in a hidden file beside the real one.
    bool watch = true;     ///< Whether Update looks for changes on disk.
};

/// An entry that a component adds to its entity's menu, through OnEditorGetMenuItems.
struct EditorMenuItem {
    std::string label;
    Component component;
    int id = 0;  ///< Its index among that component's entries, which OnEditorMenu is given.
};

/// Edits a project's scenes and prefabs, without any user interface. It holds the open files, the selection and the
/// undo steps. The editor's window is built on it, and a tool that generates levels can use it in any build. See
/// docs/editor.md.
///
/// A call that throws Error changes nothing. While the game is being played, every edit throws Error.
class Editor {
public:
    /// Opens the project's first scene.
    explicit Editor(const Project& project, EditorOptions options = {});
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    /// Saves nothing, but writes unsaved work to the recovery files.
    ~Editor();

    /// Runs one frame of edit mode, or of the game while it is being played. It also takes up files that have changed
    /// on disk and keeps the recovery files current, as far as the options ask for that.
    void Update(double seconds);

    [[nodiscard]] const Project& project() const;
    /// Returns the edit world, which has the open file's entities. It is replaced when another file is opened or the
    /// project is reloaded, so do not keep the reference.
    [[nodiscard]] World& world() const;

    // Files. One is open at a time, and each keeps its edits and its undo steps while another is open.

    /// Opens a scene or a prefab by its path in the project, such as `scenes/main.yaml` or `prefabs/guard.yaml`, and
    /// stops any game. A file that does not exist starts empty. Throws Error for any other kind of path.
    void Open(std::string_view file);
    /// Returns the path of the open file, in the form that Open takes.
    [[nodiscard]] const std::string& file() const;
    /// Returns the files that have unsaved edits.
    [[nodiscard]] std::vector<std::string> Modified() const;
    /// Returns those of the modified files that something else has changed on disk.
    [[nodiscard]] std::vector<std::string> Conflicts() const;
    /// Returns the bytes that Save would write for the open file.
    [[nodiscard]] std::string Text() const;
    /// Writes every modified file. It throws Error and writes nothing if an edited prefab would break another file, or
    /// if there is a conflict and `overwrite` is not set.
    void Save(bool overwrite = false);
    /// Drops a file's unsaved edits and undo steps, and goes back to what is on disk. Throws Error if it was never
    /// opened.
    void Revert(std::string_view file);
    /// Takes up the files on disk, apart from those with unsaved edits. Update does this by itself when they change.
    /// While the game is being played, it hot-reloads the game instead.
    void Reload();
    /// Returns whether an earlier run left unsaved work on the open file. That is kept until Recover or
    /// DiscardRecovery.
    [[nodiscard]] bool HasRecovery() const;
    /// Takes up that work as unsaved edits. Throws Error if there is none.
    void Recover();
    /// Deletes that work, if there is any.
    void DiscardRecovery();
    /// Removes this run's recovery files and writes no more. Call it before closing without saving.
    void Abandon();

    // Finding and selecting.

    /// Returns the open file's entities that have no parent.
    [[nodiscard]] std::vector<EntitySource> Roots() const;
    /// Returns the entity at a path of names such as `Tower/Bell`, or none. Throws Error if the path is ambiguous.
    [[nodiscard]] EntitySource Find(std::string_view path) const;
    [[nodiscard]] std::vector<EntitySource> Selection() const;
    /// Replaces the selection. It leaves out the entities whose OnEditorCanSelect refuses.
    void Select(std::span<const EntitySource> sources);
    /// Returns what a click along a ray in the world would select, or none. That is the nearest entity whose bounds the
    /// ray meets, or the owner that its OnEditorGetEditableOwner names.
    [[nodiscard]] EntitySource Pick(vec3 origin, vec3 direction) const;
    /// Hides or shows an entity and its descendants, in the editor only. This is neither saved nor undone.
    void SetHidden(EntitySource source, bool hidden);
    /// Returns a box in the entity's own space, from OnEditorGetBounds or else from its models, or nothing if it has
    /// neither.
    [[nodiscard]] std::optional<Bounds> BoundsOf(EntitySource source) const;

    // Commands. EntitySource has those that concern a single entity.

    /// Adds an instance of a prefab, or for "" an empty entity, under `parent` or at the top. It gets a name that no
    /// sibling has.
    EntitySource Create(std::string_view prefab, EntitySource parent = {});
    /// Deletes the selected entities with their descendants. Returns false if a hook refuses.
    bool DeleteSelection();
    /// Returns the selection as the text of a scene, for Paste. Returns "" if nothing is selected or a hook refuses.
    [[nodiscard]] std::string Copy() const;
    /// Puts a copy of each selected entity after it, and selects the copies. Returns false if a hook refuses.
    bool Duplicate();
    /// Adds the entities in the text of a scene, and selects them. Throws Error if the text has none.
    void Paste(std::string_view text, EntitySource parent = {});
    /// Writes the selection to a new prefab at once, and returns the instance that takes its place, or none if a hook
    /// refuses. Undo leaves the file. Throws Error if the prefab exists already or nothing is selected.
    EntitySource MakePrefab(std::string_view id);
    /// Lets the selection fall onto the scene's bodies, and moves it to where it comes to rest. What is not at rest
    /// after 20 simulated seconds stays where it was, with a warning. Throws Error in a build without physics.
    void SettleSelection();
    /// Moves `source` so that one of its anchors meets a free one of the same kind, face to face. It takes the nearest
    /// such pair within `reach` metres that no hook refuses, and returns whether there was one.
    bool SnapToAnchor(EntitySource source, float reach);

    // Undo.

    /// Calls `edit`, and makes one undo step named `label` of all that it does. If it throws, all of that is taken
    /// back.
    void Group(std::string_view label, const std::function<void()>& edit);
    /// Begins an undo step that lasts over several frames, as for a drag. EndStep keeps the edits that were made since,
    /// and CancelStep takes them back.
    void BeginStep(std::string_view label);
    void EndStep();
    void CancelStep();
    // These work on the open file's steps. They return false, or "", if there is no such step.
    bool Undo();
    bool Redo();
    [[nodiscard]] std::string UndoLabel() const;
    [[nodiscard]] std::string RedoLabel() const;

    // These call the other hooks, through which components add to a user interface.

    /// Returns the values to offer for a `key.field`, from OnEditorGetChoices. If it is empty, the field may have any.
    [[nodiscard]] std::vector<std::string> ChoicesFor(EntitySource source, std::string_view field) const;
    /// Returns the entries that the entity's components add to its menu.
    [[nodiscard]] std::vector<EditorMenuItem> MenuOf(EntitySource source) const;
    /// Calls OnEditorMenu for one of those entries. What the hook changes is one undo step.
    void Choose(const EditorMenuItem& item);
    /// Tells the selection about a key such as `K` or `Ctrl+Shift+Left`. Returns false if a hook keeps the key from the
    /// editor's own use.
    bool KeyDown(std::string_view key);
    /// Tells the components which overlay to draw, such as `colliders` or `all`, or "" for none.
    void SetVisualiser(std::string_view kind);
    [[nodiscard]] const std::string& visualiser() const;

    // Playing.

    /// Starts the scene that was last open, with all unsaved edits, in a world of its own. Update then runs that game.
    void Play();
    /// Puts a recording on the timeline, paused at its start, in place of any game. It is played with the files on disk
    /// and with its own settings, so the project is loaded again with `types`.
    void OpenRecording(const std::filesystem::path& file, const Registry& types);
    /// Ends the game or the recording, if there is one, and returns to editing the scene as it was.
    void Stop();
    // These are null unless the game or a recording is being played. The editor owns both objects, and Stop ends them.
    [[nodiscard]] World* game() const;
    [[nodiscard]] Timeline* timeline() const;

    /// Gives the editor's insides to its own window. It is not for users.
    [[nodiscard]] editor::Session& session() const { return *session_; }

private:
    std::unique_ptr<editor::Session> session_;
};

/// Registers EntitySource and the scripts' `editor`. StandardTypes() has them already.
void AddEditor(Registry& types);

}  // namespace tickwork
