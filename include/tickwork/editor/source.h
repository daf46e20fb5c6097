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

/// A checked handle to an entity's description in the file that an Editor has open; `EntitySource()` is none. It
/// outlasts the entity, which is built anew when its components change, and works again when a delete is undone.
///
/// Each change is an undo step, or joins the one under way. One that the loader would refuse throws Error and
/// changes nothing. A `field` is `position`, `rotation`, `scale`, `active`, `tags` or `id`, or else `key.field`,
/// which may go deeper (`key.stats.hp`) or be `key.enabled`.
// NOLINTBEGIN(modernize-use-nodiscard): changes are mostly made for their effect
class EntitySource {
public:
    EntitySource() = default;

    [[nodiscard]] bool alive() const;
    [[nodiscard]] Editor& editor() const;
    /// What stands for it in the edit world. A change made in a hook reaches that once the hook has returned.
    [[nodiscard]] Entity entity() const;
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::string path() const;
    [[nodiscard]] std::string prefab() const;
    /// Whether a prefab put it under its parent. Then it can be changed, but not renamed, reparented or deleted.
    [[nodiscard]] bool inherited() const;

    [[nodiscard]] EntitySource parent() const;
    [[nodiscard]] std::vector<EntitySource> Children() const;
    /// By a path from here, or none.
    [[nodiscard]] EntitySource Child(std::string_view path) const;
    /// Keeps the world pose. It goes before its new sibling `before`, or else last.
    void SetParent(EntitySource parent, EntitySource before) const;
    void SetParent(EntitySource parent) const { SetParent(parent, {}); }

    // References follow a renamed entity, and become none when it is deleted. Each returns false if a hook vetoes.
    // In a prefab, the overrides and paths of all other files follow a renaming too, as part of the same undo step.
    bool Rename(std::string_view name) const;
    bool Delete() const;

    [[nodiscard]] Transform world_transform() const;
    /// Rounded to a tenth of a millimetre and a thousandth of a degree, so that files stay readable.
    void set_world_transform(const Transform& transform) const;

    /// The file's value, or else the prefab's, or else the type's.
    [[nodiscard]] Value Get(std::string_view field) const;
    /// A reference may be an entity of the edit world or a path.
    void Set(std::string_view field, const Value& value) const;
    /// Whether this very description gives the value.
    [[nodiscard]] bool IsOverridden(std::string_view field) const;
    /// Takes the value out of the description. `remove` brings back the inherited components that were removed.
    void Revert(std::string_view field) const;

    /// Of its components, as declared.
    [[nodiscard]] std::vector<std::string> Keys() const;
    /// Returns the key, which by default comes from the type. The key `class` makes it the entity class.
    std::string AddComponent(std::string_view type, std::string_view key = {}) const;
    void RemoveComponent(std::string_view key) const;

    bool operator==(const EntitySource&) const = default;

private:
    friend struct editor::Session;

    editor::Session* session_ = nullptr;
    std::uint32_t document_ = 0;
    std::uint32_t item_ = 0;
};
// NOLINTEND(modernize-use-nodiscard)

/// None outside an Editor, and for an entity that a component spawned.
EntitySource SourceOf(Entity entity);

}  // namespace tickwork
