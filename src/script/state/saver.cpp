#include "script/state/saver.h"

#include <ranges>
#include <set>

#include "script/bind/handles.h"
#include "script/bind/held.h"
#include "script/bind/scalars.h"
#include "script/bind/tasks.h"
#include "script/state/frozen.h"
#include "script/state/globals.h"
#include "script/state/importer.h"
#include "script/state/names_by_place.h"
#include "script/state/saved_waits.h"

namespace tickwork::script {

Value Saver::Finish(const StateScope& scope) {
    Value::Map state(1);
    state.front() = {"globals", scope.whole_world ? ReadGlobals() : Value(Value::Map())};
    ReadHeld(scope, state);
    if (scope.whole_world && vm().kept != 0) {
        Value::List kept;
        ForEachKept(vm(), [&](std::int64_t part, Variant handle) {
            const Referent referent{handle.ref != 0 ? &heap().TypeOf(handle.ref) : nullptr, {handle.ref}};
            kept.emplace_back(Value::List{part, referent.type != nullptr ? Follow(referent) : Value()});
        });
        state.emplace_back("kept", std::move(kept));
    }
    state.emplace_back("objects", ReadObjects());
    if (shared_) HandOverShared(PartId(scope.entities));
    return state;
}

Value Saver::ReadGlobals() {
    Value::Map values;
    for (auto& [name, global] : GlobalsByName(vm().program())) {
        const DataType& type = *global->type;
        if (!IsConstant(vm(), *global)) {
            values.emplace_back(std::move(name), ReadMember(kGlobals, *global));
        } else if (type.kind == TypeKind::Class || (type.kind == TypeKind::Array && type.element->is_object())) {
            ReadMember(kGlobals, *global);  // A handle to a part of it is saved, so its parts must be noted.
        } else if (type.is_object()) {
            owned_.push_back({heap().Load<Offset>(kGlobals + global->offset), kGlobals, global});
        }
    }
    return values;
}

void Saver::ReadHeld(const StateScope& scope, Value::Map& state) {
    std::set<std::uint32_t> slots;
    for (const Entity entity : scope.entities) slots.insert(entity.handle().slot);
    Value::List held;
    Value::List tasks;
    for (const detail::HeldHook& hook : detail::HeldHooks(vm().runtime())) {
        if (!scope.whole_world && !slots.contains(hook.owner.component().owner_handle().slot)) continue;
        const Offset object = FindHeld(heap(), ObjectIn(detail::ReadObject(hook.owner)), hook.serial);
        if (object == 0) continue;
        if (hook.kind == detail::HookKind::Task) {
            tasks.push_back(ReadTask(hook.serial, object));
        } else {
            held.emplace_back(Value::List{hook.serial, Follow({&vm().types().FunctionOf(hook.kind), {object}})});
        }
    }
    state.emplace_back("held", std::move(held));
    if (tasks.empty()) return;
    state.emplace_back("tasks", std::move(tasks));
    state.emplace_back("waits", std::move(waits_));
}

Value Saver::ReadTask(std::uint64_t serial, Offset outermost) {
    Value::List calls;
    for (const Offset frame : FramesFrom(heap(), outermost)) {
        const ResumePoint* point = heap().TypeOf(frame).frame_at;
        const auto [wait, is_new] = wait_indices_.try_emplace(point, waits_.size());
        if (is_new) waits_.push_back(SaveWait(vm().program(), *point));
        calls.emplace_back(Value::Map{{"wait", wait->second}, {"locals", ReadFields(frame, false)}});
    }
    return Value::Map{{"serial", serial}, {"calls", std::move(calls)}};
}

Value Saver::ReadObjects() {
    // A queue and not recursion, since handles can make a chain of any length.
    Value::List objects;
    while (objects.size() < linked_.size()) objects.push_back(ReadEntry(Referent(linked_[objects.size()])));

    // Only now is it known which of those are parts of others. Last to first, because naming a part's owner may link
    // to the owner, which was noted earlier if it is a part too.
    for (const Owned& part : std::views::reverse(owned_)) {
        const auto link = links_.find(part.object);
        if (link == links_.end()) continue;
        const std::size_t index = link->second;
        const bool is_global = part.owner == kGlobals;
        Value owner = is_global ? Value() : Refer({&heap().TypeOf(part.owner), {part.owner}});
        Value key = part.member == nullptr ? Value(std::uint64_t{part.index})
                                           : Value(is_global ? part.member->QualifiedName() : part.member->name);
        objects.resize(linked_.size());
        objects[index] = Value::Map{{"inside", std::move(owner)}, {"at", std::move(key)}};
    }
    return objects;
}

Value Saver::ReadEntry(const Referent& referent) {
    const DataType& type = *referent.type;
    if (type.kind == TypeKind::Funcdef) return ReadFunction(referent);
    if (type.is_object() && IsShared(referent.object())) {
        kept_.push_back({type.handle->id, referent.object()});
        return Value::Map{{"kept", kept_.size() - 1}};
    }
    Value::Map entry{{"type", NameOf(type)}};
    entry.emplace_back("value", type.is_object() ? Read(type, referent.scalars.data()) : Value());
    return entry;
}

Value Saver::ReadFunction(const Referent& referent) {
    const Function& function = vm().program().functions[heap().Load<std::uint32_t>(referent.object() + kFunctionId)];
    const bool is_by_place =
        function.is_anonymous() && !function.has_receiver() && detail::ReplaysVersion1(vm().runtime());
    Value::Map entry{{"type", NameOf(*referent.type)},
                     {"function", is_by_place ? NameByPlace(function) : SavedName(function)}};
    if (!function.has_receiver()) return entry;
    const auto scalars = heap().Load<std::array<Slot, 2>>(referent.object() + kFunctionReceiver);
    const Referent receiver = ReferentOf(vm(), *function.owner, scalars.data());
    entry.emplace_back("object", Refer(receiver));
    entry.emplace_back("object_type", NameOf(*receiver.type));
    return entry;
}

void Saver::HandOverShared(std::int64_t part) {
    const HostAccess access(vm());
    // A handle from outside can outlast a component, which must then not hold what its successor will.
    for (const auto& [at, type] : vacated_) {
        Slot blank = 0;
        MakeBlank(vm(), *type, &blank);
        heap().Store(at, FromSlot<Offset>(blank));
    }
    Keep(vm(), part, kept_);
}

Value Saver::Follow(const Referent& referent) {
    // A Singleton is in no heap, and its type tells it from the others.
    const std::uint64_t identity =
        referent.type->is_object() ? referent.object() : std::uint64_t{referent.type->id} << 32U;
    const auto [link, added] = links_.try_emplace(identity, linked_.size());
    if (added) linked_.push_back(referent);
    return detail::ObjectLink{static_cast<std::int64_t>(link->second)};
}

Value Saver::ReadFields(Offset object, bool is_component) {
    const DataType& type = heap().TypeOf(object);
    const bool is_described = type.described != nullptr;
    Value::Map fields;
    fields.reserve(type.members.size());
    if (!is_component && !is_described && type.attributes.version != 0)
        fields.emplace_back(kVersionKey, type.attributes.version);
    for (const Member& member : type.members) {
        if ((member.visibility == Visibility::Hidden && !is_described) || (is_component && member.is_injected))
            continue;
        fields.emplace_back(member.name, ReadMember(object, member));
    }
    return fields;
}

Value Saver::ReadMember(Offset owner, const Member& member) {
    const Offset at = owner + member.offset;
    if (IsFrozen(member)) return Export(vm(), heap().Load<Variant>(at));
    return member.type->is_object() ? ReadOwned(*member.type, at, {0, owner, &member}) : ReadAt(*member.type, at);
}

Value Saver::ReadItem(const Array& array, std::uint32_t index) {
    const DataType& element = array.element();
    const Offset at = array.At(index);
    if (!element.is_object()) return ReadAt(element, at);
    // Such items can nest deeper than any stack, so they join the queue.
    if (const auto item = heap().Load<Offset>(at); item != 0 && vm().bindings().Nests(element))
        return Follow({&element, {item}});
    return ReadOwned(element, at, {0, array.object(), nullptr, index});
}

Value Saver::ReadOwned(const DataType& type, Offset at, Owned owned) {
    owned.object = heap().Load<Offset>(at);
    if (owned.object == 0) return {};
    if (IsShared(owned.object)) {
        vacated_.emplace_back(at, &type);
        return Follow({&type, {owned.object}});
    }
    owned_.push_back(owned);
    return ReadAt(type, at);
}

Value Saver::ReadVariant(Variant variant) {
    const DataType& type = vm().program().types[variant.type];
    if (type.kind == TypeKind::Void || type.kind == TypeKind::Null) return {};
    Scalars scalars(type);
    Unbox(vm().machine(), variant, scalars.data());
    Value value = type.is_object() && variant.ref != 0 ? Follow({&type, {variant.ref}}) : Read(type, scalars.data());
    if (type.kind <= TypeKind::Struct && NaturalType(vm(), value) == &type) return value;
    return Value::Map{{std::string(kTypeKey), NameOf(type)}, {"value", std::move(value)}};
}

const std::string& Saver::NameOf(const DataType& type) {
    const auto [name, added] = names_.try_emplace(&type);
    if (added) name->second = SavedName(type);
    return name->second;
}

}  // namespace tickwork::script
