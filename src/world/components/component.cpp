#include "tickwork/world/component.h"

#include "base/fail.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"
#include "world/project/lookup.h"
#include "world/project/overrides.h"
#include "world/schedule/batched.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

/// For a change, which a frozen world refuses.
Self RequireChangeable(const Component& component) {
    const Self self = Require(component);
    self.runtime().RequireThawed();
    return self;
}

/// A removed component is not found, but all those of a destroyed entity can still be read.
template <class Visit>
void ForEachVisible(Entity entity, Visit visit) {
    const Located self(entity.handle());
    const std::uint64_t required =
        self.record().Is(EntityRecord::kAlive) ? Header::kAlive | Header::kBuilt : Header::kBuilt;
    for (const Address address : self.runtime->entities.ComponentsOf(self.row)) {
        if (self.runtime->pools[address].Is(required) && !visit(Self(self.runtime, address))) return;
    }
}

std::vector<Component> Handles(const std::vector<Self>& selves) {
    std::vector<Component> handles;
    handles.reserve(selves.size());
    for (const Self self : selves) handles.push_back(self.component());
    return handles;
}

Component Handle(const std::optional<Self>& self) { return self ? self->component() : Component(); }

const Runtime& RuntimeOf(Entity entity) { return *Located(entity.handle()).runtime; }

}  // namespace

const Header& HeaderOf(Self self) { return self.runtime().pools[self.address()]; }

std::optional<Self> Locate(const Component& component) {
    const EntityHandle& owner = component.owner_handle();
    if (owner.runtime == nullptr || !owner.runtime->Holds(owner)) return std::nullopt;
    const std::optional<Address> address =
        owner.runtime->Find(owner.runtime->entities.slots[owner.slot].row, component.key_symbol());
    return address ? std::optional(Self(owner.runtime, *address)) : std::nullopt;
}

Self Require(const Component& component) {
    if (const std::optional<Self> self = Locate(component)) return *self;
    if (component == Component()) Fail("this is no component; check what Of gave before using it");
    Fail("this component has been destroyed; check `alive` before using a handle that was kept");
}

std::optional<Self> First(Entity entity, const ComponentType& type, std::string_view key) {
    std::optional<Self> found;
    ForEachVisible(entity, [&](Self self) {
        if (IsA(TypeOf(self), type) && (key.empty() || self.runtime().keys.Find(key) == HeaderOf(self).key))
            found = self;
        return !found;
    });
    return found;
}

std::vector<Self> All(Entity entity, const ComponentType& type) {
    std::vector<Self> found;
    ForEachVisible(entity, [&](Self self) {
        if (IsA(TypeOf(self), type)) found.push_back(self);
        return true;
    });
    return found;
}

const std::string& NameOf(Entity entity, TypeKey type) {
    const Runtime& runtime = RuntimeOf(entity);
    return runtime.LinksOf(TypeFor(runtime, type)).name;
}

Component First(Entity entity, TypeKey type, std::string_view key) {
    return Handle(First(entity, TypeFor(RuntimeOf(entity), type), key));
}

std::vector<Component> All(Entity entity, TypeKey type) {
    return Handles(All(entity, TypeFor(RuntimeOf(entity), type)));
}

}  // namespace detail

using detail::Header;
using detail::HeaderOf;
using detail::Require;

Component Of(std::string_view type, Entity entity, std::string_view key) {
    return detail::Handle(First(entity, TypeNamed(detail::RuntimeOf(entity), type), key));
}

std::vector<Component> AllOf(std::string_view type, Entity entity) {
    return detail::Handles(All(entity, TypeNamed(detail::RuntimeOf(entity), type)));
}

Component AddTo(std::string_view type, Entity entity, const Fields& fields) {
    return Add(entity, TypeNamed(detail::RuntimeOf(entity), type), fields).component();
}

std::vector<Component> Entity::Components() const {
    std::vector<Component> components;
    detail::ForEachVisible(*this, [&](Self self) {
        if (detail::TypeOf(self).role == detail::Role::Component) components.push_back(self.component());
        return true;
    });
    return components;
}

