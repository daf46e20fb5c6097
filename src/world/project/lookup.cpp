#include "world/project/lookup.h"

#include "base/fail.h"
#include "base/text.h"
#include "tickwork/base/platform/compiler.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/entities/hierarchy.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

using Plans = std::map<std::string, Plan, std::less<>>;

// Apart, so that a Spawn does not pay for preparing the message.
[[noreturn]] TICKWORK_NOINLINE void FailUnknownPlan(const Plans& plans, std::string_view kind, std::string_view name) {
    Fail("unknown {} '{}'{}", kind, name, SuggestKey(name, plans));
}

const Plan& PlanNamed(const Plans& plans, std::string_view kind, std::string_view name) {
    const auto found = plans.find(name);
    if (found == plans.end()) FailUnknownPlan(plans, kind, name);
    return found->second;
}

Self RequireService(Runtime& runtime, const ComponentType& type) {
    if (const std::optional<Self> service = FindService(runtime, type)) return *service;
    Fail("the world has no service {}", type.name);
}

}  // namespace

const ComponentType& TypeNamed(const Runtime& runtime, std::string_view name) {
    if (const ComponentType* type = runtime.data().FindType(name)) return *type;
    Fail("unknown type '{}'{}", name, SuggestKey(name, runtime.data().types_by_name));
}

const ComponentType& TypeFor(const Runtime& runtime, TypeKey key) {
    if (const ComponentType* type = runtime.data().types.FindComponentType(key)) return *type;
    Fail("this C++ type is not in the Registry that the project was loaded with");
}

const Plan& PrefabNamed(const Runtime& runtime, std::string_view name) {
    return PlanNamed(runtime.data().prefabs, "prefab", name);
}
const Plan& SceneNamed(const Runtime& runtime, std::string_view name) {
    return PlanNamed(runtime.data().scenes, "scene", name);
}

std::optional<Self> FindService(Runtime& runtime, const ComponentType& type) {
    const ComponentType& built = *runtime.LinksOf(type).built_as;
    std::optional<Self> derived;
    for (const Address address : runtime.entities.ComponentsOf(kWorldRow)) {
        if (!runtime.pools[address].Is(Header::kBuilt)) continue;
        if (&runtime.pools.TypeOf(address) == &built) return Self(&runtime, address);
        if (!derived && IsA(runtime.pools.TypeOf(address), built)) derived = Self(&runtime, address);
    }
    return derived;
}

Cursor::Cursor(Runtime& runtime, TypeKey type, Intent intent) : Cursor(runtime, TypeFor(runtime, type).id, intent) {}

Cursor::Cursor(Runtime& runtime, std::uint32_t type, Intent intent)
    : runtime_(&runtime), type_(type), layout_(runtime.layout), intent_(intent) {
    const std::vector<ClassId>& family = runtime.type_links[type].family;
    if (family.size() == 1 && runtime.pools.by_type[type].sorted) {
        end_ = runtime.pools.by_type[type].size;
        return;
    }
    for (const ClassId member : family) {
        const Pool& pool = runtime.pools.by_type[member];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            if (runtime.pools[pool.At(i)].Is(Header::kAlive)) sorted_.push_back(pool.At(i));
        }
    }
    std::ranges::sort(sorted_, [&](Address a, Address b) { return RunsBefore(runtime, a, b); });
    end_ = static_cast<std::uint32_t>(sorted_.size());
}

void* Cursor::Next() {
    if (layout_ != runtime_->layout) Fail("a view cannot be kept past the end of a frame");
    const Pools& pools = runtime_->pools;
    while (position_ < end_) {
        address_ = sorted_.empty() ? pools.by_type[type_].At(position_++) : sorted_[position_++];
        // Those of a chunk that is still arriving have not had OnCreate; only they need a look at the entity.
        const Header& header = pools[address_];
        if (!header.Is(Header::kAlive | Header::kBuilt)) continue;
        if (!header.Is(Header::kActive) && !runtime_->entities.records[header.row].findable()) continue;
        if (!sorted_.empty()) return ObjectAs(self(), *runtime_->data().types.component_types()[type_], intent_);
        if (intent_ == Intent::Write) HandOut(self());
        return pools.ObjectOf(address_);
    }
    return nullptr;
}

void* Cursor::Sibling(TypeKey type, Intent intent) const {
    const ComponentType& wanted = TypeFor(*runtime_, type);
    const std::optional<Self> sibling = First(runtime_->EntityAt(runtime_->pools[address_].row), wanted);
    return sibling ? ObjectAs(*sibling, wanted, intent) : nullptr;
}

}  // namespace detail

using detail::Heading;
using detail::Row;

Entity World::Find(std::string_view name_or_path) const {
    detail::Runtime& runtime = *runtime_;
    if (name_or_path.find('/') != std::string_view::npos)
        return runtime.EntityAt(FollowPath(runtime, detail::kNoRow, name_or_path));
    return runtime.EntityAt(runtime.catalog.First(runtime.entities, Heading::Name, name_or_path));
}

Entity World::FindById(std::int64_t id) const {
    const Row row = runtime_->entities.FindId(id);
    return runtime_->entities.records[row].findable() ? runtime_->EntityAt(row) : Entity();
}

std::vector<Entity> World::FindAll(std::string_view name) const {
    return runtime_->EntitiesAt(runtime_->catalog.All(runtime_->entities, Heading::Name, name));
}

std::vector<Entity> World::FindByTag(std::string_view tag) const {
    return runtime_->EntitiesAt(runtime_->catalog.All(runtime_->entities, Heading::Tag, tag));
}

std::vector<Entity> World::FindByChunk(std::string_view chunk) const {
    return runtime_->EntitiesAt(runtime_->catalog.All(runtime_->entities, Heading::Chunk, chunk));
}

std::vector<Entity> World::FindByComponent(std::string_view type) const {
    std::vector<Entity> found;
    for (detail::Cursor cursor(*runtime_, TypeNamed(*runtime_, type).id, detail::Intent::Read);
         cursor.Next() != nullptr;) {
        const Entity entity = runtime_->EntityAt(runtime_->pools[cursor.self().address()].row);
        if (entity != (found.empty() ? Entity() : found.back())) found.push_back(entity);
    }
    return found;
}

std::vector<Entity> World::Entities() const {
    std::vector<Entity> all;
    for (Row row = 1; row < runtime_->entities.records.size(); ++row) {
        if (runtime_->entities.records[row].findable()) all.push_back(runtime_->EntityAt(row));
    }
    return all;
}

Component World::Service(std::string_view type) const {
    return detail::RequireService(*runtime_, TypeNamed(*runtime_, type)).component();
}

void* World::FindService(detail::TypeKey type) const {
    const detail::ComponentType& wanted = TypeFor(*runtime_, type);
    return ObjectAs(detail::RequireService(*runtime_, wanted), wanted);
}

void* World::FindSystem(detail::TypeKey type) const {
    runtime_->RequireOrdered();
    const auto& types = runtime_->data().types.system_types();
    for (std::size_t i = 0; i < runtime_->systems.size(); ++i) {
        if (types[i]->key == type && runtime_->systems[i]) return types[i]->downcast(*runtime_->systems[i]);
    }
    Fail("this system is not in the Registry that the project was loaded with, or is built after the one that asks");
}

}  // namespace tickwork
