#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/fail.h"
#include "python/classes.h"
#include "python/values.h"

namespace tickwork::python {
namespace {

using namespace nb::literals;

constexpr const char* kSetterOfNumbers =
    "def {}(self, value: Sequence[float] | numpy.typing.NDArray[typing.Any], /) -> None";

/// A getter of the handle's, as one of the object's.
template <class Handle, class Result>
auto Getter(Result (Handle::*get)() const) {
    return [get](const HandleObject<Handle>& self) { return self.Use(get); };
}

template <class Handle>
auto TextGetter(const std::string& (Handle::*get)() const) {
    return [get](const HandleObject<Handle>& self) { return ToText(self.Use(get)); };
}

/// The same for a getter of entities or components.
template <class Handle, class Result>
auto HandleGetter(Result (Handle::*get)() const) {
    return [get](const HandleObject<Handle>& self) { return Wrap(self.shared, self.Use(get)); };
}

template <class Handle, class Argument>
auto Setter(void (Handle::*set)(Argument) const) {
    return [set](const HandleObject<Handle>& self, Argument value) {
        self.Use([&](const Handle& handle) { (handle.*set)(value); });
    };
}

std::tuple<float, float, float> ToTuple(vec3 v) { return {v.x, v.y, v.z}; }
std::tuple<float, float, float, float> ToTuple(quat q) { return {q.x, q.y, q.z, q.w}; }

template <class T>
void AddPoseProperty(nb::class_<EntityObject>& type, const char* name, T (Entity::*get)() const,
                     void (Entity::*set)(T) const, T (*convert)(nb::handle, const char*), const char* description) {
    const std::string signature = fmt::format(fmt::runtime(kSetterOfNumbers), name);
    type.def_prop_rw(
        name, [get](const EntityObject& self) { return ToTuple(self.Use(get)); },
        [=](const EntityObject& self, nb::handle value) { Setter(set)(self, convert(value, name)); },
        nb::for_getter(description), nb::for_setter(nb::sig(signature.c_str())));
}

template <class Handle>
void AddIdentity(nb::class_<HandleObject<Handle>>& type, std::uint32_t (*generation)(const Handle&)) {
    using Object = HandleObject<Handle>;
    type.def("__eq__", &Object::operator==, nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
        .def("__hash__", [generation](const Object& self) { return generation(self.handle); })
        .def_prop_ro("alive", &Object::alive, "Whether it exists and has not been destroyed.");
}

ComponentObject RequireComponent(const EntityObject& self, std::string_view type) {
    return {self.shared, self.Use([&](Entity entity) {
                const Component component = Of(type, entity);
                if (component == Component()) Fail("{} has no {}", entity.path(), type);
                return component;
            })};
}

std::optional<ComponentObject> FindComponent(const EntityObject& self, std::string_view type, std::string_view key) {
    return Wrap(self.shared, self.Use([&](Entity entity) { return Of(type, entity, key); }));
}

ComponentObject AddComponent(const EntityObject& self, std::string_view type,
                             const std::optional<FieldMapping>& given) {
    const Fields fields = ToFields(given, self.shared.get());
    return {self.shared, self.Use([&](Entity entity) { return AddTo(type, entity, fields); })};
}

std::optional<EntityObject> FindChild(const EntityObject& self, std::string_view path) {
    return Wrap(self.shared, self.Use([&](Entity entity) { return entity.Child(path); }));
}

nb::str DescribeEntity(const EntityObject& self) {
    if (!self.alive()) return nb::str("<Entity, dead>");
    return ToPrintable(fmt::format("<Entity {} (id {})>", self.Use(&Entity::path), self.Use(&Entity::id)));
}

nb::str DescribeComponent(const ComponentObject& self) {
    return ToPrintable(self.alive() ? fmt::format("<Component {}>", self.Use(&Component::key)) : "<Component, dead>");
}

nb::any GetFieldByPath(const ComponentObject& self, std::string_view path) {
    return nb::borrow<nb::any>(self.Use([&](const Component& component) {
        const TypedValue found = ReadPath(component, path);
        return ToPython(found.value, found.type, self.shared);
    }));
}

void SetFieldByPath(const ComponentObject& self, std::string_view path, nb::handle object) {
    const Value value = ToValue(object, self.shared.get());
    self.Use([&](const Component& component) { component.Set(path, value); });
}

std::vector<std::string> FieldNames(const Component& component) {
    std::vector<std::string> names;
    for (const Field& field : component.type().fields) names.push_back(field.name);
    return names;
}

// clang-format off

void BindEntity(nb::class_<EntityObject>& type) {
    using Self = const EntityObject&;
    AddIdentity<Entity>(type, [](const Entity& entity) { return entity.handle().generation; });
    AddPoseProperty(type, "position", &Entity::position, &Entity::set_position, ToVector, "In the world, in metres.");
    AddPoseProperty(type, "rotation", &Entity::rotation, &Entity::set_rotation, ToRotation,
                    "In the world, as the quaternion (x, y, z, w). Three numbers set it as Euler angles in degrees.");
    AddPoseProperty(type, "scale", &Entity::scale, &Entity::set_scale, ToVector, "Relative to the parent.");
    type.def_prop_ro("forward", [](Self self) { return ToTuple(self.Use(&Entity::forward)); },
                     "Where its +Z points in the world.")
        .def_prop_ro("id", Getter(&Entity::id), "A number that is the same in a clone, a save and a pickle.")
        .def_prop_ro("name", TextGetter(&Entity::name))
        .def_prop_ro("tags", Getter(&Entity::tags))
        .def_prop_rw("active", Getter(&Entity::active), Setter(&Entity::SetActive),
                     nb::for_getter("Whether it and every ancestor are switched on. Setting it switches this entity."))
        .def_prop_ro("parent", HandleGetter(&Entity::parent))
        .def_prop_ro("children", HandleGetter(&Entity::Children))
        .def_prop_ro("components", HandleGetter(&Entity::Components), "In the order in which they run.")
        .def("child", FindChild, "path"_a, "Finds a descendant by its path from here.")
        .def("__getitem__", RequireComponent, "Returns its first component of a type, or raises Error.")
        .def("component", FindComponent, "type"_a, "key"_a = "",
             "Finds its first component of a type, or the one with that key.")
        .def("add_component", AddComponent, "type"_a, "fields"_a = nb::none(),
             "Adds a component, which has the fields before its OnCreate.")
        .def("teleport",
             [](Self self, nb::handle position) { Setter(&Entity::Teleport)(self, ToVector(position, "position")); },
             nb::sig("def teleport(self, position: Sequence[float] | numpy.typing.NDArray[typing.Any]) -> None"),
             "position"_a, "Moves it without passing through the triggers on the way.")
        .def("destroy", Getter(&Entity::Destroy), "Destroys it with its descendants.")
        .def("__repr__", DescribeEntity);
}

void BindComponent(nb::class_<ComponentObject>& type) {
    using Self = const ComponentObject&;
    AddIdentity<Component>(type, [](const Component& component) { return component.owner_handle().generation; });
    type.def_prop_ro("entity", HandleGetter(&Component::entity), "None for a service of the world.")
        .def_prop_ro("type", [](Self self) { return self.Use([](const Component& own) { return own.type().name; }); })
        .def_prop_ro("key", Getter(&Component::key), "What tells it from the entity's other components.")
        .def_prop_ro("fields", [](Self self) { return self.Use(FieldNames); }, "The names of its fields.")
        .def_prop_rw("enabled", Getter(&Component::enabled), Setter(&Component::set_enabled))
        .def("__getitem__", GetFieldByPath, "Returns a copy of a field, or of a part such as `stats.hp`.")
        .def("__setitem__", SetFieldByPath, "field"_a, "value"_a.none(),
             "Sets a field or a part of one, with the checks that a scene file gets.")
        .def("remove", Getter(&Component::Remove), "Removes it from its entity.")
        .def("__repr__", DescribeComponent);
}

// clang-format on

}  // namespace

void BindEntities(nb::module_& module) {
    nb::class_<EntityObject> entity(module, "Entity", "A checked handle to an entity. It keeps its world alive.");
    nb::class_<ComponentObject> component(module, "Component", "A checked handle to a component or a service.");
    BindEntity(entity);
    BindComponent(component);
}

}  // namespace tickwork::python
