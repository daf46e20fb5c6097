#include "python/values.h"

#include <nanobind/stl/optional.h>

#include "base/fail.h"
#include "base/text.h"

namespace tickwork::python {
namespace {

constexpr int kDeepestValue = 64;

/// The type of an item of a list or an entry of a map.
const Type* TypeOfPart(const Type* whole, std::string_view key = {}) {
    if (whole == nullptr) return nullptr;
    const Field* field = whole->FindField(key);
    return field != nullptr ? field->type : whole->element;
}

/// Whether it is what Component::ToValue gives, and no struct that happens to have the same fields.
bool IsComponent(const Value& value, const Type* type) {
    const Value* entity = value.Find("entity");
    const Value* key = value.Find("key");
    return value.As<Value::Map>().size() == 2 && entity != nullptr && entity->If<detail::EntityHandle>() != nullptr &&
           key != nullptr && key->If<std::string>() != nullptr &&
           (type == nullptr || type->FindField("key") == nullptr);
}

/// A visitor of Value::Variant.
struct PythonMaker {
    nb::object operator()(std::monostate /*null*/) const { return nb::none(); }
    template <class Number>
        requires std::is_arithmetic_v<Number>
    nb::object operator()(Number number) const {
        return nb::cast(number);
    }
    nb::object operator()(const std::string& text) const { return ToText(text); }
    nb::object operator()(const Value::Bytes& bytes) const { return nb::bytes(bytes.data(), bytes.size()); }
    nb::object operator()(vec3 v) const { return nb::make_tuple(v.x, v.y, v.z); }
    nb::object operator()(quat q) const { return nb::make_tuple(q.x, q.y, q.z, q.w); }
    nb::object operator()(detail::EntityHandle handle) const { return nb::cast(Wrap(shared, Entity(handle))); }
    nb::object operator()(detail::TimerHandle handle) const {
        return Timer(handle).pending() ? nb::cast(Timer(handle).remaining()) : nb::none();
    }
    nb::object operator()(detail::EntityLink /*link*/) const { Fail("this value means something only in a save"); }
    nb::object operator()(detail::ObjectLink /*link*/) const { Fail("this value means something only to a script"); }

    nb::object operator()(const Value::List& items) const {
        nb::list list;
        for (const Value& item : items) list.append(ToPython(item, TypeOfPart(type), shared));
        return list;
    }

    nb::object operator()(const Value::Map& entries) const {
        if (IsComponent(value, type)) return nb::cast(Wrap(shared, Component::FromValue(value)));
        nb::dict dict;
        for (const auto& [key, part] : entries) dict[ToText(key)] = ToPython(part, TypeOfPart(type, key), shared);
        return dict;
    }

