#include "script/state/importer.h"

#include <algorithm>

#include "base/fail.h"
#include "script/bind/codecs.h"
#include "script/bind/handles.h"
#include "script/bind/scalars.h"
#include "script/state/frozen.h"

namespace tickwork::script {
namespace {

using detail::ObjectLink;

class StrictImporter final : public Importer {
public:
    using Importer::Importer;

private:
    void Report(const std::string& reason) override { throw Error(reason); }
};

bool IsComponentReference(const Value& value) {
    const auto* map = value.If<Value::Map>();
    if (map == nullptr) return false;
    if (map->size() == 1) return map->front().first == "service";
    return map->size() == 2 && value.Find("key") != nullptr && value.Find("entity") != nullptr;
}

/// Whether a handle to `target` would take the value for a row of data.
bool IsRowReference(const DataType& target, const Value& value) {
    if (value.If<Value::Map>() != nullptr) return value.Find(kDataKey) != nullptr;
    return target.is_data && !target.is_built_in() && value.If<std::string>() != nullptr;
}

/// Whether it is a struct of C++, and not one of those that a Value holds whole.
bool IsDescribedStruct(const DataType& type) {
    return type.described != nullptr && type.described->kind == Kind::Struct && type.kind <= TypeKind::Class;
}

bool IsLeaf(const DataType& type) { return type.kind <= TypeKind::Struct && !IsDescribedStruct(type); }

/// Whether zeros are not yet a blank value of it.
bool NeedsMaking(const DataType& type) {
    return type.is_object() ? IsConcrete(type) : type.kind == TypeKind::Struct && type.special.make != nullptr;
}

}  // namespace

bool Importer::Store(const DataType& type, Offset at, const Value& value, bool blank) {
    if (IsLeaf(type)) return StoreLeaf(type, at, value);
    if (type.kind == TypeKind::Handle) return StoreHandle(type, at, value);
    if (type.kind == TypeKind::Struct) return StoreContents(type, at, value, false);
    if (type.kind != TypeKind::Variant) return StoreOwned(type, at, value, blank);
    heap_.Store(at, Variant());
    return MakeVariant(value, [this, at](Variant variant) { heap_.Store(at, variant); });
}

bool Importer::StoreNew(const DataType& type, const Value& value, Slot* result) {
    const Offset at = MakeTemporary(type);
    const bool fitted = Store(type, at, value, MakesBlanks());
    heap_.LoadValue(type, at, result);
    return fitted;
}

bool Importer::StoreLeaf(const DataType& type, Offset at, const Value& value) {
    const bool is_enum = type.kind == TypeKind::Enum;
    if (const auto* name = value.If<std::string>(); name != nullptr && is_enum) {
        const auto named = std::ranges::find(type.enumerators, *name, &Enumerator::name);
        if (named == type.enumerators.end()) return Drop(fmt::format("'{}' is not a {}", *name, type.name));
        heap_.Store(at, static_cast<std::int32_t>(named->value));
        return true;
    }
    const DataType& stored = is_enum ? *vm_.program().core.int32 : type;
    if (stored.described == nullptr) return false;
    const std::optional<Value> fitted = Migrate(
        *stored.described, value, "", [this](const std::string& /*path*/, const std::string& reason) { Drop(reason); });
    if (!fitted) return false;
    Scalars scalars(stored);
    WriteLeaf(vm_, stored, *fitted, scalars.data());
    heap_.StoreValue(stored, at, scalars.data());
    return true;
}

/// An object that is held without a handle.
bool Importer::StoreOwned(const DataType& type, Offset at, const Value& value, bool blank) {
    if (!IsConcrete(type) || value.is_null()) return false;
    if (value.If<ObjectLink>() != nullptr) return StoreReference(type, at, value);
    if (heap_.Load<Offset>(at) == 0) MakeAt(type, at);
    return StoreContents(type, heap_.Load<Offset>(at), value, blank);
}

bool Importer::StoreContents(const DataType& type, Offset object, const Value& value, bool blank) {
    const Machine::Nesting nesting(vm_.machine());
    const auto* list = value.If<Value::List>();
    const auto* map = value.If<Value::Map>();
    if (type.kind == TypeKind::Array ? list == nullptr : map == nullptr)
        return Drop("the value is no " + type.Spelling());
    if (type.kind == TypeKind::Array) return StoreArray(object, *list);
    if (type.kind == TypeKind::Dictionary) return StoreDictionary(object, *map);
    return IsDescribedStruct(type) ? StoreFields(type, object, *map, false) : StoreObject(object, *map, blank);
}

bool Importer::StoreObject(Offset object, const Value::Map& fields, bool blank) {
    return StoreFields(heap_.TypeOf(object), object, fields, blank);
}

bool Importer::StoreFields(const DataType& type, Offset base, const Value::Map& fields, bool blank) {
    for (const auto& [name, value] : fields) {
        if (const Member* member = FindSavedMember(type, name)) {
            StoreMember(*member, base, value, blank);
        } else if (!name.starts_with('$')) {
            Drop(fmt::format("{} has no field '{}'", type.name, name));
        }
    }
    return true;
}

bool Importer::StoreMember(const Member& member, Offset owner, const Value& value, bool blank) {
    if (!IsFrozen(member)) return Store(*member.type, owner + member.offset, value, blank);
    heap_.Store(owner + member.offset, Freeze(vm_, value));
    return true;
}

bool Importer::StoreArray(Offset object, const Value::List& items) {
    Array array(vm_.machine(), object);
    const DataType& element = array.element();
    array.Remove(0, array.size());
    if (!NeedsMaking(element)) {
        array.InsertBlank(0, items.size());
        for (std::uint32_t i = 0; i < items.size(); ++i) Store(element, array.At(i), items[i], MakesBlanks());
        return true;
    }
    // A constructor can reach the array, so each item is whole before it goes in.
    std::vector<Offset> made;
    for (const Value& item : items) {
        made.push_back(MakeTemporary(element));
        if (!MakesBlanks()) Store(element, made.back(), item);
    }
    array.Remove(0, array.size());
    array.InsertBlank(0, items.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        heap_.StoreValue(element, array.At(i), Scalars(heap_, element, made[i]).data());
        if (MakesBlanks()) Store(element, array.At(i), items[i], true);
    }
    return true;
}

bool Importer::StoreDictionary(Offset object, const Value::Map& entries) {
    Dictionary dictionary(vm_.machine(), object);
    dictionary.Clear();
    for (const auto& [name, entry] : entries) {
        if (dictionary.Find(name)) Fail("a dictionary has the key '{}' twice", name);
        const String key = NewString(vm_.machine(), name);
        MakeVariant(entry, [this, object, key](Variant value) { Dictionary(vm_.machine(), object).Set(key, value); });
    }
    return true;
}

bool Importer::StoreHandle(const DataType& type, Offset at, const Value& value) {
    const DataType& target = *type.element;
    if (value.If<ObjectLink>() != nullptr || (CanBeManaged(target) && IsComponentReference(value)))
        return StoreReference(type, at, value);
    std::array<Slot, 2> handle{};
    if (IsRowReference(target, value)) {
        if (!ResolveRow(target, value, handle.data())) return false;
    } else if (!value.is_null()) {
        if (!IsConcrete(target) || target.is_managed) return Drop("the value is no " + type.Spelling());
        if (!StoreNew(target, value, handle.data())) return false;
    }
    heap_.StoreValue(type, at, handle.data());
    return true;
}

/// `type` is a handle, or an object that is held without one and so must be of exactly that type.
bool Importer::StoreReference(const DataType& type, Offset at, const Value& reference) {
    return WhenLinked([this, &type, at, &reference] {
        std::array<Slot, 2> handle{};
        if (!Resolve(type.target(), reference, handle.data())) return false;
        if (type.is_object() && &heap_.TypeOf(FromSlot<Offset>(handle[0])) != &type)
            return Drop("the value is no " + type.Spelling());
        heap_.StoreValue(type, at, handle.data());
        return true;
    });
}

bool Importer::MakeVariant(const Value& value, std::function<void(Variant)> take) {
    Machine& machine = vm_.machine();
    if (const auto* link = value.If<ObjectLink>()) {
        return WhenLinked([this, link = *link, take = std::move(take)] {
            const Referent& linked = Linked(link);
            take(linked.type == nullptr ? Variant() : Box(vm_.machine(), *linked.type->handle, linked.scalars.data()));
            return true;
        });
    }
    const Value* tag = value.If<Value::Map>() != nullptr ? value.Find(kTypeKey) : nullptr;
    const DataType* type = tag != nullptr ? FindType(tag->As<std::string>()) : NaturalType(vm_, value);
    if (type == nullptr) {
        if (tag == nullptr) take(Variant());
        return tag == nullptr;
    }
    if (tag == nullptr && IsLeaf(*type)) {
        Scalars leaf(*type);
        WriteLeaf(vm_, *type, value, leaf.data());
        take(Box(machine, *type, leaf.data()));
        return true;
    }
    if (!IsConcrete(*type)) return Drop(fmt::format("there can be no {} here", type->Spelling()));
    const Offset at = MakeTemporary(*type);
    if (!Store(*type, at, tag != nullptr ? value["value"] : value, MakesBlanks())) return false;
    return WhenLinked([this, type, at, take = std::move(take)] {
        take(Box(vm_.machine(), *type, Scalars(heap_, *type, at).data()));
        return true;
    });
}

const Referent& Importer::Linked(ObjectLink link) const {
    if (link.index < 0 || link.index >= std::ssize(vm_.loaded)) Fail("there is no script object {}", link.index);
    return vm_.loaded[static_cast<std::size_t>(link.index)];
}

bool Importer::Resolve(const DataType& target, const Value& reference, Slot* handle) {
    if (IsRowReference(target, reference)) return ResolveRow(target, reference, handle);
    const auto* link = reference.If<ObjectLink>();
    if (link == nullptr) return ResolveComponent(target, reference, handle);
    const Referent& linked = Linked(*link);
    if (linked.type == nullptr) return Drop("what it pointed at was dropped");
    if (!Accepts(vm_, target, linked))
        return Drop(fmt::format("a {} is no {}", linked.type->Spelling(), target.Spelling()));
    std::copy_n(linked.scalars.begin(), target.parts.size(), handle);
    return true;
}

std::optional<Self> Importer::FindComponent(const Value& reference) const {
    const Value* service = reference.Find("service");
    if (service == nullptr) return detail::Locate(Component::FromValue(reference));
    const detail::ComponentType* type = vm_.world().project().data().FindType(service->As<std::string>());
    if (type == nullptr || type->role != detail::Role::WorldService) return std::nullopt;
    return detail::FindService(vm_.runtime(), *type);
}

bool Importer::ResolveComponent(const DataType& target, const Value& reference, Slot* handle) {
    if (const std::optional<Self> self = FindComponent(reference)) {
        return PointAt(vm_, target, *self, handle) ||
               Drop(fmt::format("a {} is no {}", detail::TypeOf(*self).name, target.Spelling()));
    }
    if (const Value* service = reference.Find("service"))
        return Drop(fmt::format("there is no service {}", service->As<std::string>()));
    // A handle to what is gone is dead, not null.
    const Component gone = Component::FromValue(reference);
    std::fill_n(handle, target.parts.size(), 0);
    if (target.kind == TypeKind::Proxy) WriteProxy(gone, handle);
    if (gone != Component() && IsConcrete(target)) MakeBlank(vm_, target, handle);
    return true;
}

bool Importer::ResolveRow(const DataType& target, const Value& reference, Slot* handle) {
    const bool is_bare = reference.If<std::string>() != nullptr;
    const auto& id = (is_bare ? reference : reference["id"]).As<std::string>();
    *handle = 0;
    if (id.empty()) return true;
    const DataType* type = is_bare ? &target : FindType(reference[kDataKey].As<std::string>());
    if (type == nullptr) return false;
    if (!type->is_data || type->is_built_in()) return Drop(fmt::format("{} is no data class", type->Spelling()));
    const detail::DataTable& table = TableOf(vm_, *type);
    const detail::TableRow* row = table.Find(id);
    if (row == nullptr) return Drop(table.Missing(id));
    const Offset object = vm_.rows.ObjectOf(*row);
    if (!heap_.TypeOf(object).IsA(target))
        return Drop(fmt::format("a {} is no {}", type->Spelling(), target.Spelling()));
    *handle = object;
    return true;
}

const DataType* Importer::FindType(const std::string& name) {
    constexpr std::size_t kLongestShown = 1000;
    const DataType* type = vm_.bindings().saved_names().FindType(name);
    if (type == nullptr) Drop("there is no type " + WithoutGamePrefix(name.substr(0, kLongestShown)));
    return type;
}

void Importer::MakeAt(const DataType& type, Offset at) {
    Scalars value(type);
    MakesBlanks() ? MakeBlank(vm_, type, value.data()) : MakeValue(vm_.machine(), type, value.data());
    heap_.StoreValue(type, at, value.data());
}

Offset Importer::MakeTemporary(const DataType& type) {
    const Offset at = heap_.NewBuffer(type, 1) + kBufferItems;
    if (NeedsMaking(type)) MakeAt(type, at);
    return at;
}

bool Importer::Drop(const std::string& reason) {
    dropped_any_ = true;
    Report(reason);
    return false;
}

void MakeBlank(Vm& vm, const DataType& type, Slot* value) {
    if (type.kind != TypeKind::Class || type.described != nullptr) return MakeValue(vm.machine(), type, value);
    const Offset object = NewBlank(vm.machine(), type);
    for (const Member& member : type.members) {
        if (!NeedsMaking(*member.type)) continue;
        Scalars part(*member.type);
        MakeBlank(vm, *member.type, part.data());
        vm.heap().StoreValue(*member.type, object + member.offset, part.data());
    }
    *value = object;
}

const DataType* NaturalType(const Vm& vm, const Value& value) {
    const CoreTypes& core = vm.program().core;
    const WorldTypes& types = vm.types();
    if (value.If<bool>() != nullptr) return core.boolean;
    if (value.If<std::int64_t>() != nullptr) return core.int64;
    if (value.If<std::uint64_t>() != nullptr) return core.uint64;
    if (value.If<float>() != nullptr || value.If<double>() != nullptr) return core.float64;
    if (value.If<std::string>() != nullptr) return core.string;
    if (value.If<vec3>() != nullptr) return types.vec3;
    if (value.If<quat>() != nullptr) return types.quat;
    if (value.If<detail::EntityHandle>() != nullptr) return types.entity;
    if (value.If<detail::TimerHandle>() != nullptr) return types.timer;
    if (value.If<Value::List>() != nullptr) return types.variants;
    return value.If<Value::Map>() != nullptr ? core.dictionary : nullptr;
}

void WriteLeaf(Vm& vm, const DataType& type, const Value& value, Slot* result) {
    Machine& machine = vm.machine();
    if (type.kind == TypeKind::Bool) {
        *result = ToSlot(value.As<bool>());
    } else if (type.kind == TypeKind::Integer) {
        *result = type.is_signed ? ToSlot(value.As<std::int64_t>()) : value.As<std::uint64_t>();
    } else if (type.kind == TypeKind::Float) {
        *result = type.size == sizeof(float) ? ToSlot(value.As<float>()) : ToSlot(value.AsNumber());
    } else if (type.kind == TypeKind::String) {
        Codec<std::string>::Write(machine, result, value.As<std::string>());
    } else if (&type == vm.types().vec3) {
        Codec<vec3>::Write(machine, result, value.As<vec3>());
    } else if (&type == vm.types().quat) {
        Codec<quat>::Write(machine, result, value.As<quat>());
    } else if (type.is_tuple) {
        const DataType& part = *type.members.front().type;
        for (const Value& item : value.As<Value::List>())
            WriteLeaf(vm, part, item, std::exchange(result, result + part.parts.size()));
    } else if (&type == vm.types().entity) {
        *result = Vm::BitsOf(value.As<detail::EntityHandle>());
    } else {
        *result = value.As<detail::TimerHandle>().serial;
    }
}

void Import(Vm& vm, const DataType& type, const Value& value, Slot* result) {
    StrictImporter(vm).StoreNew(type, value, result);
}

void ImportAt(Vm& vm, const DataType& type, Offset at, const Value& value) {
    StrictImporter(vm).Store(type, at, value);
}

bool TryImport(Vm& vm, const DataType& type, const Value& value, Slot* result) {
    Importer importer(vm);
    return importer.StoreNew(type, value, result) && !importer.dropped_any();
}

}  // namespace tickwork::script
