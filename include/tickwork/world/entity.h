#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/math.h"
#include "tickwork/reflect/value.h"

namespace tickwork {

class Component;
class World;
struct Message;

/// A handle to an entity, which is one thing in the game, with a name, a pose, components and children. A handle is
/// cheap to copy, and may be kept for as long as its World exists. `Entity()` stands for no entity, and is called none.
/// The methods are const because they change the entity and not the handle. Use them only on the thread that is using
/// the world.
///
/// Every use is checked. After Destroy(), the entity can still be read until the frame's destruction step. From then
/// on, as for none, anything but copying, `==`, alive() and Destroy() throws Error. Strings that are returned by
/// reference stay valid until the frame ends.
class Entity {
public:
    Entity() = default;
    explicit Entity(detail::EntityHandle handle) : handle_(handle) {}
    operator Value() const { return handle_; }  // NOLINT(google-explicit-constructor): an entity is a field value

    /// Returns whether the entity exists. It is false for none, and from the moment that Destroy() is called.
    [[nodiscard]] bool alive() const;
    [[nodiscard]] World& world() const;
    /// Returns the number that identifies it in its world. Unlike a handle, an id also finds the entity in a clone or
    /// after a load, through World::FindById.
    [[nodiscard]] std::int64_t id() const;
    [[nodiscard]] const std::string& name() const;
    /// Renames it. Names need not be unique. Throws Error for `.`, `..` and a name with a `/`, which paths use.
    void set_name(std::string_view name) const;
    /// Returns the names of its ancestors and itself, from the root down and joined by `/`.
    [[nodiscard]] std::string path() const;
    /// Returns the id of the prefab that it was made from, or "".
    [[nodiscard]] const std::string& prefab() const;
    /// Returns the name of its chunk, which is a group of entities that are loaded and unloaded together, or "".
    [[nodiscard]] const std::string& chunk() const;
    /// Moves the entity and its descendants to a chunk, which is created if need be. "" takes them out of any chunk.
    void set_chunk(std::string_view chunk) const;
    /// Returns its tags, sorted. World::FindByTag finds the entities that have a certain one.
    [[nodiscard]] const std::vector<std::string>& tags() const;
    [[nodiscard]] bool HasTag(std::string_view tag) const;
    void AddTag(std::string_view tag) const;
    void RemoveTag(std::string_view tag) const;

    /// Returns whether it and all its ancestors are switched on.
    [[nodiscard]] bool active() const;
    /// Switches it on or off. If that changes active(), its components and those of its descendants get OnActivate or
    /// OnDeactivate before the call returns.
    void SetActive(bool active) const;

    /// Returns its parent, or none for a root.
    [[nodiscard]] Entity parent() const;
    /// Returns its children in entity order, which is the order in which they were created.
    [[nodiscard]] std::vector<Entity> Children() const;
    /// Follows a path of names from this entity, such as `Head/Lamp` or `../Right`. Returns none if there is no such
    /// entity, and throws Error if the path fits several.
    [[nodiscard]] Entity Child(std::string_view path) const;
    /// Gives it a new parent without moving it in the world. `Entity()` makes it a root. Throws Error if the parent has
    /// been destroyed, belongs to another world, or is this entity or one of its descendants.
    void SetParent(Entity parent) const;

    // The pose in world space, in metres. Setting a value that is not finite throws Error. A rotation is normalised
    // when it is set.
    [[nodiscard]] Transform world_transform() const;
    [[nodiscard]] vec3 position() const;
    [[nodiscard]] quat rotation() const;
    /// Returns the direction in which it faces, which is its own +Z.
    [[nodiscard]] vec3 forward() const;
    void set_position(vec3 position) const;
    void set_rotation(quat rotation) const;
    /// Moves it by `offset`, along the world's axes.
    void Translate(vec3 offset) const;
    /// Turns it by `turn`, about the world's axes through its own origin.
    void Rotate(quat turn) const;
    /// Makes it jump to `position`. The jump is not interpolated for drawing, and sets off no trigger on the way. The
    /// entity and its descendants get OnTransformReset.
    void Teleport(vec3 position) const;

    // The pose relative to the parent, or to the world for a root. The setters check their values like those above.
    [[nodiscard]] vec3 local_position() const;
    [[nodiscard]] quat local_rotation() const;
    [[nodiscard]] vec3 scale() const;
    void set_local_position(vec3 position) const;
    void set_local_rotation(quat rotation) const;
    void set_scale(vec3 scale) const;

    /// Returns its components in the order in which they run. Its services are not among them.
    [[nodiscard]] std::vector<Component> Components() const;

    /// Calls OnMessage on its active components, before this call returns.
    void Send(const Message& message) const;
    /// Destroys it and its descendants. They stop being alive at once, and get OnDeactivate and OnDestroy in the
    /// frame's destruction step. It does nothing to an entity that is not alive, or to a client's replica of a server's
    /// entity.
    void Destroy() const;

    /// Returns whether it comes before `other` in entity order, and so runs first. Sort by this or by id(), since the
    /// handles themselves have no order that is the same in every run. Throws Error if `other` is of another world.
    [[nodiscard]] bool Precedes(Entity other) const;

    [[nodiscard]] const detail::EntityHandle& handle() const { return handle_; }
    bool operator==(const Entity&) const = default;

private:
    detail::EntityHandle handle_;
};

}  // namespace tickwork
