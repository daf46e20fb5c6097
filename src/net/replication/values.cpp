#include "net/replication/values.h"

#include "base/fail.h"
#include "net/common/bits.h"
#include "net/replication/access.h"
#include "net/replication/locator.h"
#include "reflect/typed_values.h"

namespace tickwork::net {
namespace {

/// Of a script's plain class only the public fields can be reached.
bool Travels(const Type& owner, const Field& field) {
    return owner.native.construct != nullptr || field.access == Access::Public;
}

std::uint64_t LargestOf(const Type& integer) { return ~std::uint64_t{0} >> (64 - (integer.size * 8)); }

/// Keeps count of what is in one value.
struct ValueRules {
    void CountItems(std::size_t count) { RequireAtMost(items += count, kMostItems); }
    /// Runs `action` one struct deeper. Only a struct that holds containers of itself has no depth of its own.
    template <class Action>
    void Deeper(Action action) {
        constexpr std::size_t kDeepest = 64;
        RequireAtMost(++depth, kDeepest);
        action();
        --depth;
    }
    void CheckEnum(const Type& type, std::int64_t number) const {
        if (strict_enums && std::ranges::count(type.enumerators, number, &Enumerator::value) == 0)
            Fail("{} is no {}", number, type.name);
    }

    bool strict_enums = false;
    std::size_t items = 0;
    std::size_t depth = 0;
};

class ValueWriter {
public:
    explicit ValueWriter(bool strict_enums) : rules_{strict_enums} {}

    void Write(const Type& type, const Value& value) {
        switch (type.kind) {
            case Kind::Bool:
                return bits_.Flag(value.As<bool>());
            case Kind::Int:
                return bits_.Number(Zigzag(value.AsInteger()), LargestOf(type));
            case Kind::UInt:
                return bits_.Number(value.As<std::uint64_t>(), LargestOf(type));
            case Kind::Float:
                return type.size == sizeof(float) ? bits_.Real(value.As<float>()) : bits_.Real(value.As<double>());
            case Kind::String:
                return bits_.Text(value.As<std::string>(), kLargestValue);
            case Kind::Vec3:
                return WriteParts(value.As<vec3>());
            case Kind::Quat:
                return WriteParts(value.As<quat>());
            case Kind::Enum:
                return WriteEnum(type, value);
            case Kind::Entity:
                return WriteEntity(value);
            case Kind::Reference:
                WriteEntity(value["entity"]);
                return bits_.Text(value["key"].As<std::string>(), kLongestName);
            case Kind::Array:
                return WriteItems(type, value.As<Value::List>());
            // A script's copy of a C++ struct holds these two without a type.
            case Kind::Optional:
                bits_.Flag(!value.is_null());
                return value.is_null() ? void() : Write(*type.element, detail::Conform(*type.element, value));
            case Kind::Map:
                return WriteEntries(*type.element, detail::Conform(type, value).As<Value::Map>());
            case Kind::Adapted:
                return Write(*type.element, value);
            case Kind::Time:
                return Write(*type.element, detail::DurationOf(value).count());
            case Kind::Struct:
                return rules_.Deeper([&] { WriteFields(type, value); });
            default:
                Fail("a {} cannot be sent", type.name);
        }
    }

    std::string Take() {
        std::string bytes = bits_.Take();
        RequireAtMost(bytes.size(), kLargestValue);
        return bytes;
    }

private:
    template <class Vector>
    void WriteParts(const Vector& vector) {
        for (int i = 0; i < Vector::length(); ++i) bits_.Real(vector[i]);
    }

    void WriteEnum(const Type& type, const Value& value) {
        const auto* name = value.If<std::string>();
        const std::int64_t number = name != nullptr ? type.ValueOf(*name) : value.AsInteger();
        rules_.CheckEnum(type, number);
        Write(*type.element,
              type.element->kind == Kind::Int ? Value(number) : Value(static_cast<std::uint64_t>(number)));
    }

    void WriteEntity(const Value& value) {
        Locator locator = LocatorOf(Entity(value.As<detail::EntityHandle>()));
        Layout(bits_, locator);
    }

    void WriteCount(std::size_t count) {
        rules_.CountItems(count);
        bits_.Number(count);
    }

    void WriteItems(const Type& type, const Value::List& items) {
        if (type.fixed_length == 0) {
            WriteCount(items.size());
        } else if (items.size() != type.fixed_length) {
            Fail("{} cannot be sent with {} items", type.name, items.size());
        }
        for (const Value& item : items) Write(*type.element, item);
    }

    void WriteEntries(const Type& element, const Value::Map& entries) {
        WriteCount(entries.size());
        for (const auto& [key, entry] : entries) {
            bits_.Text(key, kLargestValue);
            Write(element, entry);
        }
    }

    void WriteFields(const Type& type, const Value& value) {
        for (const Field& field : type.fields) {
            if (Travels(type, field)) Write(*field.type, value[field.name]);
        }
    }

    BitWriter bits_;
    ValueRules rules_;
};

class ValueReader {
public:
    ValueReader(World& world, std::string_view bytes, bool strict_enums)
        : world_(world), bits_(bytes), rules_{strict_enums} {}

