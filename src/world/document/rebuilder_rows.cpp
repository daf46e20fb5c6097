// The first half of a Rebuilder: rows and cells, with no object in them yet.

#include <algorithm>

#include "base/fail.h"
#include "world/components/objects.h"
#include "world/document/rebuilder.h"
#include "world/lifecycle/destruction.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

template <class Bits, std::size_t kCount>
Bits FlagsFrom(const Value& map, const std::array<NamedFlag<Bits>, kCount>& flags) {
    Bits bits = 0;
    for (const auto& [name, bit, usual] : flags) {
        const Value* given = map.Find(name);
        if (given == nullptr ? usual : given->As<bool>()) bits |= bit;
    }
    return bits;
}

std::uint64_t MutedBits(const Value& component) {
    std::uint64_t bits = 0;
    for (const Value& name : Optional<Value::List>(component, "muted")) {
        const auto index =
            std::ranges::find(kCallbacks, name.As<std::string>(), &CallbackInfo::name) - kCallbacks.begin();
        if (std::cmp_less(index, kEventCallbackCount)) bits |= 1ULL << index;
    }
    return bits;
}

std::int64_t IdFrom(const Value& entity) {
    const std::int64_t id = entity["id"].AsInteger();
    if (id <= 0) Fail("an entity has the id {}", id);
    return id;
}

}  // namespace

std::shared_ptr<const Label> Rebuilder::LabelFrom(const Value& entity) {
    Label label{entity["name"].As<std::string>(), Optional<std::string>(entity, "prefab"),
                Optional<std::string>(entity, "origin"), Optional<std::string>(entity, "chunk")};
    for (const Value& tag : Optional<Value::List>(entity, "tags")) label.tags.push_back(tag.As<std::string>());
    for (const Value& path : Optional<Value::List>(entity, "overrides"))
        label.overrides.push_back(path.As<std::string>());
    if (latest_label_) label.hash = latest_label_->hash;
    if (!latest_label_ || label != *latest_label_) latest_label_ = MakeLabel(std::move(label));
    return latest_label_;
}

void Rebuilder::AddRow(const Value& entity, std::int64_t explicit_id, std::uint32_t generation, std::uint32_t slot) {
    if (table_.records.size() >= kMostRows) Fail("there are too many entities");
    const auto label = LabelFrom(entity);
    const Row row = rows_.emplace_back(table_.Add(explicit_id, generation, slot));
    runtime_.catalog.File(table_, row, label);
    table_.records.Edit(row).Set(FlagsFrom(entity, kEntityFlags), true);
    Transform& local = table_.transforms.Edit(row);
    local.position = entity["position"].As<vec3>();
    if (const Value* rotation = entity.Find("rotation")) local.rotation = rotation->As<quat>();
    if (const Value* scale = entity.Find("scale")) local.scale = scale->As<vec3>();
}

void Rebuilder::AddAllRows(const OldHandles& old_handles, std::int64_t next_id) {
    for (const auto& entry : old_handles) {
        while (table_.slots.size() <= entry.second.slot) table_.slots.Add({});
    }
    for (const Value& entity : document_["entities"].As<Value::List>()) {
        const std::int64_t id = IdFrom(entity);
        if (table_.FindId(id) != kNoRow) Fail("two entities have the id {}", id);
        const bool automatic = id >= table_.next_id && id < next_id;
        if (automatic) table_.next_id = id;
        const auto old = old_handles.find(id);
        if (old != old_handles.end() && old->second.label->name == entity["name"].As<std::string>()) {
            AddRow(entity, automatic ? 0 : id, old->second.generation, old->second.slot);
        } else {
            AddRow(entity, automatic ? 0 : id, runtime_.NextGeneration(), 0);
        }
    }
    table_.next_id = next_id;
    for (std::uint32_t slot = 1; slot < table_.slots.size(); ++slot) {
        if (table_.slots[slot].generation == 0) table_.slots.Edit(slot).row = std::exchange(table_.free_slot, slot);
    }
    LinkRows();
}

void Rebuilder::AppendRows() {
    for (const Value& entity : document_["entities"].As<Value::List>()) {
        const std::int64_t id = IdFrom(entity);
        if (table_.FindId(id) != kNoRow) Fail("two entities have the id {}", id);
        AddRow(entity, id, runtime_.NextGeneration(), 0);
    }
    LinkRows();
}

void Rebuilder::LinkRows() {
    const auto& entities = document_["entities"].As<Value::List>();
    std::vector<Row> parents(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const std::int64_t id = Optional<std::int64_t>(entities[i], "parent");
        parents[i] = table_.FindId(id);
        if (id != 0 && parents[i] < rows_.front()) Fail("an entity's parent, {}, is missing", id);
    }
    // From the roots down, which a cycle has none of. Only then is the tree safe to walk.
    std::vector<std::vector<Row>> children(rows_.size());
    std::vector<Row> reached;
    for (std::size_t i = 0; i < rows_.size(); ++i)
        (parents[i] == kNoRow ? reached : children[parents[i] - rows_.front()]).push_back(rows_[i]);
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const Row row = reached[i];
        table_.Attach(row, parents[row - rows_.front()]);
        EntityRecord& record = table_.records.Edit(row);
        record.Set(EntityRecord::kActive, record.Is(EntityRecord::kOn) && !record.Is(EntityRecord::kDormant) &&
                                              table_.records[record.parent].Is(EntityRecord::kActive));
        reached.insert(reached.end(), children[row - rows_.front()].begin(), children[row - rows_.front()].end());
    }
    if (reached.size() != rows_.size()) Fail("some entities are their own ancestors");
}

