#include "world/lifecycle/factory.h"

#include "base/fail.h"
#include "tickwork/base/platform/compiler.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/entities/hierarchy.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"
#include "world/project/overrides.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

constexpr std::uint64_t kCreationCallbacks =
    CallbackBit(Callback::Create) | CallbackBit(Callback::Init) | CallbackBit(Callback::Activate);

std::int64_t IdFor(const EntityPlan& planned, const Placement& placement) {
    return planned.parent == EntityPlan::kRoot && placement.id != 0 ? placement.id : planned.id;
}

/// Explicit ids are set aside first, so that an automatic one earlier in the batch skips them.
std::vector<std::int64_t> ReserveIds(Runtime& runtime, const Plan& plan, const Placement& placement) {
    std::vector<std::int64_t> ids;
    if (plan.ids.empty() && placement.id == 0) return ids;
    for (const EntityPlan& planned : plan.entities) {
        const std::int64_t id = IdFor(planned, placement);
        if (id == 0) continue;
        RequireFreeId(runtime, id);
        ids.push_back(id);
    }
    std::ranges::sort(ids);
    if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end())
        Fail("the id {} would be taken twice", *twice);
    for (const std::int64_t id : ids) runtime.entities.Reserve(id);
    return ids;
}

/// An automatic id avoids those that any scene gives, so that what persists cannot stand in a scene's way.
void SkipReservedIds(Runtime& runtime) {
    EntityTable& table = runtime.entities;
    const std::vector<std::int64_t>& scene_ids = runtime.data().scene_ids;
    if (scene_ids.empty()) return;
    while (std::ranges::binary_search(scene_ids, table.next_id) || table.IsSetAside(table.next_id)) ++table.next_id;
}

void FileEntity(Runtime& runtime, Row row, const EntityPlan& planned, const Placement& placement) {
    const bool renamed = planned.parent == EntityPlan::kRoot && !placement.name.empty();
    if (!renamed && placement.chunk.empty()) {
        runtime.catalog.File(runtime.entities, row, planned.label);
        return;
    }
    Label label = *planned.label;
    if (renamed) label.name = placement.name;
    label.chunk = placement.chunk;
    runtime.catalog.File(runtime.entities, row, MakeLabel(std::move(label)));
}

/// Step 1. If a constructor throws, what was built goes again and the id counter is put back.
void BuildAll(Runtime& runtime, const Plan& plan, const Placement& placement) {
    EntityTable& table = runtime.entities;
    const Row first = table.records.size();
    const std::int64_t first_id = table.next_id;
    const std::vector<std::int64_t> reserved = ReserveIds(runtime, plan, placement);
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    try {
        for (const EntityPlan& planned : plan.entities) {
            const Row parent = planned.parent == EntityPlan::kRoot ? placement.parent : first + planned.parent;
            BuildEntity(runtime, planned, placement, parent, false);
        }
    } catch (...) {
        for (Row row = first; row < table.records.size(); ++row) {
            if (table.records[row].Is(EntityRecord::kPresent)) Evict(runtime, row);
            table.records.Edit(row).stamp = first_id;
        }
        for (const std::int64_t id : reserved) table.Unreserve(id);
        table.next_id = first_id;
        throw;
    }

    const auto resolve = [&](std::size_t link) {
        const std::uint32_t target = plan.links[link].target;
        if (target != LinkPlan::kOutside) return runtime.EntityAt(first + target);
        return link < placement.outside.size() ? placement.outside[link] : Entity();
    };
    const LinkResolver resolver = std::ref(resolve);
    const Address* address = table.links.begin() + table.records[first].first_link;
    for (const EntityPlan& planned : plan.entities) {
        for (const ComponentPlan& component : planned.components) {
            if (!component.fields.empty() || !component.type->injections.empty())
                FillComponent(runtime, *address, component, resolver);
            ++address;
        }
    }
}

