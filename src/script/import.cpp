#include <algorithm>

#include "base/fail.h"
#include "script/array.h"
#include "script/dictionary.h"
#include "script/proxy.h"
#include "script/transfer.h"
#include "script/vm_state.h"
#include "tickwork/world/world.h"

namespace tickwork::script {
namespace {

using detail::ObjectLink;

class StrictImporter final : public Importer {
    void Report(const std::string& reason) override { throw Error(reason); }
};

bool IsComponentReference(const Value& value) {
    const auto* map = value.If<Value::Map>();
    if (map == nullptr) return false;
    if (map->size() == 1) return map->front().first == "service";
    return map->size() == 2 && value.Find("key") != nullptr && value.Find("entity") != nullptr;
}

/// The script type that suits a Value best, or "".
std::string NaturalType(const Value& value) {
    if (value.If<bool>() != nullptr) return "bool";
    if (value.If<std::int64_t>() != nullptr) return "int64";
    if (value.If<std::uint64_t>() != nullptr) return "uint64";
    if (value.If<float>() != nullptr || value.If<double>() != nullptr) return "double";
    if (value.If<std::string>() != nullptr) return "string";
    if (value.If<vec3>() != nullptr) return "vec3";
    if (value.If<quat>() != nullptr) return "quat";
    if (value.If<detail::EntityHandle>() != nullptr) return "Entity";
    if (value.If<detail::TimerHandle>() != nullptr) return "Timer";
    if (value.If<Value::List>() != nullptr) return "array<dictionaryValue>";
    return value.If<Value::Map>() != nullptr ? "dictionary" : "";
}

const Variant& Linked(Vm& vm, ObjectLink link) {
    const std::vector<Variant>& objects = vm.state().loaded;
    if (link.index < 0 || link.index >= std::ssize(objects)) Fail("there is no script object {}", link.index);
    return objects[static_cast<std::size_t>(link.index)];
}

/// `array<Game::Old@>` with the class's present name.
std::string Renamed(const Outline& outline, std::string type) {
    const std::size_t prefix = type.find(fmt::format("{}::", kGameNamespace));
    if (prefix == std::string::npos) return type;
    const std::size_t length = type.find_first_of("@>", prefix) - prefix;
    const std::string old_name = Qualify("", type.substr(prefix, length));
    if (outline.FindClass(old_name) != nullptr) return type;
    for (const ClassDeclaration& declared : outline.classes) {
        if (std::ranges::count(declared.attributes.renamed_from, old_name) == 0) continue;
        return type.replace(prefix, length, fmt::format("{}::{}", kGameNamespace, declared.name));
    }
    return type;
}

}  // namespace

bool Importer::Store(const Shape& shape, void* address, const Value& value, bool blank) {
    if (address == nullptr) return false;
    const auto* list = value.If<Value::List>();
    const auto* map = value.If<Value::Map>();
    if (shape.form == Form::Native) return StoreNative(*shape.described, address, value);
    if (shape.form == Form::Enum) return StoreEnum(shape, address, value);
    if (shape.form == Form::Handle) return StoreHandle(shape, *static_cast<void**>(address), value);
    if (shape.form == Form::Variant) return StoreVariant(*shape.vm, *static_cast<Variant*>(address), value);
    if (shape.form == Form::Other || value.is_null()) return false;

    const Vm::Nesting nesting(*shape.vm);
    if (shape.form == Form::Array && list != nullptr) return StoreArray(shape, address, *list);
    if (shape.form == Form::Object && map != nullptr) return StoreObject(shape, address, *map, blank);
    if (shape.form != Form::Dictionary || map == nullptr) return Drop("the value is no " + Tidy(shape.Name()));
    auto& dictionary = *static_cast<Dictionary*>(address);
    dictionary.EraseAll();
    for (const auto& [key, entry] : *map) {
        if (dictionary.entries().contains(key)) Fail("a dictionary has the key '{}' twice", key);
        if (!StoreVariant(*shape.vm, dictionary[key], entry)) dictionary.Erase(key);
    }
    return true;
}

bool Importer::StoreNative(const Type& type, void* address, const Value& value) {
    const std::optional<Value> fitted =
        Migrate(type, value, "", [this](const std::string& path, const std::string& reason) {
            Drop(path.empty() ? reason : fmt::format("{}: {}", path, reason));
        });
    if (fitted) Write(type, address, *fitted);
    return fitted.has_value();
}

bool Importer::StoreEnum(const Shape& shape, void* address, const Value& value) {
    const auto* name = value.If<std::string>();
    if (name == nullptr) return StoreNative(*shape.vm->ShapeOf(asTYPEID_INT32).described, address, value);
    for (asUINT i = 0; i < shape.info->GetEnumValueCount(); ++i) {
        int number = 0;
        if (*name != shape.info->GetEnumValueByIndex(i, &number)) continue;
        *static_cast<int*>(address) = number;
        return true;
    }
    return Drop(fmt::format("'{}' is not a {}", *name, shape.info->GetName()));
}

bool Importer::StoreArray(const Shape& shape, void* address, const Value::List& items) {
    auto& array = *static_cast<Array*>(address);
    const Shape& element = *shape.element;
    array.Remove(0, array.size());
    array.Insert(0, items.size(), [&](std::size_t /*index*/) { return Make(element); });
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (element.counted && items[i].If<ObjectLink>() != nullptr) {
            StoreReference(element, array.slots()[i].pointer, items[i]);
        } else {
            Store(element, array.At(i), items[i], MakesBlanks());
        }
    }
    return true;
}

