// What an entity is called and filed under. Its tree, pose and switching have files of their own.

#include "tickwork/world/entity.h"

#include "world/entities/hierarchy.h"
#include "world/lifecycle/destruction.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace {

using detail::Label;
using detail::Located;

const Label& LabelOf(const detail::EntityHandle& handle) {
    const Located self(handle);
    return self.runtime->LabelOf(self.row);
}

template <class Change>
void ChangeLabel(const detail::EntityHandle& handle, Change change) {
    const Located self(handle);
    self.runtime->RequireThawed();
    Relabel(*self.runtime, self.row, change);
}

}  // namespace

bool Entity::alive() const {
    return handle_.runtime != nullptr && handle_.runtime->Holds(handle_) &&
           Located(handle_).record().Is(detail::EntityRecord::kAlive);
}

World& Entity::world() const { return Located(handle_).runtime->world; }

std::int64_t Entity::id() const {
    const Located self(handle_);
    return self.runtime->entities.IdOf(self.row);
}

const std::string& Entity::name() const { return LabelOf(handle_).name; }
const std::string& Entity::prefab() const { return LabelOf(handle_).prefab; }
const std::string& Entity::chunk() const { return LabelOf(handle_).chunk; }
const std::vector<std::string>& Entity::tags() const { return LabelOf(handle_).tags; }
bool Entity::HasTag(std::string_view tag) const { return std::ranges::binary_search(tags(), tag); }

void Entity::set_name(std::string_view name) const {
    detail::CheckName(name);
    ChangeLabel(handle_, [&](Label& label) { label.name = name; });
}

void Entity::set_chunk(std::string_view chunk) const {
    const Located self(handle_);
    self.runtime->RequireThawed();
    for (detail::Row row = self.row; row != detail::kNoRow; row = self.runtime->entities.NextDown(row, self.row)) {
        Relabel(*self.runtime, row, [&](Label& label) { label.chunk = chunk; });
    }
}

void Entity::AddTag(std::string_view tag) const {
    ChangeLabel(handle_, [&](Label& label) { label.tags.emplace_back(tag); });
}

void Entity::RemoveTag(std::string_view tag) const {
    ChangeLabel(handle_, [&](Label& label) { std::erase(label.tags, tag); });
}

void Entity::Send(const Message& message) const {
    const Located self(handle_);
    const detail::ChainStep step(*self.runtime, "Send", self.row);
    // A copy, because a receiver may change the variable that the sender passed.
    if (self.runtime->repeating) return RepeatMessage(*self.runtime, *this, Message(message));
    TellOf(*self.runtime, self.row, Callback::Message, Message(message));
}

void Entity::Destroy() const {
    if (!alive()) return;
    const Located self(handle_);
    self.runtime->RequireThawed();
    if (self.row != detail::kWorldRow && !self.record().Is(detail::EntityRecord::kReplica))
        DestroyEntity(*self.runtime, self.row);
}

bool Entity::Precedes(Entity other) const {
    const Located self(handle_);
    return self.row < self.runtime->RowOf(other);
}

}  // namespace tickwork