void Rebuilder::AddWorldServices() {
    AddComponentsOf(kWorldRow, Optional<Value::List>(document_, "services"), runtime_.data().world_services);
}

void Rebuilder::AddComponents() {
    const auto& entities = document_["entities"].As<Value::List>();
    for (std::size_t i = 0; i < rows_.size(); ++i)
        AddComponentsOf(rows_[i], Optional<Value::List>(entities[i], "components"), {});
}

/// The saved components whose types remain, after the services that they need today.
void Rebuilder::AddComponentsOf(Row row, const Value::List& saved, std::vector<const ComponentType*> services) {
    if (saved.size() > EntityTable::kMostLinks) Fail("an entity has too many components");
    const Role service_role = row == kWorldRow ? Role::WorldService : Role::EntityService;
    std::vector<Wanted> components;
    std::vector<Wanted> saved_services;
    for (const Value& component : saved) {
        const auto& name = component["type"].As<std::string>();
        const ComponentType* named = runtime_.data().FindType(name);
        const ComponentType* type = named == nullptr ? nullptr : runtime_.LinksOf(*named).built_as;
        if (type == nullptr || type->abstract) {
            Drop(name, "the project no longer has this type");
        } else if (type->role == Role::Component && row != kWorldRow) {
            components.push_back({type, &component});
            const auto& needed = runtime_.LinksOf(*type).entity_services;
            services.insert(services.end(), needed.begin(), needed.end());
        } else if (type->role == service_role && (row != kWorldRow || std::ranges::count(services, type) > 0)) {
            saved_services.push_back({type, &component});
            const auto& needed = runtime_.LinksOf(*type).entity_services;
            services.insert(services.end(), needed.begin(), needed.end());
            services.push_back(type);
        } else {
            Drop(name, "the project no longer builds this type here");
        }
    }

    std::ranges::sort(services, {}, [&](const ComponentType* type) {
        return std::pair(runtime_.LinksOf(*type).service_rank, type->id);
    });
    services.erase(std::ranges::unique(services).begin(), services.end());
    for (const ComponentType* service : services) {
        const auto found = std::ranges::find(saved_services, service, &Wanted::type);
        AddObject(row, {service, found == saved_services.end() ? nullptr : found->saved});
    }
    for (const Wanted& component : components) AddObject(row, component);
}

void Rebuilder::AddObject(Row row, const Wanted& wanted) {
    const bool is_service = wanted.type->role != Role::Component;
    Key key = runtime_.KeyFromPlan(runtime_.LinksOf(*wanted.type).service_key);
    if (!is_service) {
        const Value* given = wanted.saved->Find("key");
        key = runtime_.keys.Intern((given != nullptr ? *given : (*wanted.saved)["type"]).As<std::string>());
    }
    if (runtime_.Find(row, key)) Fail("an entity has two components with the key '{}'", runtime_.keys.Text(key));

    std::uint64_t bits = Header::kAlive;
    bits |= wanted.saved == nullptr ? Header::kEnabled
                                    : FlagsFrom(*wanted.saved, kComponentFlags) | MutedBits(*wanted.saved);
    const bool wants_to_run = (bits & (Header::kEnabled | Header::kWaiting)) == Header::kEnabled;
    if (wants_to_run && table_.records[row].Is(EntityRecord::kActive)) bits |= Header::kActive;
    const Address address = AddCell(runtime_, row, table_.records[row].link_count, *wanted.type, key, bits);
    EnlistNew(runtime_, address, !is_service);
    objects_.push_back({address, wanted.saved});
    if (is_service && wanted.saved != nullptr)
        rekeyed_[{row, '@' + (*wanted.saved)["type"].As<std::string>()}] = address;
}

std::optional<Address> Rebuilder::OwnerFrom(const Value& value) const {
    const std::int64_t id = value["id"].AsInteger();
    const Row row = table_.FindId(id);
    if (id != 0 && row == kNoRow) Fail("the entity {} is missing", id);
    const auto& key = value["key"].As<std::string>();
    if (const auto service = rekeyed_.find({row, key}); service != rekeyed_.end()) return service->second;
    const std::optional<Key> symbol = runtime_.keys.Find(key);
    return symbol ? runtime_.Find(row, *symbol) : std::nullopt;
}

void Rebuilder::QueueDestruction() {
    for (const Value& target : Optional<Value::List>(document_, "destroyed")) {
        if (target.Find("key") != nullptr) {
            const std::optional<Address> address = OwnerFrom(target);
            if (address && runtime_.pools.TypeOf(*address).role == Role::Component) RemoveComponent(runtime_, *address);
        } else if (const Row row = table_.FindId(IdFrom(target))) {
            DestroyEntity(runtime_, row);
        }
    }
}

}  // namespace tickwork::detail
