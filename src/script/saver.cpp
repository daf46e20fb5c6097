#include "script/saver.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "script/array.h"
#include "script/dictionary.h"
#include "script/vm_state.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork::script {

namespace {

/// Whether `const` leaves something that it holds free to change.
bool ReachesHandles(const Shape& shape) {
    if (shape.form == Form::Handle || shape.form == Form::Dictionary || shape.form == Form::Variant || shape.nests)
        return true;
    if (shape.form == Form::Array) return ReachesHandles(*shape.element);
    return std::ranges::any_of(shape.members, [](const Member& member) { return ReachesHandles(*member.shape); });
}

/// The same for a constant dictionary, which is most often a table of numbers and text.
bool ReachesHandles(const Shape& shape, const void* address) {
    if (shape.form != Form::Dictionary || address == nullptr) return ReachesHandles(shape);
    return std::ranges::any_of(static_cast<const Dictionary*>(address)->entries(), [](const auto& entry) {
        const Shape* held = entry.second.shape();
        return held != nullptr && (held->counted || held->form == Form::Handle);
    });
}

}  // namespace

std::vector<Global> GlobalsOf(Vm& vm) {
    std::vector<Global> globals;
    for (asUINT i = 0; i < vm.module().GetGlobalVarCount(); ++i) {
        const char* name = nullptr;
        const char* scope = nullptr;
        int id = 0;
        bool is_const = false;
        vm.module().GetGlobalVar(i, &name, &scope, &id, &is_const);
        const Shape& shape = vm.ShapeOf(id);
        void* address = vm.module().GetAddressOfGlobalVar(i);
        const bool is_constant = is_const && !ReachesHandles(shape, address);
        if (!is_constant || shape.counted) globals.push_back({Qualify(scope, name), &shape, address, is_constant});
    }
    std::ranges::sort(globals, {}, &Global::name);
    return globals;
}

std::string SavedName(const asIScriptFunction& function) {
    if (function.GetObjectType() != nullptr || *function.GetNamespace() == '\0') return function.GetName();
    return std::string(function.GetNamespace()) + "::" + function.GetName();
}

Value Saver::Finish(const StateScope& scope) {
    const std::vector<Global> globals = scope.whole_world ? GlobalsOf(vm_) : std::vector<Global>();
    Value::Map global_values;
    for (const Global& global : globals) {
        if (global.shape->counted) parts_.push_back({global.address, nullptr, nullptr, &global.name, 0});
        if (!global.is_constant) {
            global_values.emplace_back(global.name, Read(*global.shape, global.address));
        } else if (global.shape->form == Form::Object ||
                   (global.shape->form == Form::Array && global.shape->element->counted)) {
            Read(*global.shape, global.address);  // To note its parts.
        }
    }
    Value::Map state;
    state.emplace_back("globals", std::move(global_values));
    state.emplace_back("held", ReadHeld(scope));
    state.emplace_back("objects", ReadObjects());
    return state;
}

Value Saver::ReadHeld(const StateScope& scope) {
    std::set<std::uint32_t> slots;
    for (const Entity entity : scope.entities) slots.insert(entity.handle().slot);
    const auto is_in_scope = [&](std::uint64_t serial) {
        const Entity owner = detail::OwnerOfHeld(vm_.world().runtime(), serial).entity();
        return owner != Entity() && slots.contains(owner.handle().slot);
    };
    Value::List held;
    for (const auto& [serial, function] : vm_.state().held) {
        if (!scope.whole_world && !is_in_scope(serial)) continue;
        const Shape& shape = vm_.ShapeNamed(function->GetParamCount() == 0 ? "Callback@" : "Listener@");
        held.emplace_back(Value::List{serial, Follow(*shape.element, function)});
    }
    return held;
}

Value Saver::ReadObjects() {
    // A queue and not recursion, since handles can make a chain of any length.
    Value::List objects;
    while (objects.size() < linked_.size()) {
        const Shape& shape = *linked_[objects.size()].shape();
        void* object = linked_[objects.size()].address();
        if (shape.form == Form::Function) {
            objects.push_back(ReadFunction(shape, *static_cast<asIScriptFunction*>(object)));
            continue;
        }
        Value::Map entry{{"type", NameOf(shape)}};
        entry.emplace_back("value", Read(shape, object));
        objects.emplace_back(std::move(entry));
    }

    // Only now is it known which of those are parts of others. Last to first, because naming a part's owner may link
    // to the owner, which was noted earlier if it is a part too.
    for (const Part& part : std::views::reverse(parts_)) {
        const auto link = links_.find(part.object);
        if (link == links_.end()) continue;
        const std::size_t index = link->second;
        Value owner = part.owner_shape != nullptr ? Refer(*part.owner_shape, part.owner) : Value();
        objects.resize(linked_.size());
        objects[index] =
            Value::Map{{"inside", std::move(owner)}, {"at", part.name ? Value(*part.name) : Value(part.index)}};
    }
    return objects;
}

Value Saver::Follow(const Shape& actual, void* object) {
    // `world`, `physics` and their kin all point at the Vm.
    const void* identity = actual.form == Form::Other ? static_cast<const void*>(&actual) : object;
    const auto [link, added] = links_.try_emplace(identity, linked_.size());
    if (added) linked_.push_back(Variant::Sharing(actual, object));
    return detail::ObjectLink{static_cast<std::int64_t>(link->second)};
}

Value Saver::ReadFields(const Shape& shape, void* object, bool is_component) {
    Value::Map fields;
    fields.reserve(shape.members.size());
    if (!is_component && shape.declaration != nullptr && shape.declaration->attributes.version != 0) {
        fields.emplace_back(kVersionKey, shape.declaration->attributes.version);
    }
    for (const Member& member : shape.members) {
        if (is_component && member.injected) continue;
        void* address = member.In(object);
        if (member.shape->counted) parts_.push_back({address, &shape, object, &member.name, 0});
        fields.emplace_back(member.name, Read(*member.shape, address));
    }
    return fields;
}

Value Saver::ReadItem(const Shape& array, void* object, std::size_t index) {
    const Shape& element = *array.element;
    void* item = static_cast<Array*>(object)->At(index);
    if (element.nests) return Follow(element, item);
    if (element.counted) parts_.push_back({item, &array, object, nullptr, index});
    return Read(element, item);
}

Value Saver::ReadVariant(const Variant& variant) {
    const Shape* shape = variant.shape();
    if (shape == nullptr) return {};
    Value value = shape->counted ? Follow(*shape, variant.address()) : Read(*shape, variant.address());
    if (shape->form == Form::Native && shape->described->kind != Kind::Struct) return value;
    return Value::Map{{std::string(kTypeKey), NameOf(*shape)}, {"value", std::move(value)}};
}

Value Saver::ReadFunction(const Shape& shape, asIScriptFunction& function) {
    const bool is_delegate = function.GetFuncType() == asFUNC_DELEGATE;
    Value::Map entry{{"type", NameOf(shape)},
                     {"function", SavedName(is_delegate ? *function.GetDelegateFunction() : function)}};
    if (is_delegate) {
        void* object = function.GetDelegateObject();
        const Shape& owner = vm_.ShapeOf(function.GetDelegateObjectType()->GetTypeId()).Actual(object);
        entry.emplace_back("object", Refer(owner, object));
        entry.emplace_back("object_type", NameOf(owner));
    }
    return entry;
}

const std::string& Saver::NameOf(const Shape& shape) {
    const auto [name, added] = names_.try_emplace(&shape);
    if (added) name->second = shape.Name();
    return name->second;
}

}  // namespace tickwork::script