/// Steps 2 to 4. They take the components as they stand now: one that is added meanwhile is a batch of its own.
void Awaken(Runtime& runtime, std::span<const Address> components, std::uint64_t callbacks) {
    const bool editing = runtime.options.start == Start::Editing;
    if ((callbacks & kCreationCallbacks) == 0 && !editing) {
        for (const Address address : components) {
            Header& header = runtime.pools.Edit(address);
            header.Set(Header::kCreated | Header::kReady | (header.Is(Header::kActive) ? Header::kOpen : 0), true);
        }
        return;
    }
    const Worklist batch(runtime, components);
    for (const Address address : batch) RunCreate(runtime, address);
    for (const Address address : batch) RunInit(runtime, address);
    if (editing) return;
    for (const Address address : batch) RunFirstActivate(runtime, address);
}

std::uint64_t FirstBits(const Runtime& runtime, bool enabled, bool entity_active) {
    return Header::kAlive | (enabled ? Header::kEnabled : 0) | (enabled && entity_active ? Header::kActive : 0) |
           (runtime.options.start == Start::Editing ? Header::kMuted : 0);
}

std::size_t PositionFor(const Runtime& runtime, Row row, const ComponentType& type, const std::string& key) {
    const bool by_key = runtime.project.settings().component_order == ComponentOrder::Key;
    const std::span<const Address> all = runtime.entities.ComponentsOf(row);
    const auto runs_later = [&](Address other) {
        const ComponentType& other_type = runtime.pools.TypeOf(other);
        if (type.role != Role::Component) {
            return other_type.role == Role::Component ||
                   runtime.LinksOf(other_type).service_rank > runtime.LinksOf(type).service_rank;
        }
        const Key other_key = runtime.pools[other].key;
        return other_type.role == Role::Component &&
               (other_key == kClassKey || (by_key && runtime.keys.Text(other_key) > key));
    };
    return static_cast<std::size_t>(std::ranges::find_if(all, runs_later) - all.begin());
}

/// Step 1 for components that join a row which may have some already, but for filling them. The last goes `before`
/// another, if that is given.
std::vector<Address> BuildComponents(Runtime& runtime, Row row, const std::vector<ComponentPlan>& components,
                                     std::optional<Address> before = std::nullopt) {
    std::vector<Address> added;
    const bool active = runtime.entities.records[row].Is(EntityRecord::kActive);
    try {
        for (const ComponentPlan& planned : components) {
            const std::size_t position = before && &planned == &components.back()
                                             ? runtime.entities.PositionOf(row, *before)
                                             : PositionFor(runtime, row, *planned.type, planned.key);
            added.push_back(AddCell(runtime, row, position, *planned.type, runtime.KeyFromPlan(planned.key_symbol),
                                    FirstBits(runtime, planned.enabled, active)));
            // Only a second one on the same entity can be out of order without its row showing it.
            Pool& pool = runtime.pools.by_type[planned.type->id];
            if (pool.size > 1 && runtime.pools[pool.At(pool.size - 2)].row == row) pool.sorted = false;
            Construct(runtime, added.back());
        }
    } catch (...) {
        for (const Address address : added) {
            runtime.entities.Unlink(row, address);
            Release(runtime, address);
        }
        throw;
    }
    for (const Address address : added) EnlistNew(runtime, address, false);
    return added;
}

/// Takes such components through steps 1 to 4. Returns the last.
Address Extend(Runtime& runtime, Row row, const std::vector<ComponentPlan>& components) {
    std::vector<Address> added;
    {
        const Scoped frozen(runtime.freeze, Freeze::Constructor);
        added = BuildComponents(runtime, row, components);
        for (std::size_t i = 0; i < added.size(); ++i) FillComponent(runtime, added[i], components[i], {});
    }
    Awaken(runtime, added, kCreationCallbacks);
    return added.back();
}

/// The component, after those of its entity services that the row lacks.
std::vector<ComponentPlan> WithServices(const Runtime& runtime, Row row, ComponentPlan planned) {
    std::vector<ComponentPlan> components;
    for (const ComponentType* service : runtime.LinksOf(*planned.type).entity_services) {
        if (!runtime.Find(row, runtime.KeyFromPlan(runtime.LinksOf(*service).service_key)))
            components.push_back(PlanService(runtime.data(), *service));
    }
    components.push_back(std::move(planned));
    return components;
}

}  // namespace