bool Importer::StoreObject(const Shape& shape, void* object, const Value::Map& fields, bool blank) {
    for (const auto& [name, value] : fields) {
        const auto member = std::ranges::find(shape.members, name, &Member::name);
        if (member != shape.members.end()) {
            Store(*member->shape, member->In(object), value, blank);
        } else if (!name.starts_with('$')) {
            Drop(fmt::format("{} has no field '{}'", shape.info->GetName(), name));
        }
    }
    return true;
}

bool Importer::StoreHandle(const Shape& shape, void*& pointer, const Value& value) {
    const Shape& target = *shape.element;
    if (value.is_null()) {
        target.Point(pointer, nullptr);
        return true;
    }
    if (value.If<ObjectLink>() != nullptr || (CanBeManaged(target) && IsComponentReference(value))) {
        return StoreReference(target, pointer, value);
    }
    if (!IsConcrete(target) || target.IsManaged()) return Drop("the value is no " + Tidy(shape.Name()));
    const Variant made(target, Make(target));
    if (!Store(target, made.address(), value, MakesBlanks())) return false;
    target.Point(pointer, made.address());
    return true;
}

bool Importer::StoreVariant(Vm& vm, Variant& variant, const Value& value) {
    if (const auto* link = value.If<ObjectLink>()) {
        const Variant& linked = Linked(vm, *link);
        void* object = linked.shape() != nullptr ? linked.address() : nullptr;
        variant = object == nullptr
                      ? Variant()
                      : Variant::Of(vm.ShapeOf(linked.shape()->id | asTYPEID_OBJHANDLE), static_cast<void*>(&object));
        return true;
    }
    const Value* tag = value.If<Value::Map>() != nullptr ? value.Find(kTypeKey) : nullptr;
    const std::string type = tag != nullptr ? tag->As<std::string>() : NaturalType(value);
    variant = Variant();
    if (type.empty()) return true;
    const Shape* shape = FindShape(vm, type);
    if (shape == nullptr) return false;
    if (!IsConcrete(*shape)) return Drop(fmt::format("there can be no {} here", Tidy(type)));
    const Value& content = tag != nullptr ? value["value"] : value;
    variant = Variant(*shape, Make(*shape));
    if (shape->counted && content.If<ObjectLink>() != nullptr)
        return StoreReference(*shape, variant.slot().pointer, content);
    return Store(*shape, variant.address(), content, MakesBlanks());
}

bool Importer::Resolve(const Shape& target, void*& pointer, const Value& reference) {
    const auto* link = reference.If<ObjectLink>();
    if (link == nullptr) return ResolveComponent(target, pointer, reference);
    const Variant& linked = Linked(*target.vm, *link);
    if (linked.shape() == nullptr) return Drop("what it pointed at was dropped");
    if (!target.Accepts(*linked.shape(), linked.address())) {
        return Drop(fmt::format("a {} is no {}", Tidy(linked.shape()->Name()), Tidy(target.Name())));
    }
    target.Point(pointer, linked.address());
    return true;
}

bool Importer::ResolveComponent(const Shape& target, void*& pointer, const Value& reference) {
    Vm& vm = *target.vm;
    const Shape& handle = vm.ShapeOf(target.id | asTYPEID_OBJHANDLE);
    std::optional<Self> self;
    if (const Value* service = reference.Find("service")) {
        const detail::ComponentType* type = vm.project().FindType(service->As<std::string>());
        if (type != nullptr && type->role == detail::Role::WorldService)
            self = detail::FindService(vm.world().runtime(), *type);
        if (!self) return Drop(fmt::format("there is no service {}", service->As<std::string>()));
    } else if (const Component component = Component::FromValue(reference); component == Component()) {
        target.Point(pointer, nullptr);
        return true;
    } else if (self = detail::Locate(component); !self) {
        // A handle to what is gone is dead, not null.
        const Slot dead = target.form == Form::Proxy ? Slot{.pointer = Proxy::For(vm, component)}
                          : IsConcrete(target)       ? target.NewBlank()
                                                     : Slot{};
        handle.Release({.pointer = std::exchange(pointer, dead.pointer)});
        return true;
    }
    return PointAt(handle, static_cast<void*>(&pointer), *self) ||
           Drop(fmt::format("a {} is no {}", detail::TypeOf(*self).name, Tidy(target.Name())));
}

const Shape* Importer::FindShape(Vm& vm, const std::string& name) {
    try {
        return &vm.ShapeNamed(name.find("::") == std::string::npos ? name : Renamed(vm.program().outline, name));
    } catch (const Error& error) {
        Drop(error.what());
        return nullptr;
    }
}

bool Importer::Drop(const std::string& reason) {
    dropped_any_ = true;
    Report(reason);
    return false;
}

bool IsConcrete(const Shape& shape) {
    if (shape.form == Form::Object) return shape.size > 0 && (shape.info->GetFlags() & asOBJ_ABSTRACT) == 0;
    return shape.form == Form::Native || shape.form == Form::Enum || shape.form == Form::Array ||
           shape.form == Form::Dictionary || shape.form == Form::Handle;
}

void Import(const Shape& shape, void* address, const Value& value) { StrictImporter().Store(shape, address, value); }

bool TryImport(const Shape& shape, void* address, const Value& value) {
    Importer importer;
    return importer.Store(shape, address, value) && !importer.dropped_any();
}

}  // namespace tickwork::script
