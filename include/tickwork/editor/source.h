#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/component.h"

namespace tickwork {

class Editor;

namespace editor {
struct Session;
}

/// A handle to an entity's source, which is its description in the file that an Editor has open. Changes to the source
/// are saved, and changes to the entity itself are not. `EntitySource()` stands for none.
///
/// The handle outlasts the entity, which is built anew when its components change, and it works again when a deletion
/// is undone. It must not outlive its Editor. Using one that is not alive throws Error.
///
/// Each change is an undo step, or joins the one that is under way. A change that the loader would refuse throws Error
/// and changes nothing. A `field` is `position`, `rotation`, `scale`, `active`, `tags` or `id`, or else a component's
/// `key.field`. That may go deeper, as in `key.stats.hp`, or be `key.enabled`.
// NOLINTBEGIN(modernize-use-nodiscard): changes are mostly made for their effect
class EntitySource {
public:
    EntitySource() = default;

    /// Returns false for none, for a source that is deleted, and while another file is open.
    [[nodiscard]] bool alive() const;
    [[nodiscard]] Editor& editor() const;
    /// Returns the entity that stands for it in the edit world. A change that a hook makes to the source reaches that
    /// entity once the hook has returned.
    [[nodiscard]] Entity entity() const;
    [[nodiscard]] std::string name() const;
    /// Returns the names of its ancestors and itself, from the root down and joined by `/`.
    [[nodiscard]] std::string path() const;
    /// Returns the prefab that it is an instance of, or "".
    [[nodiscard]] std::string prefab() const;
    /// Returns whether a prefab put it under its parent. If so, it can be changed, but not renamed, reparented or
    /// deleted.
    [[nodiscard]] bool inherited() const;

    /// Returns its parent, or none for a root.
    [[nodiscard]] EntitySource parent() const;
    [[nodiscard]] std::vector<EntitySource> Children() const;
    /// Follows a path of names from here. Returns none if there is no such entity.
    [[nodiscard]] EntitySource Child(std::string_view path) const;
    /// Moves it under `parent`, or to the top for none, and keeps its pose in the world. It goes before its new sibling
    /// `before`, or else last.
    void SetParent(EntitySource parent, EntitySource before) const;
    void SetParent(EntitySource parent) const { SetParent(parent, {}); }

    /// Renames it, and updates the references to it. In a prefab, the overrides and paths in all other files follow
    /// too, as part of the same undo step. Returns false if a hook refuses.
    bool Rename(std::string_view name) const;
    /// Deletes it with its descendants, and references to them become none. Returns false if a hook refuses.
    bool Delete() const;

    [[nodiscard]] Transform world_transform() const;
    /// Sets its pose in the world. The values are rounded to a tenth of a millimetre and a thousandth of a degree, so
    /// that files stay readable.
    void set_world_transform(const Transform& transform) const;

    /// Returns the value that the file gives the field, or else the prefab's, or else the type's default.
    [[nodiscard]] Value Get(std::string_view field) const;
    /// Gives the field a value in the file, unless it has that value already. A reference may be given as an entity of
    /// the edit world or as a path.
    void Set(std::string_view field, const Value& value) const;
    /// Returns whether this very description gives the field a value, instead of leaving it to the prefab or the type.
    [[nodiscard]] bool IsOverridden(std::string_view field) const;
    /// Takes the field's value out of the description. Reverting `remove` brings back the inherited components that
    /// were removed.
    void Revert(std::string_view field) const;

    /// Returns the keys of its components, in the order in which they are declared.
    [[nodiscard]] std::vector<std::string> Keys() const;
    /// Adds a component, and returns its key. By default that is the name of the type, with a number if it is taken.
    /// The key `class` makes it the entity class. Throws Error if a `key` is given that is taken.
    std::string AddComponent(std::string_view type, std::string_view key = {}) const;
    /// Removes a component, even one that comes from a prefab.
    void RemoveComponent(std::string_view key) const;

    bool operator==(const EntitySource&) const = default;

private:
    friend struct editor::Session;

    editor::Session* session_ = nullptr;
    std::uint32_t document_ = 0;
    std::uint32_t item_ = 0;
};
// NOLINTEND(modernize-use-nodiscard)

/// Returns the source of an entity of the edit world, which is how a hook changes the file. It returns none outside an
/// Editor, and for an entity that a component spawned.
EntitySource SourceOf(Entity entity);

}  // namespace tickwork
