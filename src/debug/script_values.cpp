#include "debug/script_values.h"

#include <algorithm>

#include <fmt/core.h>

#include "script/bind/handles.h"
#include "script/bind/script_system.h"
#include "script/model/conversion.h"

namespace tickwork::debug {
namespace {

using script::DataType;
using script::FromSlot;
using script::Member;
using script::Offset;
using script::Slot;
using script::TypeKind;
using script::Vm;

std::string_view TextIn(Vm& vm, const Datum& text) {
    return vm.heap().TextOf({FromSlot<Offset>(text.scalars[0]), FromSlot<std::uint32_t>(text.scalars[1])});
}

/// Shows a few levels and a few items of each, so its time does not depend on the value's size.
class Summarizer {
public:
    explicit Summarizer(Vm& vm) : vm_(vm) {}

    std::string Of(const Datum& given, int depth = 0) {
        const Datum datum = Unwrapped(vm_, given);
        const DataType& type = datum.type->target();
        if (IsNull(datum)) return "null";
        if (type.is_primitive()) return OfPrimitive(type, datum.scalars[0]);
        if (type.kind == TypeKind::String) return OfText(TextIn(vm_, datum), depth);
        if (&type == vm_.types().entity) return Summary(vm_.EntityOf(datum.scalars[0]));
        if (type.kind == TypeKind::Proxy) return Summary(script::ComponentOfProxy(vm_, datum.scalars.data()));
        if (type.is_object()) return OfObject(datum.object(), depth);
        if (auto known = static_cast<script::LibraryHost&>(vm_).TextOf(type, datum.scalars.data())) return *known;
        return OfMembers(type, depth, [&](const Member& member) { return MemberOf(datum, member); });
    }

private:
    static constexpr int kDeepest = 2;
    static constexpr std::size_t kLongestList = 80;  ///< Bytes, after which no further item is added.

    [[nodiscard]] std::string OfPrimitive(const DataType& type, Slot value) const {
        const script::CoreTypes& core = vm_.program().core;
        if (type.kind == TypeKind::Bool) return FromSlot<bool>(value) ? "true" : "false";
        if (&type == core.float32) return fmt::format("{}", FromSlot<float>(value));
        if (&type == core.float64) return fmt::format("{}", FromSlot<double>(value));
        if (&type == core.uint64) return fmt::format("{}", value);
        const auto number = FromSlot<std::int64_t>(script::ConvertPrimitive(type, *core.int64, value));
        const auto named = std::ranges::find(type.enumerators, number, &Enumerator::value);
        return named != type.enumerators.end() ? named->name : fmt::format("{}", number);
    }

    static std::string OfText(std::string_view text, int depth) {
        const std::size_t longest = depth == 0 ? 10'000 : kLongestList;
        std::string quoted = "\"";
        for (const char letter : text.substr(0, longest)) {
            const std::size_t special = std::string_view("\"\\\n\r\t").find(letter);
            if (special != std::string_view::npos) quoted += '\\';
            quoted += special != std::string_view::npos ? "\"\\nrt"[special] : letter;
        }
        return quoted + (text.size() > longest ? "\"..." : "\"");
    }

    template <class Show>
    static std::string Listed(std::size_t count, int depth, Show show) {
        std::string text;
        for (std::size_t i = 0; i < count; ++i) {
            if (i > 0) text += ", ";
            if (depth >= kDeepest || text.size() > kLongestList) return text + "...";
            text += show(i);
        }
        return text;
    }

    template <class Read>
    std::string OfMembers(const DataType& type, int depth, Read read) {
        const bool is_tuple = type.is_tuple;
        std::vector<const Member*> shown;
        for (const Member& member : type.members) {
            if (member.visibility != script::Visibility::Hidden) shown.push_back(&member);
        }
        const std::string list = Listed(shown.size(), is_tuple ? 0 : depth, [&](std::size_t i) {
            return (is_tuple ? "" : shown[i]->name + ": ") + Of(read(*shown[i]), depth + 1);
        });
        return fmt::format("{}({})", is_tuple ? "" : type.name, list);
    }

    std::string OfObject(Offset object, int depth) {
        const DataType& type = vm_.heap().TypeOf(object);
        if (type.kind == TypeKind::Funcdef) {
            const auto& function =
                vm_.program().functions[vm_.heap().Load<std::uint32_t>(object + script::kFunctionId)];
            return function.is_anonymous() ? "function" : function.name;
        }
        if (type.kind == TypeKind::Array) {
            const script::Array array(vm_.machine(), object);
            return '[' +
                   Listed(array.size(), depth,
                          [&](std::size_t i) {
                              return Of(LoadDatum(vm_, *type.element, array.At(static_cast<std::uint32_t>(i))),
                                        depth + 1);
                          }) +
                   ']';
        }
        if (type.kind == TypeKind::Dictionary) {
            const auto entries = script::Dictionary(vm_.machine(), object).Entries();
            return '{' +
                   Listed(entries.size(), depth,
                          [&](std::size_t i) {
                              return OfText(vm_.heap().TextOf(entries[i].key), kDeepest) + ": " +
                                     Of(DatumOf(vm_, entries[i].value), depth + 1);
                          }) +
                   '}';
        }
        if (type.is_managed && script::OwnerOf(vm_, object) != Component())
            return Summary(script::OwnerOf(vm_, object));
        return OfMembers(type, depth,
                         [&](const Member& member) { return LoadDatum(vm_, *member.type, object + member.offset); });
    }