void RequireFreeId(const Runtime& runtime, std::int64_t id) {
    if (id < 0) Fail("an id must be above 0, not {}", id);
    if (const Row row = runtime.entities.FindId(id)) Fail("the id {} is taken by {}", id, PathOf(runtime, row));
    if (runtime.entering != nullptr && std::ranges::binary_search(runtime.entering->ids, id))
        Fail("the id {} belongs to the scene that is being entered", id);
    if (runtime.streamer != nullptr && runtime.streamer->Keeps(id))
        Fail("the id {} is taken by an entity of a suspended chunk", id);
}

// Spawning is little else than this, so all that it calls is inlined.
TICKWORK_FLATTEN Row BuildEntity(Runtime& runtime, const EntityPlan& planned, const Placement& placement, Row parent,
                                 bool dormant) {
    EntityTable& table = runtime.entities;
    const std::int64_t id = IdFor(planned, placement);
    if (id == 0) SkipReservedIds(runtime);
    const Row row = table.Add(id, runtime.NextGeneration());
    const bool active = planned.active && !dormant && table.records[parent].Is(EntityRecord::kActive);
    table.records.Edit(row).Set(EntityRecord::kOn, planned.active);
    table.records.Edit(row).Set(EntityRecord::kActive, active);
    table.records.Edit(row).Set(EntityRecord::kDormant, dormant);
    table.transforms.Edit(row) =
        planned.parent == EntityPlan::kRoot && placement.local ? *placement.local : planned.local;
    table.Attach(row, parent);
    FileEntity(runtime, row, planned, placement);

    std::size_t services = 0;
    for (const ComponentPlan& component : planned.components) {
        const bool is_service = component.type->role != Role::Component;
        const Address address = AddCell(
            runtime, row, table.records[row].link_count, *component.type, runtime.KeyFromPlan(component.key_symbol),
            FirstBits(runtime, component.enabled, active) | (dormant ? Header::kWaiting : 0));
        EnlistNew(runtime, address, !is_service);
        if (is_service) ++services;
    }

    const std::span<const Address> all = table.ComponentsOf(row);
    const bool has_class = !all.empty() && planned.components.back().key_symbol == kClassKey;
    for (std::size_t i = 0; i < services; ++i) Construct(runtime, all[i]);
    if (has_class) Construct(runtime, all.back());
    for (std::size_t i = services; i < all.size() - (has_class ? 1 : 0); ++i) Construct(runtime, all[i]);
    return row;
}

Value ResolveLinks(const Type& type, Value value, const LinkResolver& resolve) {
    ForEachLeaf(value, [&](Value& leaf) {
        if (const auto* link = leaf.If<EntityLink>()) leaf = resolve(static_cast<std::size_t>(link->number));
    });
    CompleteReferences(type, value, false);
    return value;
}

void FillComponent(Runtime& runtime, Address address, const ComponentPlan& planned, const LinkResolver& resolve) {
    for (const FieldPlan& field : planned.fields) {
        if (field.has_links) {
            SetField(runtime, address, field.index,
                     ResolveLinks(*planned.type->fields[field.index].type, field.value, resolve));
        } else {
            SetField(runtime, address, field.index, field.value);
        }
    }
    if (!planned.type->injections.empty()) InjectServices(runtime, address);
}

void RunCreate(Runtime& runtime, Address address) {
    if (!runtime.pools[address].Is(Header::kAlive)) return;
    runtime.pools.Edit(address).Set(Header::kCreated, true);
    if (!Call(runtime, address, Callback::Create)) SetEnabled(runtime, address, false);
}

void RunInit(Runtime& runtime, Address address) {
    if (runtime.pools[address].Is(Header::kAlive) && !Call(runtime, address, Callback::Init))
        SetEnabled(runtime, address, false);
}