    Value Read(const Type& type) {
        switch (type.kind) {
            case Kind::Bool:
                return ReadFlag();
            case Kind::Int:
                return Unzigzag(ReadNumber(LargestOf(type)));
            case Kind::UInt:
                return ReadNumber(LargestOf(type));
            case Kind::Float:
                return type.size == sizeof(float) ? ReadReal<float>() : ReadReal<double>();
            case Kind::String:
                return ReadText(kLargestValue);
            case Kind::Vec3:
                return ReadParts<vec3>();
            case Kind::Quat:
                return ReadParts<quat>();
            case Kind::Enum:
                return ReadEnum(type);
            case Kind::Entity:
                return ReadEntity();
            case Kind::Reference:
                return ReadReference(static_cast<const ComponentType&>(*type.element));
            case Kind::Array:
                return ReadItems(*type.element, type.fixed_length != 0 ? type.fixed_length : ReadCount());
            case Kind::Optional:
                return ReadFlag() ? Read(*type.element) : Value();
            // The sender is not trusted to give only keys that exist, or stand-ins that the host accepts.
            case Kind::Map:
                return detail::Conform(type, ReadEntries(*type.element));
            case Kind::Adapted:
                return detail::Conform(type, Read(*type.element));
            case Kind::Time:
                return detail::DurationValue(Duration(Read(*type.element).AsInteger()));
            case Kind::Struct:
                return ReadFields(type);
            default:
                Fail("a {} cannot be sent", type.name);
        }
    }

    void End() const { bits_.End(); }

private:
    bool ReadFlag() {
        bool flag = false;
        bits_.Flag(flag);
        return flag;
    }

    std::uint64_t ReadNumber(std::uint64_t most) {
        std::uint64_t number = 0;
        bits_.Number(number, most);
        return number;
    }

    template <class T>
    Value ReadReal() {
        T number = 0;
        bits_.Real(number);
        return number;
    }

    template <class Vector>
    Value ReadParts() {
        Vector vector{};
        for (int i = 0; i < Vector::length(); ++i) bits_.Real(vector[i]);
        return vector;
    }

    std::string ReadText(std::size_t longest) {
        std::string text;
        bits_.Text(text, longest);
        return text;
    }

    Value ReadEnum(const Type& type) {
        const std::int64_t number = Read(*type.element).AsInteger();
        rules_.CheckEnum(type, number);
        const auto named = std::ranges::find(type.enumerators, number, &Enumerator::value);
        return named == type.enumerators.end() ? Value(number) : Value(named->name);
    }

    Entity ReadEntity() {
        Locator locator;
        Layout(bits_, locator);
        return Resolve(world_, locator);
    }

    Value ReadReference(const ComponentType& wanted) {
        const Entity entity = ReadEntity();
        const std::string key = ReadText(kLongestName);
        const std::optional<Self> self = entity.alive() ? detail::First(entity, wanted, key) : std::nullopt;
        return (self ? self->component() : Component()).ToValue();
    }

    std::size_t ReadCount() {
        const std::size_t count = ReadNumber(kMostItems);
        rules_.CountItems(count);
        return count;
    }

    Value ReadItems(const Type& element, std::size_t count) {
        Value::List items;
        while (items.size() < count) items.push_back(Read(element));
        return items;
    }

    Value ReadEntries(const Type& element) {
        Value::Map entries(ReadCount());
        for (auto& [key, entry] : entries) {
            key = ReadText(kLargestValue);
            entry = Read(element);
        }
        return entries;
    }

    Value ReadFields(const Type& type) {
        Value::Map fields;
        rules_.Deeper([&] {
            for (const Field& field : type.fields) {
                if (Travels(type, field)) fields.emplace_back(field.name, Read(*field.type));
            }
        });
        return fields;
    }

    World& world_;
    BitReader bits_;
    ValueRules rules_;
};

}  // namespace

const Type* Untravelled(const Type& type) {
    const auto stays = [](const Type& part) {
        return part.kind == Kind::Timer || part.kind == Kind::Any || part.kind == Kind::Opaque;
    };
    return detail::FindWithin(type, stays, Travels);
}

bool MentionsEntities(const Type& type) {
    const auto is_handle = [](const Type& part) { return part.kind == Kind::Entity || part.kind == Kind::Reference; };
    return detail::FindWithin(type, is_handle, Travels) != nullptr;
}

std::string EncodeField(const Type& type, const Value& value) {
    ValueWriter writer(false);
    writer.Write(type, value);
    return writer.Take();
}

Value DecodeField(World& world, const Type& type, std::string_view bytes) {
    ValueReader reader(world, bytes, false);
    Value value = reader.Read(type);
    reader.End();
    return value;
}

std::string EncodeArguments(const Method& method, const Value::List& arguments) {
    ValueWriter writer(true);
    for (std::size_t i = 0; i < arguments.size(); ++i) writer.Write(*method.parameters[i].type, arguments[i]);
    return writer.Take();
}

Value::List DecodeArguments(World& world, const Method& method, std::string_view bytes) {
    ValueReader reader(world, bytes, true);
    Value::List arguments;
    for (const Parameter& parameter : method.parameters) arguments.push_back(reader.Read(*parameter.type));
    reader.End();
    return arguments;
}

}  // namespace tickwork::net