    Vm& vm_;
};

class Fingerprinter {
public:
    explicit Fingerprinter(Vm& vm) : vm_(vm) {}

    void Add(const Datum& given, int depth = 0) {
        const Datum datum = Unwrapped(vm_, given);
        const DataType& type = *datum.type;
        AddNumber(type.id);
        if (type.kind == TypeKind::String) return AddText(TextIn(vm_, datum));
        if (type.kind == TypeKind::Struct) {
            for (const Member& member : type.members) Add(MemberOf(datum, member), depth);
        } else if (type.is_object() && type.kind != TypeKind::Funcdef && datum.object() != 0 &&
                   depth < script::kMaxNesting) {
            AddObject(datum.object(), depth + 1);
        } else {
            for (std::size_t i = 0; i < type.parts.size(); ++i) {
                const bool is_wide = script::SizeOf(type.parts[i].storage) == sizeof(Slot);
                AddNumber(is_wide ? datum.scalars[i] : FromSlot<std::uint32_t>(datum.scalars[i]));
            }
        }
    }

    std::string bytes;

private:
    void AddNumber(std::uint64_t number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof(number)); }
    void AddText(std::string_view text) {
        AddNumber(text.size());
        bytes += text;
    }

    void AddObject(Offset object, int depth) {
        const DataType& type = vm_.heap().TypeOf(object);
        if (type.kind == TypeKind::Array) {
            const script::Array array(vm_.machine(), object);
            AddNumber(array.size());
            if (type.element->is_primitive() && array.size() > 0) {
                const auto* items = reinterpret_cast<const char*>(vm_.heap().Read(array.At(0)));
                return AddText({items, std::size_t{array.size()} * type.element->size});
            }
            for (std::uint32_t i = 0; i < array.size(); ++i) Add(LoadDatum(vm_, *type.element, array.At(i)), depth);
        } else if (type.kind == TypeKind::Dictionary) {
            for (const auto& [key, value] : script::Dictionary(vm_.machine(), object).Entries()) {
                AddText(vm_.heap().TextOf(key));
                Add(DatumOf(vm_, value), depth);
            }
        } else {
            for (const Member& member : type.members) Add(LoadDatum(vm_, *member.type, object + member.offset), depth);
        }
    }

    Vm& vm_;
};

}  // namespace

Vm* VmOf(const World& world) {
    return detail::LanguageOf(world.runtime()) == nullptr ? nullptr : &script::ScriptSystem::Of(world.runtime()).vm();
}

Datum LoadDatum(Vm& vm, const DataType& type, Offset at) {
    Datum datum{&type, std::vector<Slot>(type.parts.size())};
    vm.heap().LoadValue(type, at, datum.scalars.data());
    return datum;
}

Datum DatumOf(Vm& vm, script::Variant variant) {
    const DataType& type = vm.program().types[variant.type];
    Datum datum{&type, std::vector<Slot>(type.parts.size())};
    script::Unbox(vm.machine(), variant, datum.scalars.data());
    return Unwrapped(vm, std::move(datum));
}

Datum Unwrapped(Vm& vm, Datum datum) {
    if (datum.type->kind != TypeKind::Variant && datum.type->kind != TypeKind::Any) return datum;
    return DatumOf(vm,
                   {FromSlot<std::uint32_t>(datum.scalars[0]), FromSlot<Offset>(datum.scalars[1]), datum.scalars[2]});
}

Datum MemberOf(const Datum& whole, const Member& member) {
    const std::vector<script::Part>& parts = whole.type->parts;
    const auto first = whole.scalars.begin() +
                       (std::ranges::lower_bound(parts, member.offset, {}, &script::Part::offset) - parts.begin());
    return {member.type, {first, first + std::ssize(member.type->parts)}};
}

bool IsNull(const Datum& datum) {
    const DataType& type = datum.type->target();
    if (type.kind == TypeKind::Void || type.kind == TypeKind::Null) return true;
    return type.kind == TypeKind::Proxy ? datum.scalars[0] == 0 : type.is_reference() && datum.object() == 0;
}

std::string Summary(Vm& vm, const Datum& datum) { return Summarizer(vm).Of(datum); }

std::string Fingerprint(Vm& vm, const Datum& datum) {
    Fingerprinter fingerprinter(vm);
    fingerprinter.Add(datum);
    return std::move(fingerprinter.bytes);
}

std::string Summary(Entity entity) {
    if (detail::IsReadable(entity)) return fmt::format("{} #{}", entity.name(), entity.id());
    return entity == Entity() ? "no entity" : "a dead entity";
}

std::string Summary(const Component& component) {
    const std::optional<Self> self = detail::Locate(component);
    if (!self) return component == Component() ? "null" : "a dead component";
    const detail::ComponentType& type = detail::TypeOf(*self);
    return type.role == detail::Role::WorldService ? type.name : type.name + " of " + Summary(self->entity());
}

}  // namespace tickwork::debug
