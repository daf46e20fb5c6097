// The items for scripts' values, and how each is found again for a data breakpoint.

#include <fmt/core.h>

#include "debug/items.h"
#include "script/bind/handles.h"

namespace tickwork::debug {
namespace {

using script::DataType;
using script::Member;
using script::Offset;
using script::TypeKind;
using script::Vm;

/// Reads one field, item or entry, or gives nothing while that does not exist. It is empty for what is not stored.
using DatumReader = std::function<std::optional<Datum>(Vm& vm)>;
/// Finds one object, or gives 0.
using ObjectFinder = std::function<Offset(Vm& vm)>;

/// A component is known by its entity and key, which survive a load. Any other object only has its offset, which is
/// the same whenever the run is repeated.
ObjectFinder FinderOfObject(Vm& vm, Offset object) {
    const DataType& type = vm.heap().TypeOf(object);
    const std::optional<Self> self = type.is_managed ? detail::Locate(script::OwnerOf(vm, object)) : std::nullopt;
    if (self) {
        return [find = FinderOf(*self)](Vm& other) {
            const std::optional<Self> found = find(other.world());
            return found ? script::ObjectIn(detail::ReadObject(*found)) : 0;
        };
    }
    return [object, &type](Vm& other) {
        const bool is_there = std::size_t{object} + type.object_size <= other.heap().bytes_in_use() &&
                              other.heap().Load<std::uint32_t>(object) == type.id && !other.heap().IsFree(object);
        return is_there ? object : 0;
    };
}

template <class Read>
DatumReader ReaderIn(ObjectFinder find, Read read) {
    return [find = std::move(find), read = std::move(read)](Vm& vm) -> std::optional<Datum> {
        const Offset object = find(vm);
        if (object == 0) return std::nullopt;
        return read(vm, object);
    };
}

Watchable WatchableOf(const DatumReader& read) {
    return {[read](World& world) -> std::optional<Value> {
                Vm& vm = *VmOf(world);
                const script::HostAccess free_of_charge(vm);
                const std::optional<Datum> datum = read(vm);
                return datum ? std::optional<Value>(Fingerprint(vm, *datum)) : std::nullopt;
            },
            [read](World& world) {
                Vm& vm = *VmOf(world);
                const script::HostAccess free_of_charge(vm);
                return Summary(vm, *read(vm));
            }};
}

Item StoredItem(Vm& vm, std::string name, const Datum& stored, const DatumReader& read);

Item StoredItem(Vm& vm, std::string name, const DatumReader& read) {
    return StoredItem(vm, std::move(name), read(vm).value(), read);
}

std::vector<Item> PartItems(Vm& vm, const Datum& whole, const DatumReader& read_whole) {
    std::vector<Item> items;
    for (const Member& member : whole.type->members) {
        if (member.visibility == script::Visibility::Hidden) continue;
        DatumReader read;
        if (read_whole) {
            read = [read_whole, &member](Vm& other) -> std::optional<Datum> {
                const std::optional<Datum> found = read_whole(other);
                return found && found->type == member.owner ? std::optional(MemberOf(*found, member)) : std::nullopt;
            };
        }
        items.push_back(StoredItem(vm, member.name, MemberOf(whole, member), read));
    }
    return items;
}

std::vector<Item> ArrayItems(Vm& vm, Offset object, Page page) {
    const ObjectFinder find = FinderOfObject(vm, object);
    return page.Of(script::Array(vm.machine(), object).size(), [&](std::size_t index) {
        return StoredItem(
            vm, fmt::format("[{}]", index), ReaderIn(find, [index](Vm& other, Offset found) {
                const script::Array array(other.machine(), found);
                if (index >= array.size()) return std::optional<Datum>();
                return std::optional(LoadDatum(other, array.element(), array.At(static_cast<std::uint32_t>(index))));
            }));
    });
}

std::vector<Item> EntryItems(Vm& vm, Offset object, Page page) {
    const ObjectFinder find = FinderOfObject(vm, object);
    const auto entries = script::Dictionary(vm.machine(), object).Entries();
    return page.Of(entries.size(), [&](std::size_t index) {
        const std::string key(vm.heap().TextOf(entries[index].key));
        return StoredItem(vm, key, ReaderIn(find, [key](Vm& other, Offset found) {
                              const std::optional<script::Variant> value =
                                  script::Dictionary(other.machine(), found).Find(key);
                              return value ? std::optional(DatumOf(other, *value)) : std::nullopt;
                          }));
    });
}

void AddObjectChildren(Item& item, Vm& vm, Offset object) {
    const DataType& type = vm.heap().TypeOf(object);
    if (type.kind == TypeKind::Array) {
        item.items = script::Array(vm.machine(), object).size();
        if (item.items > 0) item.children = [&vm, object](Page page) { return ArrayItems(vm, object, page); };
    } else if (type.kind == TypeKind::Dictionary) {
        const std::size_t size = script::Dictionary(vm.machine(), object).size();
        item.items = size > kMostUnpaged ? size : 0;
        if (size == 0) return;
        item.children = [&vm, object, size](Page page) {
            return EntryItems(vm, object, size > kMostUnpaged ? page : Page());
        };
    } else if (type.kind == TypeKind::Class) {
        item.children = [&vm, object](Page /*all*/) { return MemberItems(vm, object); };
    }
}

Item StoredItem(Vm& vm, std::string name, const Datum& stored, const DatumReader& read) {
    const Datum datum = Unwrapped(vm, stored);
    const DataType& type = datum.type->target();
    Item item{std::move(name), Summary(vm, datum), datum.type->Spelling()};
    if (read) item.watchable = WatchableOf(read);
    if (IsNull(datum)) return item;
    const auto is_shown = [](const Member& member) { return member.visibility != script::Visibility::Hidden; };
    if (&type == vm.types().entity) {
        item.children = EntityItem("", vm.EntityOf(datum.scalars[0])).children;
    } else if (type.kind == TypeKind::Proxy) {
        item.children = ComponentItem("", script::ComponentOfProxy(vm, datum.scalars.data())).children;
    } else if (type.kind == TypeKind::Struct && std::ranges::any_of(type.members, is_shown)) {
        item.children = [&vm, datum, read](Page /*all*/) { return PartItems(vm, datum, read); };
    } else if (type.is_object()) {
        AddObjectChildren(item, vm, datum.object());
    }
    return item;
}

Item MemberItem(Vm& vm, std::string name, Offset object, const ObjectFinder& find, const Member& member) {
    const auto load = [&member](Vm& other, Offset found) {
        return LoadDatum(other, *member.type, found + member.offset);
    };
    return StoredItem(vm, std::move(name), load(vm, object), ReaderIn(find, load));
}

}  // namespace

std::vector<Item> VariableItems(Vm& vm, std::span<const script::Param> variables,
                                std::span<const script::Slot> values) {
    std::vector<Item> items;
    for (const script::Param& variable : variables) {
        const std::span scalars = values.first(variable.type->parts.size());
        values = values.subspan(scalars.size());
        items.push_back(ScriptItem(vm, variable.name, {variable.type, {scalars.begin(), scalars.end()}}));
    }
    return items;
}

Item ScriptItem(Vm& vm, std::string name, const Datum& datum) { return StoredItem(vm, std::move(name), datum, {}); }

std::vector<Item> GlobalItems(Vm& vm) {
    const ObjectFinder find = [](Vm& /*any*/) { return script::kGlobals; };
    std::vector<Item> items;
    for (const Member& global : vm.program().core.globals->members)
        items.push_back(MemberItem(vm, global.QualifiedName(), script::kGlobals, find, global));
    return items;
}

std::vector<Item> MemberItems(Vm& vm, Offset object) {
    const DataType& type = vm.heap().TypeOf(object);
    const ObjectFinder find = FinderOfObject(vm, object);
    std::vector<Item> items;
    for (const Member& member : type.members) {
        if (member.visibility != script::Visibility::Hidden)
            items.push_back(MemberItem(vm, member.name, object, find, member));
    }
    const std::optional<Self> self = type.is_managed ? detail::Locate(script::OwnerOf(vm, object)) : std::nullopt;
    if (self && self->entity() != Entity()) items.push_back(EntityItem("entity", self->entity()));
    return items;
}

}  // namespace tickwork::debug