    const Value& value;
    const Type* type;
    const WorldPointer& shared;
};

nb::object Checked(PyObject* result) {
    if (result == nullptr) throw nb::python_error();
    return nb::steal(result);
}

[[noreturn]] void FailToConvert(const char* expected, nb::handle object) {
    throw nb::type_error(fmt::format("expected {}, not {}", expected, nb::inst_name(object).c_str()).c_str());
}

std::string BytesOfText(nb::handle text) {
    if (!nb::isinstance<nb::str>(text)) FailToConvert("a str as a key", text);
    const nb::bytes bytes(Checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
    return {bytes.c_str(), bytes.size()};
}

Value IntegerValue(nb::handle integer) {
    if (std::int64_t number = 0; nb::try_cast(integer, number)) return number;
    if (std::uint64_t number = 0; nb::try_cast(integer, number)) return number;
    Fail("this integer does not fit in 64 bits");
}

class ValueMaker {
public:
    explicit ValueMaker(const SharedWorld* shared) : shared_(shared) {}

    Value Make(nb::handle object, int depth) const {
        if (depth > kDeepestValue) Fail("a value may be at most {} deep; does it contain itself?", kDeepestValue);
        if (object.is_none()) return {};
        if (nb::isinstance<nb::bool_>(object)) return object.is(Py_True);
        if (nb::isinstance<nb::int_>(object)) return IntegerValue(object);
        if (nb::isinstance<nb::float_>(object)) return nb::cast<double>(object);
        if (nb::isinstance<nb::str>(object)) return BytesOfText(object);
        if (nb::isinstance<nb::bytes>(object)) return MakeBytes(nb::borrow<nb::bytes>(object));
        if (nb::isinstance<EntityObject>(object)) return Own<EntityObject>(object).handle;
        if (nb::isinstance<ComponentObject>(object)) return MakeReference(Own<ComponentObject>(object));
        if (nb::hasattr(object, "tolist")) return Make(object.attr("tolist")(), depth + 1);  // NumPy's, scalars too.
        if (nb::hasattr(object, "items")) return MakeMap(object, depth);
        if (nb::isinstance<nb::sequence>(object)) return MakeList(object, depth);
        FailToConvert("a number, bool, str, Entity, Component, sequence, mapping or None", object);
    }

private:
    template <class Object>
    const Object& Own(nb::handle object) const {
        const auto& own = nb::cast<const Object&>(object);
        if (own.shared.get() != shared_) Fail("this entity or component is of another world");
        return own;
    }

    static Value MakeBytes(const nb::bytes& bytes) { return Value::Bytes(bytes.c_str(), bytes.c_str() + bytes.size()); }
    static Value MakeReference(const ComponentObject& component) { return component.Use(&Component::ToValue); }

    // Both work on a copy, since converting an item can run code that changes the container.

    Value MakeList(nb::handle sequence, int depth) const {
        Value::List items;
        for (const nb::handle item : nb::tuple(sequence)) items.push_back(Make(item, depth + 1));
        return items;
    }

    Value MakeMap(nb::handle mapping, int depth) const {
        const nb::dict copy;
        if (PyDict_Update(copy.ptr(), mapping.ptr()) != 0) throw nb::python_error();
        Value::Map entries;
        for (const auto [key, part] : copy) entries.emplace_back(BytesOfText(key), Make(part, depth + 1));
        return entries;
    }

    const SharedWorld* shared_;
};

template <class T>
T ToFieldOfKind(Kind kind, nb::handle object, const char* what) {
    const Type type{.kind = kind};
    return Convert({.name = what, .type = &type}, ToValue(object, nullptr)).As<T>();
}

}  // namespace

TypedValue ReadPath(const Component& component, std::string_view path) {
    const std::size_t dot = path.find('.');
    const std::string_view field = path.substr(0, dot);
    TypedValue found{component.Get(field), component.type().RequireField(field).type};
    if (dot == std::string_view::npos) return found;
    for (const std::string_view name : Split(path.substr(dot + 1), '.')) {
        Value* part = found.value.Find(name);
        if (part == nullptr) Fail("field '{}': there is no '{}' in {}", path, name, found.value.ToString());
        found = {std::move(*part), TypeOfPart(found.type, name)};
    }
    return found;
}

nb::object ToPython(const Value& value, const Type* type, const WorldPointer& shared) {
    return std::visit(PythonMaker{value, type, shared}, value.variant());
}

Value ToValue(nb::handle object, const SharedWorld* shared) { return ValueMaker(shared).Make(object, 0); }

Fields ToFields(const std::optional<FieldMapping>& mapping, const SharedWorld* shared) {
    if (!mapping) return {};
    Value fields = ToValue(*mapping, shared);
    if (fields.If<Fields>() == nullptr) FailToConvert("a mapping", *mapping);
    return std::move(fields.As<Fields>());
}

vec3 ToVector(nb::handle object, const char* what) { return ToFieldOfKind<vec3>(Kind::Vec3, object, what); }
quat ToRotation(nb::handle object, const char* what) { return ToFieldOfKind<quat>(Kind::Quat, object, what); }

}  // namespace tickwork::python