void RunFirstActivate(Runtime& runtime, Address address) {
    runtime.pools.Edit(address).Set(Header::kReady, true);
    SyncActivation(runtime, address);
}

void Announce(Runtime& runtime, Row row) {
    const EntityRecord& record = runtime.entities.records[row];
    if (!record.Is(EntityRecord::kAlive) || record.Is(EntityRecord::kAnnounced)) return;
    runtime.entities.records.Edit(row).Set(EntityRecord::kAnnounced, true);
    Broadcast(runtime, Callback::EntityCreated, row);
}

void CountCreation(Runtime& runtime, std::size_t entities, std::string_view what) {
    if (runtime.ended) Fail("cannot create '{}': the run has ended", what);
    if (runtime.entities.records.size() + entities > kMostRows) {
        Fail("cannot create '{}': a world holds at most {} entities", what, kMostRows);
    }
    if (runtime.chain.creations_left && --*runtime.chain.creations_left < 0) {
        Fail(
            "a chain of callbacks was stopped at its limit: the destruction step keeps creating '{}' (at most {}, and "
            "{} more "
            "for each entity)",
            what, Chain::kMostCreations, Chain::kCreationsEach);
    }
}

Row CreateBatch(Runtime& runtime, const Plan& plan, const Placement& placement) {
    if (plan.entities.empty()) return kNoRow;
    const EntityTable& table = runtime.entities;
    const Row first = table.records.size();
    BuildAll(runtime, plan, placement);
    const Row end = table.records.size();
    Awaken(runtime, {table.links.begin() + table.records[first].first_link, table.links.end()}, plan.callbacks);

    if (placement.parent != kNoRow && table.records[first].parent == placement.parent) {
        TellOf(runtime, first, Callback::AddedToParent, runtime.EntityAt(placement.parent));
        TellOf(runtime, placement.parent, Callback::ChildAdded, runtime.EntityAt(first));
    }
    for (Row row = first; row < end && !placement.silent; ++row) Announce(runtime, row);
    return first;
}

void CreateServices(Runtime& runtime) {
    std::vector<ComponentPlan> services;
    for (const ComponentType* type : runtime.data().world_services)
        services.push_back(PlanService(runtime.data(), *type));

    if (!services.empty()) Extend(runtime, kWorldRow, services);
}

Address AddPlanned(Runtime& runtime, Row row, ComponentPlan planned) {
    return Extend(runtime, row, WithServices(runtime, row, std::move(planned)));
}

std::vector<Address> BuildComponent(Runtime& runtime, Row row, const ComponentPlan& planned,
                                    std::optional<Address> before) {
    return BuildComponents(runtime, row, WithServices(runtime, row, planned), before);
}

Self Add(Entity entity, const ComponentType& type, const Fields& fields) {
    const Located target(entity.handle());
    Runtime& runtime = *target.runtime;
    const ChainStep step(runtime, "AddTo", target.row);
    const ComponentType& built = *runtime.LinksOf(type).built_as;
    if (!target.record().Is(EntityRecord::kAlive))
        Fail("cannot add {} to {}, which has been destroyed", type.name, entity.path());
    if (built.role != Role::Component) Fail("{} is a service: inject it, and it is built when needed", type.name);
    if (built.abstract) Fail("{} is abstract: add a type derived from it, or name one under `bindings`", type.name);
    if (target.record().link_count >= EntityTable::kMostLinks)
        Fail("an entity holds at most {} components", EntityTable::kMostLinks);

    std::vector<ComponentPlan> components{{.type = &built}};
    for (const auto& [field, value] : fields) Override(runtime, components.back(), field, value);
    CheckOverrides(runtime, components, entity);
    CountCreation(runtime, 0, type.name);

    Key& key = components.back().key_symbol;
    do {
        key = kNumberedKey | runtime.next_key++;
    } while (runtime.Find(target.row, key));
    components.back().key = runtime.keys.Text(key);
    return {&runtime, AddPlanned(runtime, target.row, std::move(components.back()))};
}

}  // namespace tickwork::detail
