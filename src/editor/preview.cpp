#include "editor/preview.h"

#include <algorithm>
#include <ranges>

#include "tickwork/state/saves.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/entities/compaction.h"
#include "world/entities/hierarchy.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/factory.h"
#include "world/schedule/dispatch.h"

namespace tickwork::editor {
namespace {

/// What editor hooks spawn gets them too, this many times over.
constexpr int kMostGreetings = 100;

WorldOptions ForEditing(WorldOptions options) {
    options.start = Start::Editing;
    options.profiler = nullptr;
    return options;
}

/// In a form that differs only if the field does; null if nothing gives it.
Value Given(const Resolved& resolved, const detail::ComponentPlan& component, std::uint32_t index) {
    const auto found = std::ranges::find(component.fields, index, &detail::FieldPlan::index);
    if (found == component.fields.end()) return {};
    return WithLinks(found->value, resolved, [](const Link& link) { return Value(link.target); });
}

}  // namespace

Value WithLinks(Value value, const Resolved& resolved, const std::function<Value(const Link&)>& replace) {
    ForEachLeaf(value, [&](Value& leaf) {
        if (const auto* link = leaf.If<detail::EntityLink>())
            leaf = replace(resolved.links[static_cast<std::size_t>(link->number)]);
    });
    return value;
}

Preview::Preview(const Document& document, WorldOptions options)
    : document_(document), world_(document.library().project(), ForEditing(std::move(options))) {}

ItemId Preview::ItemOf(Entity entity) const {
    const std::uint32_t slot = entity.handle().slot;
    return slot < item_by_slot_.size() && EntityOf(item_by_slot_[slot]) == entity ? item_by_slot_[slot] : kNoItem;
}

Value Preview::DefaultOf(const detail::ComponentType& type, std::size_t field) {
    Value& known = defaults_[{type.id, field}];
    const detail::Pool& pool = runtime_.pools.by_type[type.id];
    for (std::uint32_t i = pool.size; i > 0 && known.is_null(); --i) {
        if (runtime_.pools[pool.At(i - 1)].Is(detail::Header::kBuilt))
            return known = DefaultOfField(runtime_, pool.At(i - 1), field);
    }
    if (!known.is_null() || type.backend) return known;
    const std::shared_ptr<void> fresh(NewObject(type), [&type](void* object) { DeleteObject(type, object); });
    return known = Read(*type.fields[field].type, static_cast<const char*>(fresh.get()) + type.fields[field].offset);
}

void Preview::Owning(ItemId id, const std::function<void()>& call) {
    const detail::Row first = runtime_.entities.records.size();
    call();
    for (detail::Row row = first; row < runtime_.entities.records.size() && id != kNoItem; ++row) {
        std::vector<Entity>& spawned = twins_[id].spawned;
        if (spawned.size() == spawned.capacity()) std::erase_if(spawned, std::not_fn(&Entity::alive));
        spawned.push_back(runtime_.EntityAt(row));
    }
}

void Preview::Fill() {
    const detail::Scoped busy(runtime_.busy, true);
    twins_.resize(document_.size());
    Build(document_.Subtree(kNoItem), {});
    Greet();
}

void Preview::Follow(std::vector<ItemId> touched) {
    const detail::Scoped busy(runtime_.busy, true);
    twins_.resize(document_.size());
    std::ranges::sort(touched);
    touched.erase(std::ranges::unique(touched).begin(), touched.end());

    std::vector<ItemId> going;
    std::vector<ItemId> coming;
    std::vector<ItemId> created;
    std::vector<Update> updates;
    for (const ItemId id : touched) {
        const Item& item = document_[id];
        Twin& twin = twins_[id];
        const bool stays = item.present && twin.entity.alive() && twin.shown->CanBecome(*item.resolved);
        if (stays) {
            updates.push_back({id, std::exchange(twin.shown, item.resolved), twin.parent != item.parent});
            twin.told_of_deletion = false;
            continue;
        }
        if (twin.shown) going.push_back(id);
        if (item.present) coming.push_back(id);
        if (item.present && !twin.shown) created.push_back(id);
    }
    for (const ItemId id : going | std::views::reverse) {
        if (!document_[id].present && !twins_[id].told_of_deletion) TellItem(id, Hook::Delete);
    }
    for (const Update& update : updates) {
        const Entity entity = EntityOf(update.id);
        if (update.reparented && entity.alive()) runtime_.entities.Detach(runtime_.RowOf(entity));
    }
    Remove(going);
    Build(coming, updates);
    std::vector<std::vector<std::pair<std::string, std::string>>> changed_fields;
    for (const Update& update : updates) changed_fields.push_back(TakeUp(update));
    Greet();
    for (const ItemId id : created) TellItem(id, Hook::Create);
    for (std::size_t i = 0; i < updates.size(); ++i) Announce(updates[i], changed_fields[i]);
}

void Preview::AnnounceDeletion(ItemId root) {
    const std::vector<ItemId> ids = document_.Subtree(root);
    for (const ItemId id : ids | std::views::reverse) {
        if (id < twins_.size() && !std::exchange(twins_[id].told_of_deletion, true)) TellItem(id, Hook::Delete);
    }
}

void Preview::Remove(const std::vector<ItemId>& ids) {
    // One that is only being built anew leaves its children behind.
    for (const ItemId id : ids) {
        for (const ItemId child : document_[id].present ? document_.Children(id) : std::vector<ItemId>()) {
            if (EntityOf(child).alive()) runtime_.entities.Detach(runtime_.RowOf(EntityOf(child)));
        }
    }
    for (const ItemId id : ids) {
        const Twin twin = std::exchange(twins_[id], {});
        twin.entity.Destroy();
        for (const Entity spawned : twin.spawned) spawned.Destroy();
    }
    RunDestruction(runtime_);
}

std::uint32_t Preview::SymbolOf(const std::string& key) {
    if (key == content::kClassKey) return detail::kClassKey;
    // The project's table has only the keys that its files had, so the world's is carried on from there.
    const auto [known, is_new] = symbols_.try_emplace(key, runtime_.plan_keys.size());
    if (is_new) runtime_.plan_keys.push_back(runtime_.keys.Intern(key));
    return known->second;
}

void Preview::Construct(ItemId id) {
    const std::shared_ptr<const Resolved> resolved = document_[id].resolved;
    detail::EntityPlan plan{
        .label = detail::MakeLabel({.name = resolved->name, .prefab = resolved->prefab, .tags = resolved->tags}),
        .local = resolved->local,
        .active = resolved->active,
        .id = runtime_.entities.FindId(resolved->id) == detail::kNoRow ? std::max<std::int64_t>(resolved->id, 0) : 0};
    for (const detail::ComponentPlan& component : resolved->components)
        plan.components.push_back({component.type, component.key, component.enabled, {}, SymbolOf(component.key)});
    PutInRunningOrder(runtime_.data(), plan.components);

    twins_[id] = {.shown = resolved};
    const detail::Row row = runtime_.entities.records.size();
    try {
        BuildEntity(runtime_, plan, {}, detail::kNoRow, false);
    } catch (...) {
        ReportException(runtime_);
        Evict(runtime_, row);
        return;
    }
    const Entity entity = twins_[id].entity = runtime_.EntityAt(row);
    if (item_by_slot_.size() <= entity.handle().slot) item_by_slot_.resize(entity.handle().slot + 1);
    item_by_slot_[entity.handle().slot] = id;
}

void Preview::Hang(ItemId id) {
    const Entity entity = EntityOf(id);
    if (!entity.alive() || entity.parent() != Entity()) return;
    twins_[id].parent = document_[id].parent;
    const Entity parent = EntityOf(twins_[id].parent);
    if (parent.alive()) Adopt(runtime_, runtime_.RowOf(entity), runtime_.RowOf(parent));
    RefreshActive(runtime_, runtime_.RowOf(entity));
}

void Preview::Fill(ItemId id, const detail::ComponentPlan& component) {
    const auto address = runtime_.Find(runtime_.RowOf(EntityOf(id)), runtime_.keys.Intern(component.key));
    const std::vector<Link>& links = twins_[id].shown->links;
    if (!address) return;
    FillComponent(runtime_, *address, component, [&](std::size_t link) {
        const Entity target = EntityOf(links[link].target);
        return target.alive() ? target : Entity();
    });
}

/// Creation steps 1 to 3, as one batch.
void Preview::Build(const std::vector<ItemId>& ids, const std::vector<Update>& updates) {
    std::vector<std::pair<ItemId, detail::Address>> batch;
    {
        const detail::Scoped frozen(runtime_.freeze, detail::Freeze::Constructor);
        for (const ItemId id : ids) Construct(id);
        for (const ItemId id : ids) Hang(id);
        for (const Update& update : updates) Hang(update.id);
        for (const ItemId id : ids) {
            for (const ItemId child : document_.Children(id)) Hang(child);
            if (!EntityOf(id).alive()) continue;
            for (const detail::ComponentPlan& component : twins_[id].shown->components) Fill(id, component);
            for (const detail::Address address : runtime_.entities.ComponentsOf(runtime_.RowOf(EntityOf(id)))) {
                if (runtime_.pools.TypeOf(address).role != detail::Role::Component) InjectServices(runtime_, address);
                batch.emplace_back(id, address);
            }
        }
    }
    for (const auto step : {detail::RunCreate, detail::RunInit}) {
        for (const auto& each : batch) Owning(each.first, [&] { step(runtime_, each.second); });
    }
}

/// Returns the key and the name of each field that changed.
std::vector<std::pair<std::string, std::string>> Preview::TakeUp(const Update& update) {
    std::vector<std::pair<std::string, std::string>> changed;
    const Entity entity = EntityOf(update.id);
    if (!entity.alive()) return changed;
    const Resolved& before = *update.before;
    const Resolved& now = *twins_[update.id].shown;
    const detail::Row row = runtime_.RowOf(entity);
    if (before.name != now.name || before.tags != now.tags) {
        Relabel(runtime_, row, [&](detail::Label& label) {
            label.name = now.name;
            label.tags = now.tags;
        });
    }
    if (before.local != now.local) runtime_.entities.transforms.Edit(row) = now.local;
    if (before.active != now.active) entity.SetActive(now.active);
    for (std::size_t i = 0; i < now.components.size(); ++i) {
        const detail::ComponentPlan& component = now.components[i];
        const auto address = runtime_.Find(row, runtime_.keys.Intern(component.key));
        if (!address) continue;
        if (before.components[i].enabled != component.enabled) {
            SetEnabled(runtime_, *address, component.enabled);
            changed.emplace_back(component.key, "enabled");
        }
        detail::ComponentPlan refill{component.type, component.key};
        for (std::uint32_t index = 0; index < component.type->fields.size(); ++index) {
            const bool differs = Given(before, before.components[i], index) != Given(now, component, index);
            if (differs) {
                SetField(runtime_, *address, index, DefaultOf(*component.type, index));
                changed.emplace_back(component.key, component.type->fields[index].name);
            }
            // The entity that a link leads to may be a new one.
            const auto given = std::ranges::find(component.fields, index, &detail::FieldPlan::index);
            if (given != component.fields.end() && (differs || given->has_links)) refill.fields.push_back(*given);
        }
        Fill(update.id, refill);
    }
    return changed;
}

void Preview::Announce(const Update& update, const std::vector<std::pair<std::string, std::string>>& fields) {
    const std::shared_ptr<const Resolved> now = twins_[update.id].shown;
    if (update.before->name != now->name) TellItem(update.id, Hook::Rename, update.before->name);
    if (update.reparented || update.before->local != now->local) {
        for (const ItemId id : document_.Subtree(update.id)) TellItem(id, Hook::SetTransform);
    }
    Owning(update.id, [&] {
        for (const auto& [key, field] : fields) {
            for (const auto& [component, name] : Concerned(EntityOf(update.id), Hook::FieldChanged, key, field))
                Tell(component, Hook::FieldChanged, name);
        }
    });
}

/// The passes that follow creation, for every entity that has not had them.
void Preview::Greet() {
    for (int round = 0; round < kMostGreetings && greeted_ < runtime_.entities.records.size(); ++round) {
        std::vector<Entity> fresh;
        for (; greeted_ < runtime_.entities.records.size(); ++greeted_) {
            if (runtime_.entities.records[greeted_].findable()) fresh.push_back(runtime_.EntityAt(greeted_));
        }
        const auto pass = [&](auto tell) {
            for (const Entity entity : fresh) Owning(ItemOf(entity), [&] { tell(entity); });
        };
        pass([](Entity entity) { Tell(entity, Hook::SetTransform); });
        pass([](Entity entity) { Tell(entity, Hook::Init); });
        pass([&](Entity entity) { Tell(entity, Hook::MakeVisible, !document_.IsHidden(ItemOf(entity))); });
        if (!visualiser.empty()) pass([&](Entity entity) { Tell(entity, Hook::SetVisualiser, visualiser); });
    }
}

void Preview::RunFrame(float dt) {
    {
        const detail::Scoped busy(runtime_.busy, true);
        for (const Component& component : Hooked(world_, Hook::Update)) {
            if (component.alive() && component.active())
                Owning(ItemOf(component.entity()), [&] { Tell(component, Hook::Update, dt); });
        }
        Greet();
        RunDestruction(runtime_);
        TidyUp(runtime_);
        greeted_ = runtime_.entities.records.size();
        ++runtime_.clock.frame;
    }
    // Scripts collect their garbage and drawings are shown; but a slot that a script asked for is not touched.
    for (const auto& system : runtime_.systems) {
        if (dynamic_cast<Saves*>(system.get()) == nullptr) system->Run(Stage::BetweenFrames);
    }
}

}  // namespace tickwork::editor
