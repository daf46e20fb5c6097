#include "tickwork/world/registry.h"

#include <algorithm>

#include "base/fail.h"
#include "world/schedule/callbacks.h"

namespace tickwork {
namespace {

template <class T, class Handle>
Type HandleType(Kind kind, std::string name) {
    Type type = detail::NativeType<T>(kind, std::move(name));
    type.native.read = [](const void* object) { return Value(static_cast<const T*>(object)->handle()); };
    type.native.write = [](void* object, const Value& from) { *static_cast<T*>(object) = T(from.As<Handle>()); };
    return type;
}

Method Shifted(Method method, std::size_t offset) {
    if (offset == 0) return method;
    method.invoke = [invoke = std::move(method.invoke), offset](void* object, const void* context,
                                                                const void* const* arguments, void* result) {
        invoke(static_cast<char*>(object) + offset, context, arguments, result);
    };
    return method;
}

}  // namespace

Registry::Registry() {
    Add(detail::KeyOf<Entity>(), HandleType<Entity, detail::EntityHandle>(Kind::Entity, "Entity"));
    Add(detail::KeyOf<Timer>(), HandleType<Timer, detail::TimerHandle>(Kind::Timer, "Timer"));

    Enum<Msg::Id>("Msg", {{"ChunkStarted", Msg::ChunkStarted},
                          {"ChunkProgress", Msg::ChunkProgress},
                          {"ChunkComplete", Msg::ChunkComplete},
                          {"ChunkCancelled", Msg::ChunkCancelled},
                          {"AnimationOver", Msg::AnimationOver},
                          {"TurningDone", Msg::TurningDone},
                          {"Stuck", Msg::Stuck},
                          {"EndOfPath", Msg::EndOfPath},
                          {"SoundHeard", Msg::SoundHeard},
                          {"TargetSeen", Msg::TargetSeen},
                          {"TargetLost", Msg::TargetLost},
                          {"Game", Msg::Game}});
#define TICKWORK_NAMED_BIT(name, types, parameters) {#name, EntityEvent::name},
    Enum<EntityEvent>("EntityEvent", {TICKWORK_EVENT_CALLBACKS(TICKWORK_NAMED_BIT){"All", EntityEvent::All}});
#undef TICKWORK_NAMED_BIT

    // clang-format off
    Struct<Message>("Message")
        .Field("id", &Message::id).Description("What it means. A game's own ids start at Msg::Game")
        .Field("value", &Message::value).Description("A whole number that goes with it")
        .Field("sender", &Message::sender).Description("Who sent it, if anyone")
        .Field("amount", &Message::amount).Description("A fraction that goes with it")
        .Field("position", &Message::position).Description("A place that goes with it")
        .Field("text", &Message::text).Description("A text that goes with it");
    Struct<LineCrossing>("LineCrossing")
        .Field("entity", &LineCrossing::entity).Description("The tracked entity")
        .Field("line", &LineCrossing::line).Description("The line's entity")
        .Field("number", &LineCrossing::number).Description("The line's number")
        .Field("forward", &LineCrossing::forward).Description("Whether it went along the line's +Z")
        .Field("time", &LineCrossing::time).Description("Seconds of tick time, interpolated inside the tick");
    Struct<Contact>("Contact")
        .Field("other", &Contact::other).Description("The entity that was touched")
        .Field("position", &Contact::position).Description("Where they touched, in the world")
        .Field("normal", &Contact::normal).Description("From the other entity to this one")
        .Field("speed", &Contact::speed).Description("Metres per second at which they were closing along the normal");
    Enum<TouchEnd>("TouchEnd",
                   {{"Left", TouchEnd::Left}, {"Destroyed", TouchEnd::Destroyed}, {"Disabled", TouchEnd::Disabled}});

    // What editor hooks take and give.
    Of<std::vector<std::string>>();
    Struct<Bounds>("Bounds").Description("A box along the axes")
        .Field("min", &Bounds::min).Description("The lowest corner")
        .Field("max", &Bounds::max).Description("The highest corner");
    Struct<Anchor>("Anchor").Description("A place where the editor joins an entity to another")
        .Field("position", &Anchor::position).Description("In the entity's space")
        .Field("rotation", &Anchor::rotation).Description("Its +Z points outwards")
        .Field("kind", &Anchor::kind).Description("Only anchors of one kind meet");
    Struct<AnchorSnap>("AnchorSnap").Description("Two anchors that meet, as one of their entities sees it")
        .Field("own", &AnchorSnap::own).Description("This entity's anchor")
        .Field("own_index", &AnchorSnap::own_index).Description("Its index in the component that gave it")
        .Field("other", &AnchorSnap::other).Description("The other entity's anchor, in that entity's space")
        .Field("other_index", &AnchorSnap::other_index).Description("Its index in the component that gave it")
        .Field("other_entity", &AnchorSnap::other_entity).Description("The entity at the other end")
        .Field("received", &AnchorSnap::received).Description("Whether this entity stays and the other comes to it");
    // clang-format on
}

detail::ComponentType& Registry::AddComponentType(detail::TypeKey key, detail::ComponentType type) {
    auto owned = std::make_shared<detail::ComponentType>(std::move(type));
    owned->is_component = true;
    owned->key = key;
    owned->id = static_cast<detail::ClassId>(component_types_.size());
    if (key != nullptr) {
        Index(key, *owned);
        component_types_by_key_.emplace(key, owned.get());
    }
    return *component_types_.emplace_back(std::move(owned));
}

const detail::ComponentType* Registry::FindComponentType(detail::TypeKey key) const {
    const auto found = component_types_by_key_.find(key);
    return found == component_types_by_key_.end() ? nullptr : found->second;
}

void detail::FailUncallable(const ComponentType& type, std::string_view callback) {
    Fail("{}::{} would never be called: a callback must be public, and take the parameters that the manual lists",
         type.name, callback);
}

void detail::FailNarrowed(const ComponentType& type, std::string_view callback) {
    const auto* info = std::ranges::find(kCallbacks, callback, &CallbackInfo::name);
    Fail("{}::{} has a parameter that cannot hold what it is given; it takes ({})", type.name, callback,
         info != kCallbacks.end() ? info->parameters
                                  : std::ranges::find(kEditorHooks, callback, &EditorHookInfo::name)->parameters);
}

void detail::RefuseMisnamed(const ComponentType& type, std::string_view member, std::string_view callback,
                            bool has_callback) {
    if (!has_callback) Fail("{}::{} would never be called; the callback is {}", type.name, member, callback);
}

void detail::Inherit(ComponentType& type, const Type& base, std::size_t offset) {
    for (Field field : base.fields) {
        field.offset += offset;
        AddField(type, std::move(field));
    }
    for (const Method& method : base.methods) type.methods.push_back(Shifted(method, offset));
    for (Property property : base.properties) {
        property.getter = Shifted(std::move(property.getter), offset);
        if (property.setter) property.setter = Shifted(std::move(*property.setter), offset);
        type.properties.push_back(std::move(property));
    }
    if (!base.is_component) return;

    const auto& parent = static_cast<const ComponentType&>(base);
    type.ancestors.push_back({parent.id, offset});
    for (const Ancestor& ancestor : parent.ancestors) type.ancestors.push_back({ancestor.id, ancestor.offset + offset});
    for (Injection injection : parent.injections) {
        injection.offset += offset;
        type.injections.push_back(std::move(injection));
    }
    if (type.on_reached == nullptr) type.on_reached = parent.on_reached;
    type.attributes.runs_while_paused |= parent.attributes.runs_while_paused;
    if (parent.check && !type.check) {
        type.check = [check = parent.check, offset](const void* object, Checker& checker) {
            check(static_cast<const char*>(object) + offset, checker);
        };
    }
}

}  // namespace tickwork
