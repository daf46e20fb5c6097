#include "python/arrays.h"

#include <cstring>
#include <memory>
#include <optional>

#include <nanobind/ndarray.h>

#include "base/fail.h"
#include "base/text.h"
#include "python/values.h"
#include "reflect/typed_values.h"
#include "world/modules.h"

namespace tickwork::python {
namespace {

/// Lays rows end to end. The first row decides on the shape and the first number on the dtype.
class ArrayBuilder {
public:
    void AddRow(const Value& row) {
        ++shape_.front();
        Add(row, 1);
    }

    /// `example` gives the shape and the dtype of an array without rows.
    nb::object Finish(const Value& example) && {
        if (shape_.front() == 0) Add(example, 1);
        bytes_->reserve(1);  // NumPy takes a null pointer for a request to allocate.
        void* data = bytes_->data();
        const nb::capsule owner(bytes_.release(),
                                [](void* bytes) noexcept { delete static_cast<Value::Bytes*>(bytes); });
        return nb::ndarray<nb::numpy>(data, shape_.size(), shape_.data(), owner, nullptr,
                                      dtype_.value_or(nb::dtype<double>()))
            .cast();
    }

private:
    void Add(const Value& value, std::size_t axis) {
        if (const auto* items = value.If<Value::List>()) {
            RequireLength(items->size(), axis);
            for (const Value& item : *items) Add(item, axis + 1);
        } else if (const auto* vector = value.If<vec3>()) {
            AddParts({vector->x, vector->y, vector->z}, axis);
        } else if (const auto* rotation = value.If<quat>()) {
            AddParts({rotation->x, rotation->y, rotation->z, rotation->w}, axis);
        } else if (const auto* entity = value.If<detail::EntityHandle>()) {
            AddNumber(Entity(*entity).alive() ? Entity(*entity).id() : 0, axis);
        } else {
            std::visit([&](const auto& held) { AddIfNumber(held, value, axis); }, value.variant());
        }
    }

    template <class Held>
    void AddIfNumber(const Held& held, const Value& value, std::size_t axis) {
        if constexpr (std::is_arithmetic_v<Held>) {
            AddNumber(held, axis);
        } else {
            Fail("an array holds numbers, not {}", value.ToString());
        }
    }

    void AddParts(std::initializer_list<float> parts, std::size_t axis) {
        RequireLength(parts.size(), axis);
        for (const float part : parts) AddNumber(part, axis + 1);
    }

    template <class Number>
    void AddNumber(Number number, std::size_t axis) {
        if (axis != shape_.size() || dtype_.value_or(nb::dtype<Number>()) != nb::dtype<Number>()) FailToMatch();
        dtype_ = nb::dtype<Number>();
        bytes_->resize(bytes_->size() + sizeof(number));
        std::memcpy(bytes_->data() + bytes_->size() - sizeof(number), &number, sizeof(number));
    }

    void RequireLength(std::size_t length, std::size_t axis) {
        if (axis == shape_.size()) {
            if (dtype_) FailToMatch();
            shape_.push_back(length);
        }
        if (shape_[axis] != length) Fail("it has a list of {} where an earlier one had {}", length, shape_[axis]);
    }

    [[noreturn]] static void FailToMatch() { Fail("it has another kind of value than came before"); }

    std::vector<std::size_t> shape_{0};
    std::optional<nb::dlpack::dtype> dtype_;
    std::unique_ptr<Value::Bytes> bytes_ = std::make_unique<Value::Bytes>();
};

/// A value like those of a type, where the type alone settles their shape.
Value ExampleOf(const Type& described) {
    const Type& type = detail::Unwrapped(described);
    if (type.fixed_length != 0) return Value::List(type.fixed_length, ExampleOf(*type.element));
    if (type.kind == Kind::Bool) return false;
    if (type.kind == Kind::Int || type.kind == Kind::Entity) return 0;
    if (type.kind == Kind::UInt) return 0U;
    if (type.kind == Kind::Vec3) return vec3(0);
    if (type.kind == Kind::Quat) return Transform().rotation;
    return type.kind == Kind::Float && type.size == sizeof(float) ? Value(0.0F) : Value(0.0);
}

Value ExampleAt(const Type& type, std::string_view path) {
    const Type* part = &type;
    for (const std::string_view name : Split(path, '.')) {
        if (part != &type && part->kind != Kind::Struct) return 0.0;
        part = part->RequireField(name).type;
    }
    return ExampleOf(*part);
}

template <class Getter>
nb::object ReadEntityArray(const World& world, std::string_view type, Getter getter, const Value& example) {
    ArrayBuilder array;
    for (const Entity entity : world.FindByComponent(type)) array.AddRow((entity.*getter)());
    return std::move(array).Finish(example);
}

}  // namespace

nb::object ReadFieldArray(World& world, std::string_view type, std::string_view path) {
    const std::vector<Entity> entities = world.FindByComponent(type);
    const Value example = ExampleAt(*world.project().data().FindType(type), path);
    ArrayBuilder array;
    for (const Entity entity : entities) {
        try {
            array.AddRow(ReadPath(Of(type, entity), path).value);
        } catch (const Error& error) {
            Fail("{}.{} of {} (id {}): {}", type, path, entity.path(), entity.id(), error.what());
        }
    }
    return std::move(array).Finish(example);
}

nb::object ReadIdArray(const World& world, std::string_view type) {
    return ReadEntityArray(world, type, &Entity::id, 0);
}

nb::object ReadPositionArray(const World& world, std::string_view type) {
    return ReadEntityArray(world, type, &Entity::position, vec3(0));
}

nb::object ReadRotationArray(const World& world, std::string_view type) {
    return ReadEntityArray(world, type, &Entity::rotation, Transform().rotation);
}

}  // namespace tickwork::python
