// The items for entities, services and the described fields of C++ components.

#include <map>

#include <fmt/core.h>

#include "debug/items.h"
#include "reflect/typed_values.h"
#include "script/bind/handles.h"

namespace tickwork::debug {
namespace {

/// Reads one field or a part of it, or gives nothing while that does not exist.
using ValueReader = std::function<std::optional<Value>(World& world)>;

/// A value with its description, which is null where it has none, as inside a `dictionaryValue`.
struct Described {
    std::string name;
    Value value;
    const Type* type = nullptr;
};

bool IsReference(const Type* type) { return type != nullptr && type->kind == Kind::Reference; }

std::string SummaryOf(const Value& value, const Type* type) {
    constexpr std::size_t kLongest = 100;  // bytes
    if (type != nullptr && !value.is_null()) type = &detail::Unwrapped(*type);
    if (IsReference(type)) return Summary(Component::FromValue(value));
    if (const auto* entity = value.If<detail::EntityHandle>()) return Summary(Entity(*entity));
    if (const auto* timer = value.If<detail::TimerHandle>())
        return Timer(*timer).pending() ? "a pending timer" : "no timer";
    if (const auto* v = value.If<vec3>()) return fmt::format("({}, {}, {})", v->x, v->y, v->z);
    if (const auto* q = value.If<quat>()) return fmt::format("({}, {}, {}, {})", q->x, q->y, q->z, q->w);
    if (const auto* number = value.If<float>()) return fmt::format("{}", *number);
    if (const auto* number = value.If<double>()) return fmt::format("{}", *number);
    if (type != nullptr && type->kind == Kind::Enum && value.If<std::string>() != nullptr)
        return value.As<std::string>();
    const std::string text = value.ToString();
    return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

std::vector<Described> PartsOf(const Value& value, const Type* type) {
    if (const auto* v = value.If<vec3>()) return {{"x", v->x}, {"y", v->y}, {"z", v->z}};
    if (const auto* q = value.If<quat>()) return {{"x", q->x}, {"y", q->y}, {"z", q->z}, {"w", q->w}};
    std::vector<Described> parts;
    if (type != nullptr) type = &detail::Unwrapped(*type);
    const Type* element = type != nullptr && type->is_container() ? type->element : nullptr;
    if (const auto* list = value.If<Value::List>()) {
        for (const Value& item : *list) parts.push_back({fmt::format("[{}]", parts.size()), item, element});
    } else if (const auto* map = value.If<Value::Map>()) {
        for (const auto& [key, entry] : *map) {
            const tickwork::Field* field = type != nullptr ? type->FindField(key) : nullptr;
            parts.push_back({key, entry, field != nullptr ? field->type : element});
        }
    }
    return parts;
}

ValueReader ReaderOfPart(ValueReader read_whole, std::string name) {
    return [read_whole = std::move(read_whole), name = std::move(name)](World& world) -> std::optional<Value> {
        for (Described& part : PartsOf(read_whole(world).value_or(Value()), nullptr)) {
            if (part.name == name) return std::move(part.value);
        }
        return std::nullopt;
    };
}

Item ValueItem(const Described& shown, const ValueReader& read) {
    const auto& [name, value, type] = shown;
    Item item{name, SummaryOf(value, type), type != nullptr ? type->name : ""};
    item.watchable = {read, [read, described = type](World& world) { return SummaryOf(*read(world), described); }};
    if (IsReference(type)) {
        item.children = ComponentItem("", Component::FromValue(value)).children;
    } else if (const auto* entity = value.If<detail::EntityHandle>()) {
        item.children = EntityItem("", Entity(*entity)).children;
    } else if (std::vector<Described> parts = PartsOf(value, type); !parts.empty()) {
        item.items = value.If<Value::List>() != nullptr ? parts.size() : 0;
        item.children = [parts = std::move(parts), read, is_paged = item.items > 0](Page page) {
            return (is_paged ? page : Page()).Of(parts.size(), [&](std::size_t i) {
                return ValueItem(parts[i], ReaderOfPart(read, parts[i].name));
            });
        };
    }
    return item;
}

bool IsBuilt(Self self) { return detail::HeaderOf(self).Is(detail::Header::kPresent | detail::Header::kBuilt); }

std::vector<Item> FieldItems(Self self) {
    const detail::ComponentType& type = detail::TypeOf(self);
    if (type.backend) return MemberItems(*VmOf(self.world()), script::ObjectIn(detail::ReadObject(self)));
    std::vector<Item> items;
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        const ValueReader read = [find = FinderOf(self), i](World& world) -> std::optional<Value> {
            const std::optional<Self> found = find(world);
            return found ? std::optional(detail::GetField(*found, i)) : std::nullopt;
        };
        items.push_back(ValueItem({type.fields[i].name, detail::GetField(self, i), type.fields[i].type}, read));
    }
    if (self.entity() != Entity()) items.push_back(EntityItem("entity", self.entity()));
    return items;
}

/// Siblings must differ in name, so entities that share one get their ids too.
Item ListOfEntities(std::string name, std::vector<Entity> entities) {
    Item item{std::move(name), fmt::format("{} in all", entities.size())};
    item.items = entities.size() > kMostUnpaged ? entities.size() : 0;
    item.children = [entities = std::move(entities)](Page page) {
        std::map<std::string_view, int> uses;
        for (const Entity entity : entities) ++uses[entity.name()];
        return (entities.size() > kMostUnpaged ? page : Page()).Of(entities.size(), [&](std::size_t i) {
            const std::string& own = entities[i].name();
            return EntityItem(uses[own] == 1 && !own.empty() ? own : Summary(entities[i]), entities[i]);
        });
    };
    return item;
}

std::vector<Item> InsideOf(Entity entity) {
    std::vector<Item> items{{"id", std::to_string(entity.id())}};
    const auto add = [&](const char* name, Value (*get)(Entity)) {
        items.push_back(ValueItem({name, get(entity)}, [id = entity.id(), get](World& world) -> std::optional<Value> {
            const Entity found = world.FindById(id);
            return found.alive() ? std::optional(get(found)) : std::nullopt;
        }));
    };
    add("name", [](Entity self) { return Value(self.name()); });
    add("active", [](Entity self) { return Value(self.active()); });
    add("position", [](Entity self) { return Value(self.position()); });
    add("rotation", [](Entity self) { return Value(self.rotation()); });
    add("scale", [](Entity self) { return Value(self.scale()); });
    add("tags", [](Entity self) { return Value(Value::List(self.tags().begin(), self.tags().end())); });
    add("parent", [](Entity self) { return Value(self.parent().handle()); });
    for (std::size_t i = 0; i < detail::ComponentCount(entity); ++i) {
        if (const Self self = detail::ComponentAt(entity, i); IsBuilt(self))
            items.push_back(ComponentItem(self.key(), self.component()));
    }
    if (std::vector<Entity> children = entity.Children(); !children.empty())
        items.push_back(ListOfEntities("children", std::move(children)));
    return items;
}

}  // namespace

Item EntityItem(std::string name, Entity entity) {
    Item item{std::move(name), Summary(entity), "Entity"};
    if (detail::IsReadable(entity)) item.children = [entity](Page /*all*/) { return InsideOf(entity); };
    return item;
}

Item ComponentItem(std::string name, const Component& component) {
    Item item{std::move(name), Summary(component)};
    const std::optional<Self> self = detail::Locate(component);
    if (!self || !IsBuilt(*self)) return item;
    item.type = detail::TypeOf(*self).name;
    item.children = [self = *self](Page /*all*/) { return FieldItems(self); };
    return item;
}

Item ServicesItem(World& world) {
    return {.name = "Services", .children = [&world](Page /*all*/) {
                std::vector<Item> items;
                for (const detail::ComponentType* type : world.project().data().world_services) {
                    if (const std::optional<Self> self = detail::FindService(world.runtime(), *type))
                        items.push_back(ComponentItem(type->name, self->component()));
                }
                return items;
            }};
}

Item EntitiesItem(World& world) {
    std::vector<Entity> roots = world.Entities();
    std::erase_if(roots, [](Entity entity) { return entity.parent() != Entity(); });
    return ListOfEntities("Entities", std::move(roots));
}

std::function<std::optional<Self>(World&)> FinderOf(Self self) {
    const detail::ComponentType& type = detail::TypeOf(self);
    if (type.role == detail::Role::WorldService)
        return [&type](World& world) { return detail::FindService(world.runtime(), type); };
    return [&type, id = self.entity().id(), key = self.key()](World& world) -> std::optional<Self> {
        const Entity entity = world.FindById(id);
        const std::optional<Self> found = entity.alive() ? detail::First(entity, type, key) : std::nullopt;
        return found && &detail::TypeOf(*found) == &type ? found : std::nullopt;
    };
}

}  // namespace tickwork::debug
