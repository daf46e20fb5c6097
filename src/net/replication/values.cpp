#include "net/replication/values.h"

#include "base/fail.h"
#include "net/common/bits.h"
#include "net/replication/access.h"
#include "net/replication/locator.h"

namespace tickwork::net {
namespace {

/// Of a script's plain class only the public fields can be reached.
bool Travels(const Type& owner, const Field& field) {
    return owner.native.construct != nullptr || field.access == Access::Public;
}

template <class Test>
const Type* FindWithin(const Type& type, Test test) {
    if (test(type.kind)) return &type;
    if (type.kind == Kind::Array) return FindWithin(*type.element, test);
    for (const Field& field : type.fields) {
        if (const Type* found = Travels(type, field) ? FindWithin(*field.type, test) : nullptr) return found;
    }
    return nullptr;
}

std::uint64_t LargestOf(const Type& integer) { return ~std::uint64_t{0} >> (64 - (integer.size * 8)); }

/// Keeps count of what is in one value.
struct ValueRules {
    void CountItems(std::size_t count) { RequireAtMost(items += count, kMostItems); }
    void CheckEnum(const Type& type, std::int64_t number) const {
        if (strict_enums && std::ranges::count(type.enumerators, number, &Enumerator::value) == 0)
            Fail("{} is no {}", number, type.name);
    }

    bool strict_enums = false;
    std::size_t items = 0;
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
                return WriteItems(*type.element, value.As<Value::List>());
            case Kind::Struct:
                return WriteFields(type, value);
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

    void WriteItems(const Type& element, const Value::List& items) {
        rules_.CountItems(items.size());
        bits_.Number(items.size());
        for (const Value& item : items) Write(element, item);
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
                return ReadItems(*type.element);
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

    Value ReadItems(const Type& element) {
        const std::size_t count = ReadNumber(kMostItems);
        rules_.CountItems(count);
        Value::List items;
        while (items.size() < count) items.push_back(Read(element));
        return items;
    }

    Value ReadFields(const Type& type) {
        Value::Map fields;
        for (const Field& field : type.fields) {
            if (Travels(type, field)) fields.emplace_back(field.name, Read(*field.type));
        }
        return fields;
    }

    World& world_;
    BitReader bits_;
    ValueRules rules_;
};

}  // namespace

const Type* Untravelled(const Type& type) {
    return FindWithin(type, [](Kind kind) { return kind == Kind::Timer || kind == Kind::Any || kind == Kind::Opaque; });
}

bool MentionsEntities(const Type& type) {
    return FindWithin(type, [](Kind kind) { return kind == Kind::Entity || kind == Kind::Reference; }) != nullptr;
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
