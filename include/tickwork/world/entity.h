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

/// A checked handle to an entity; `Entity()` is none. It may be kept for as long as its World exists.
///
/// After Destroy() the entity can be read until the frame's destruction step. From then on anything but copying,
/// `==`, alive() and Destroy() throws Error. Returned strings stay valid until the frame ends.
class Entity {
public:
    Entity() = default;
    explicit Entity(detail::EntityHandle handle) : handle_(handle) {}
    operator Value() const { return handle_; }  // NOLINT(google-explicit-constructor): an entity is a field value

    [[nodiscard]] bool alive() const;
    [[nodiscard]] World& world() const;
    [[nodiscard]] std::int64_t id() const;
    [[nodiscard]] const std::string& name() const;
    void set_name(std::string_view name) const;
    /// Names from the root down, joined by `/`.
    [[nodiscard]] std::string path() const;
    [[nodiscard]] const std::string& prefab() const;
    [[nodiscard]] const std::string& chunk() const;
    /// Moves the entity and its descendants to a chunk, creating it if need be; "" is no chunk.
    void set_chunk(std::string_view chunk) const;
    [[nodiscard]] const std::vector<std::string>& tags() const;
    [[nodiscard]] bool HasTag(std::string_view tag) const;
    void AddTag(std::string_view tag) const;
    void RemoveTag(std::string_view tag) const;

    /// Whether it and every ancestor are switched on.
    [[nodiscard]] bool active() const;
    void SetActive(bool active) const;

    [[nodiscard]] Entity parent() const;
    /// In entity order.
    [[nodiscard]] std::vector<Entity> Children() const;
    /// By a path from here, which may use `.` and `..`. None if there is no such entity; an ambiguous path throws.
    [[nodiscard]] Entity Child(std::string_view path) const;
    /// Keeps the world pose. `Entity()` makes it a root.
    void SetParent(Entity parent) const;

    // In world space. A value that is not finite throws.
    [[nodiscard]] Transform world_transform() const;
    [[nodiscard]] vec3 position() const;
    [[nodiscard]] quat rotation() const;
    [[nodiscard]] vec3 forward() const;
    void set_position(vec3 position) const;
    void set_rotation(quat rotation) const;
    void Translate(vec3 offset) const;
    void Rotate(quat turn) const;
    /// A move that is neither interpolated nor swept through triggers.
    void Teleport(vec3 position) const;

    // Relative to the parent.
    [[nodiscard]] vec3 local_position() const;
    [[nodiscard]] quat local_rotation() const;
    [[nodiscard]] vec3 scale() const;
    void set_local_position(vec3 position) const;
    void set_local_rotation(quat rotation) const;
    void set_scale(vec3 scale) const;

    /// In the order in which they run.
    [[nodiscard]] std::vector<Component> Components() const;

    /// Calls OnMessage on its components at once.
    void Send(const Message& message) const;
    void Destroy() const;

    /// Whether it runs before `other`. The only order of entities that is the same in every run.
    [[nodiscard]] bool Precedes(Entity other) const;

    [[nodiscard]] const detail::EntityHandle& handle() const { return handle_; }
    bool operator==(const Entity&) const = default;

private:
    detail::EntityHandle handle_;
};

}  // namespace tickwork
