#include <algorithm>
#include <array>

#include "base/hash.h"
#include "world/components/objects.h"
#include "world/entities/compaction.h"
#include "world/entities/hierarchy.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/factory.h"
#include "world/modules.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

const Method::Invoke& HookOf(const ComponentType& type, EditorHook hook) {
    return type.editor_hooks.at(static_cast<std::size_t>(hook));
}

std::vector<Component> InHookOrder(Runtime& runtime, std::vector<Address> addresses) {
    std::ranges::sort(addresses, {}, [&](Address address) {
        const Header& header = runtime.pools[address];
        return std::tuple(header.row, header.key != kClassKey, runtime.entities.PositionOf(header.row, address));
    });
    std::vector<Component> components;
    for (const Address address : addresses) {
        if (runtime.pools[address].Is(Header::kAlive)) components.push_back(Self(&runtime, address).component());
    }
    return components;
}

}  // namespace

std::vector<Component> Hooked(Entity entity, EditorHook hook) {
    if (!entity.alive()) return {};
    Runtime& runtime = *entity.handle().runtime;
    std::vector<Address> addresses;
    for (const Address address : runtime.entities.ComponentsOf(runtime.RowOf(entity))) {
        if (HookOf(runtime.pools.TypeOf(address), hook)) addresses.push_back(address);
    }
    return InHookOrder(runtime, std::move(addresses));
}

std::vector<Component> Hooked(const World& world, EditorHook hook) {
    Runtime& runtime = world.runtime();
    std::vector<Address> addresses;
    for (const auto& type : runtime.data().types.component_types()) {
        if (!HookOf(*type, hook)) continue;
        const Pool& pool = runtime.pools.by_type[type->id];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            if (runtime.pools[pool.At(i)].Is(Header::kAlive)) addresses.push_back(pool.At(i));
        }
    }
    return InHookOrder(runtime, std::move(addresses));
}

bool InvokeHook(const Component& component, EditorHook hook, Arguments arguments, void* result) {
    if (!component.alive()) return false;
    const Self self = Require(component);
    const BusyScope busy(self.runtime());
    try {
        HookOf(TypeOf(self), hook)(ObjectOf(self), &self, arguments, result);
        return true;
    } catch (...) {
        ReportException(self);
        return false;
    }
}

Key AddPlanKey(World& world, std::string_view key) {
    Runtime& runtime = world.runtime();
    runtime.plan_keys.push_back(runtime.keys.Intern(key));
    return static_cast<Key>(runtime.plan_keys.size() - 1);
}

std::optional<Self> FindByKey(Entity entity, std::string_view key) {
    const Located located(entity.handle());
    const std::optional<Address> address = located.runtime->Find(located.row, located.runtime->keys.Intern(key));
    return address ? std::optional(Self(located.runtime, *address)) : std::nullopt;
}

Value DefaultOfField(World& world, const ComponentType& type, std::size_t index) {
    Runtime& runtime = world.runtime();
    const Pool& pool = runtime.pools.by_type[type.id];
    for (std::uint32_t i = pool.size; i > 0; --i) {
        if (runtime.pools[pool.At(i - 1)].Is(Header::kBuilt)) return DefaultOfField(runtime, pool.At(i - 1), index);
    }
    if (type.backend) return {};
    const std::shared_ptr<void> fresh(NewObject(type), [&type](void* object) { DeleteObject(type, object); });
    return Read(*type.fields[index].type, static_cast<const char*>(fresh.get()) + type.fields[index].offset);
}

Entity ConstructRoot(World& world, EntityPlan planned) {
    Runtime& runtime = world.runtime();
    if (runtime.entities.FindId(planned.id) != kNoRow) planned.id = 0;
    const Row row = runtime.entities.records.size();
    try {
        BuildEntity(runtime, planned, {}, kNoRow, false);
    } catch (...) {
        ReportException(runtime);
        Evict(runtime, row);
        return {};
    }
    return runtime.EntityAt(row);
}

void InjectIntoService(Self self) {
    if (TypeOf(self).role != Role::Component) InjectServices(self.runtime(), self.address());
}

void RunCreate(Self self) { RunCreate(self.runtime(), self.address()); }
void RunInit(Self self) { RunInit(self.runtime(), self.address()); }
void SetEnabled(Self self, bool enabled) { SetEnabled(self.runtime(), self.address(), enabled); }

void DetachQuietly(Entity entity) {
    const Located located(entity.handle());
    located.runtime->entities.Detach(located.row);
}

void AttachQuietly(Entity root, Entity parent) {
    const Located located(root.handle());
    if (parent.alive()) Adopt(*located.runtime, located.row, located.runtime->RowOf(parent));
    RefreshActive(*located.runtime, located.row);
}

void PlaceQuietly(Entity entity, const Transform& local) {
    const Located located(entity.handle());
    located.runtime->entities.transforms.Edit(located.row) = local;
}

void NameScene(World& world, std::string name) { world.runtime().scene = std::move(name); }

void EndEditFrame(World& world) {
    Runtime& runtime = world.runtime();
    RunDestruction(runtime);
    TidyUp(runtime);
    ++runtime.clock.frame;
}

std::uint64_t StructureRevision(const World& world) {
    const Runtime& runtime = world.runtime();
    const std::array<std::uint64_t, 3> counters{runtime.layout, runtime.generation, runtime.destroy_queue.size()};
    return Hash({reinterpret_cast<const char*>(counters.data()), sizeof(counters)});
}

}  // namespace tickwork::detail