World& Self::world() const { return runtime_->world; }

Entity Self::entity() const {
    const detail::Row row = HeaderOf(*this).row;
    if (runtime_->freeze == detail::Freeze::Batched) detail::batched_row = row;
    return runtime_->EntityAt(row);
}

Component Self::component() const { return {Entity(runtime_->HandleOf(HeaderOf(*this).row)), HeaderOf(*this).key}; }
bool Self::active() const { return HeaderOf(*this).Is(Header::kActive); }

bool Component::alive() const {
    const std::optional<Self> self = detail::Locate(*this);
    return self && HeaderOf(*self).Is(Header::kAlive);
}

Entity Component::entity() const {
    const Self self = Require(*this);
    return self.runtime().EntityAt(HeaderOf(self).row);
}

std::string Component::key() const { return Require(*this).runtime().keys.Text(key_); }
const Type& Component::type() const { return detail::TypeOf(Require(*this)); }
bool Component::active() const { return Require(*this).active(); }
bool Component::enabled() const { return HeaderOf(Require(*this)).Is(Header::kEnabled); }

void Component::set_enabled(bool enabled) const {
    const Self self = Require(*this);
    const detail::ChainStep step(self.runtime(), "enabled", HeaderOf(self).row);
    SetEnabled(self.runtime(), self.address(), enabled);
}

void Component::SetEventMask(EntityEvent bits) const {
    const Self self = detail::RequireChangeable(*this);
    self.runtime().pools.Edit(self.address()).Set(static_cast<std::uint32_t>(bits), false);
    Reenlist(self.runtime(), self.address());
}

void Component::ClearEventMask(EntityEvent bits) const {
    constexpr std::uint64_t kKnownEvents = (1ULL << detail::kEventCallbackCount) - 1;
    const Self self = detail::RequireChangeable(*this);
    self.runtime().pools.Edit(self.address()).Set(static_cast<std::uint32_t>(bits) & kKnownEvents, true);
}

void Component::Remove() const {
    if (!alive()) return;
    const Self self = detail::RequireChangeable(*this);
    if (detail::TypeOf(self).role != detail::Role::Component)
        Fail("{} is a service, which cannot be removed", type().name);
    RemoveComponent(self.runtime(), self.address());
}

Value Component::Get(std::string_view field) const {
    const Self self = Require(*this);
    const Type& described = detail::TypeOf(self);
    return GetField(self.runtime(), self.address(),
                    static_cast<std::size_t>(&described.RequireField(field) - described.fields.data()));
}

void Component::Set(std::string_view field, const Value& value) const {
    const Self self = detail::RequireChangeable(*this);
    const detail::FloatModeUnlessBusy float_mode(self.runtime());
    const detail::FieldPlan checked = CheckedField(self.runtime(), detail::TypeOf(self), field, value);
    SetField(self.runtime(), self.address(), checked.index, checked.value);
}

void* Component::Cast(detail::TypeKey type, detail::Intent intent) const {
    const Self self = Require(*this);
    const detail::ComponentType& own = detail::TypeOf(self);
    const detail::ComponentType* wanted = own.key == type ? &own : self.runtime().data().types.FindComponentType(type);
    return wanted != nullptr && !own.backend && IsA(own, *wanted) ? ObjectAs(self, *wanted, intent) : nullptr;
}

Value Component::ToValue() const {
    const detail::Runtime* runtime = owner_handle().runtime;
    return Fields{{"entity", entity_}, {"key", runtime == nullptr ? "" : runtime->keys.Text(key_)}};
}

Component Component::FromValue(const Value& value) {
    const auto& owner = value["entity"].As<detail::EntityHandle>();
    if (owner.runtime == nullptr) return {};
    return {Entity(owner), owner.runtime->keys.Intern(value["key"].As<std::string>())};
}

}  // namespace tickwork
