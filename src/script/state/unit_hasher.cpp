#include "script/state/unit_hasher.h"

#include "base/hash.h"
#include "script/bind/handles.h"
#include "script/bind/held.h"
#include "script/state/exporter.h"
#include "script/state/frozen.h"
#include "script/state/globals.h"

namespace tickwork::script {
namespace {

/// What follows a handle or an object in the bytes that are hashed.
enum class Form : std::uint8_t { Null, InPlace, Link, Component, Row };

template <class T>
T LoadFrom(const std::byte* bytes) {
    T value;
    std::memcpy(static_cast<void*>(&value), bytes, sizeof(T));
    return value;
}

}  // namespace

const UnitContents& UnitHasher::Hash(std::uint32_t unit, Offset object) {
    unit_ = unit;
    bytes_.Resize(0);
    contents_.functions = 0;
    contents_.has_function_field = false;
    contents_.has_tasks = false;
    contents_.links.clear();
    contents_.entities.clear();
    contents_.components.clear();
    contents_.is_large = object != 0 && IsLarge(object);
    if (object != 0) {
        Add(PlanOf(heap_.TypeOf(object)).name);
        AddObject(object);
    }
    contents_.hash = tickwork::Hash({bytes_.begin(), bytes_.size()});
    return contents_;
}

bool UnitHasher::IsLarge(Offset object) const {
    constexpr std::uint32_t kMostItemsInPlace = 256;
    const DataType& type = heap_.TypeOf(object);
    if (type.kind == TypeKind::Dictionary) return Dictionary(vm_.machine(), object).size() > kMostItemsInPlace;
    return type.kind == TypeKind::Array && heap_.Load<std::uint32_t>(object + kArrayLength) > kMostItemsInPlace;
}

const UnitHasher::Plan& UnitHasher::PlanOf(const DataType& type) {
    if (type.id >= plans_.size()) plans_.resize(type.id + 1);
    if (plans_[type.id]) return *plans_[type.id];

    auto plan = std::make_unique<Plan>(Plan{.name = tickwork::Hash(SavedName(type))});
    AddSteps(type, 0, plan->value);
    const bool is_globals = &type == vm_.program().core.globals;
    for (const Member& member : type.kind == TypeKind::Class ? std::span(type.members) : std::span<const Member>()) {
        if (member.visibility == Visibility::Hidden && type.described == nullptr) continue;
        if (is_globals && IsConstant(vm_, member)) continue;
        if (member.is_injected || (is_globals && member.type->is_object())) {
            // Each global's object is a unit, since one global changes more often than another.
            plan->members.push_back({member.type->target().kind == TypeKind::Proxy ? Op::Proxy : Op::Handle,
                                     member.is_injected, member.offset});
        } else {
            AddSteps(*member.type, member.offset, plan->members);
        }
    }
    return *(plans_[type.id] = std::move(plan));
}

void UnitHasher::AddSteps(const DataType& type, std::uint32_t offset, Steps& steps) const {
    const TypeKind kind = type.target().kind;
    const auto add = [&](Op op) { steps.push_back({op, false, offset, type.size}); };
    if (IsOpaque(type)) return;
    if (&type == vm_.types().entity) return add(Op::Entity);
    if (kind == TypeKind::Float) return add(type.size == sizeof(float) ? Op::Float : Op::Double);
    if (kind == TypeKind::String) return add(Op::String);
    if (kind == TypeKind::Variant) return add(Op::Variant);
    if (kind == TypeKind::Proxy) return add(Op::Proxy);
    if (kind == TypeKind::Funcdef) return add(Op::Function);
    if (type.target().is_object()) return add(type.is_object() ? Op::Owned : Op::Handle);
    if (kind == TypeKind::Struct) {
        for (const Member& member : type.members) AddSteps(*member.type, offset + member.offset, steps);
    } else if (!steps.empty() && steps.back().op == Op::Bytes && steps.back().offset + steps.back().size == offset) {
        steps.back().size += type.size;
    } else {
        add(Op::Bytes);
    }
}

void UnitHasher::Run(const Steps& steps, const std::byte* bytes, bool skips_injected) {
    for (const Step& step : steps) {
        if (step.is_injected && skips_injected) continue;
        const std::byte* at = bytes + step.offset;
        switch (step.op) {
            case Op::Bytes:
                AddBytes(at, step.size);
                break;
            case Op::Float:
                Add(Canonical(LoadFrom<float>(at)));
                break;
            case Op::Double:
                Add(Canonical(LoadFrom<double>(at)));
                break;
            case Op::String:
                AddText(LoadFrom<String>(at));
                break;
            case Op::Entity:
                AddEntity(vm_.EntityOf(LoadFrom<Slot>(at)));
                break;
            case Op::Proxy:
                AddComponent({vm_.EntityOf(LoadFrom<Slot>(at)), LoadFrom<std::uint32_t>(at + sizeof(Slot))});
                break;
            case Op::Variant:
                AddVariant(LoadFrom<Variant>(at));
                break;
            case Op::Owned:
                AddOwned(LoadFrom<Offset>(at));
                break;
            case Op::Handle:
                AddHandle(LoadFrom<Offset>(at));
                break;
            case Op::Function:
                contents_.has_function_field = true;
                AddFunction(LoadFrom<Offset>(at));
                break;
        }
    }
}

void UnitHasher::AddObject(Offset object) {
    const DataType& type = heap_.TypeOf(object);
    map_.Claim(unit_, object, type.object_size);
    if (type.kind == TypeKind::Array) return AddItems(object);
    if (type.kind == TypeKind::Dictionary) return AddEntries(object);
    const bool is_component = type.is_managed && heap_.Load<Slot>(object + kOwnerEntity) != 0;
    Run(PlanOf(type).members, heap_.Read(object), is_component);
    if (is_component) AddHeld(object);
}

void UnitHasher::AddItems(Offset array) {
    const DataType& element = *heap_.TypeOf(array).element;
    const auto length = heap_.Load<std::uint32_t>(array + kArrayLength);
    const auto buffer = heap_.Load<Offset>(array + kArrayBuffer);
    Add(length);
    if (length == 0) return;
    const std::size_t size = std::size_t{length} * element.size;
    map_.Claim(unit_, buffer, kBufferItems + size);
    const std::byte* items = heap_.Read(buffer + kBufferItems);
    const Steps& steps = PlanOf(element).value;
    if (steps.size() == 1 && steps[0].op == Op::Bytes && steps[0].size == element.size) return AddBytes(items, size);
    // Items that nest could be deeper than any stack, so they are units.
    const bool nests = vm_.bindings().Nests(element);
    for (std::size_t at = 0; at < size; at += element.size)
        nests ? AddHandle(LoadFrom<Offset>(items + at)) : Run(steps, items + at);
}

void UnitHasher::AddEntries(Offset dictionary) {
    const Dictionary entries(vm_.machine(), dictionary);
    if (entries.buffer() != 0) map_.Claim(unit_, entries.buffer(), heap_.BytesOf(entries.buffer()));
    Add(entries.size());
    for (const auto& [key, value] : entries.Entries()) {
        AddText(key);
        AddVariant(value);
    }
}

void UnitHasher::AddOwned(Offset object) {
    if (object == 0) return Add(Form::Null);
    const bool is_unit = map_.IsShared(object) || IsLarge(object);
    Add(is_unit ? Form::Link : Form::InPlace);
    is_unit ? contents_.links.push_back({object, false}) : AddObject(object);
}

void UnitHasher::AddHandle(Offset object) {
    if (object == 0) return Add(Form::Null);
    if (const DataType& type = heap_.TypeOf(object); type.is_data) {
        Add(Form::Row);
        Add(PlanOf(type).name);
        return AddText(heap_.Load<String>(object + kRowId));
    }
    const Component owner = heap_.TypeOf(object).is_managed ? OwnerOf(vm_, object) : Component();
    if (owner == Component()) {
        Add(Form::Link);
        contents_.links.push_back({object, true});
    } else {
        Add(Form::Component);
        AddComponent(owner);
        contents_.components.push_back(object);
    }
}

void UnitHasher::AddComponent(const Component& component) {
    AddEntity(Entity(component.owner_handle()));
    if (component != Component()) Add(detail::HashOfKey(vm_.runtime(), component.key_symbol()));
}

void UnitHasher::AddEntity(Entity entity) {
    Add(entity != Entity());
    if (entity != Entity()) contents_.entities.push_back(entity.handle());
}

/// A function's value never changes, so it counts as a part of whatever holds it.
void UnitHasher::AddFunction(Offset value) {
    if (value == 0) return Add(Form::Null);
    const std::uint32_t start = bytes_.size();
    const Function& function = vm_.program().functions[heap_.Load<std::uint32_t>(value + kFunctionId)];
    Add(Form::InPlace);
    Add(NameOf(function));
    if (function.has_receiver()) {
        const auto receiver = heap_.Load<std::array<Slot, 2>>(value + kFunctionReceiver);
        if (function.owner->is_object()) AddHandle(FromSlot<Offset>(receiver[0]));
        if (function.owner->kind == TypeKind::Proxy) AddComponent(ComponentOfProxy(vm_, receiver.data()));
    }
    contents_.functions = tickwork::Hash({bytes_.begin() + start, bytes_.size() - start}, contents_.functions);
}

void UnitHasher::AddHeld(Offset component) {
    if (heap_.Load<Offset>(component + kHeld) == 0) return;
    ForEachHeld(heap_, component, [this](Offset node, std::uint64_t serial, Offset object) {
        map_.Claim(unit_, node, heap_.BytesOf(node));
        Add(serial);
        contents_.functions += serial;
        heap_.TypeOf(object).frame_at != nullptr ? AddFrames(object) : AddFunction(object);
    });
}

void UnitHasher::AddFrames(Offset outermost) {
    const std::uint32_t start = bytes_.size();
    for (Offset frame = outermost; frame != 0; frame = heap_.Load<Offset>(frame + kFrameCallee)) {
        const ResumePoint& point = *heap_.TypeOf(frame).frame_at;
        Add(NameOf(*point.function));
        Add(point.ordinal);
        AddObject(frame);
    }
    contents_.has_tasks = true;
    contents_.functions = tickwork::Hash({bytes_.begin() + start, bytes_.size() - start}, contents_.functions);
}

std::uint64_t UnitHasher::NameOf(const Function& function) {
    const auto [name, is_new] = function_names_.try_emplace(function.id);
    if (is_new) name->second = tickwork::Hash(SavedName(function));
    return name->second;
}

void UnitHasher::AddVariant(Variant variant) {
    const DataType& type = vm_.program().types[variant.type];
    if (type.kind == TypeKind::Void || type.kind == TypeKind::Null) return Add(std::uint64_t{0});
    const Plan& plan = PlanOf(type);
    Add(plan.name);
    if (type.is_boxed()) return Run(plan.value, heap_.Read(variant.ref + kBufferItems));
    if (IsFrozen(vm_.types(), type)) return AddItems(variant.ref);
    if (type.is_object() && type.kind != TypeKind::Funcdef) return AddHandle(variant.ref);

    std::array<std::byte, 2 * sizeof(Slot)> value{};
    for (const Part& part : type.parts) {
        const Slot scalar = part.storage == Storage::Ref ? variant.ref : variant.bits;
        std::memcpy(&value.at(part.offset), &scalar, SizeOf(part.storage));
    }
    Run(plan.value, value.data());
}

void UnitHasher::AddText(String text) {
    Add(text.length);
    AddBytes(heap_.TextOf(text).data(), text.length);  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

void UnitHasher::AddBytes(const void* bytes, std::size_t size) {
    // Much is hashed as it comes, so that the bytes that wait stay few.
    constexpr std::size_t kMostBytesCopied = 1024;
    std::uint64_t digest = 0;
    if (size > kMostBytesCopied) {
        digest = tickwork::Hash({static_cast<const char*>(bytes), size});
        bytes = &digest;
        size = sizeof(digest);
    }
    const std::uint32_t end = bytes_.size();
    bytes_.Resize(end + static_cast<std::uint32_t>(size));
    if (size > 0) std::memcpy(bytes_.begin() + end, bytes, size);
}

}  // namespace tickwork::script
