#include "editor/preview.h"

#include <algorithm>
#include <ranges>

#include "tickwork/state/saves.h"
#include "world/modules.h"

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
    if (known.is_null()) known = detail::DefaultOfField(world_, type, field);
    return known;
}

void Preview::Owning(ItemId id, const std::function<void()>& call) {
    const detail::Row first = detail::NextRow(world_);
    call();
    for (detail::Row row = first; row < detail::NextRow(world_) && id != kNoItem; ++row) {
        std::vector<Entity>& spawned = twins_[id].spawned;
        if (spawned.size() == spawned.capacity()) std::erase_if(spawned, std::not_fn(&Entity::alive));
        spawned.push_back(detail::EntityAt(world_, row));
    }
}

void Preview::Fill() {
    const detail::ScopedMode busy(world_, detail::ScopedMode::kBusy);
    twins_.resize(document_.size());
    Build(document_.Subtree(kNoItem), {});
    Greet();
}

void Preview::Follow(std::vector<ItemId> touched) {
    const detail::ScopedMode busy(world_, detail::ScopedMode::kBusy);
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
        if (update.reparented && entity.alive()) detail::DetachQuietly(entity);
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
            if (EntityOf(child).alive()) detail::DetachQuietly(EntityOf(child));
        }
    }
    for (const ItemId id : ids) {
        const Twin twin = std::exchange(twins_[id], {});
        twin.entity.Destroy();
        for (const Entity spawned : twin.spawned) spawned.Destroy();
    }
    detail::RunDestruction(world_);
}

std::uint32_t Preview::SymbolOf(const std::string& key) {
    if (key == content::kClassKey) return detail::kClassKey;
    // The project's table has only the keys that its files had, so the world's is carried on from there.
    const auto [known, is_new] = symbols_.try_emplace(key);
    if (is_new) known->second = detail::AddPlanKey(world_, key);
    return known->second;
}

void Preview::Construct(ItemId id) {
    const std::shared_ptr<const Resolved> resolved = document_[id].resolved;
    detail::EntityPlan plan{
        .label = detail::MakeLabel({.name = resolved->name, .prefab = resolved->prefab, .tags = resolved->tags}),
        .local = resolved->local,
        .active = resolved->active,
        .id = std::max<std::int64_t>(resolved->id, 0)};
    for (const detail::ComponentPlan& component : resolved->components)
        plan.components.push_back({component.type, component.key, component.enabled, {}, SymbolOf(component.key)});
    PutInRunningOrder(world_.project().data(), plan.components);

    twins_[id] = {.shown = resolved};
    const Entity entity = twins_[id].entity = detail::ConstructRoot(world_, std::move(plan));
    if (entity == Entity()) return;
    if (item_by_slot_.size() <= entity.handle().slot) item_by_slot_.resize(entity.handle().slot + 1);
    item_by_slot_[entity.handle().slot] = id;
}

void Preview::Hang(ItemId id) {
    const Entity entity = EntityOf(id);
    if (!entity.alive() || entity.parent() != Entity()) return;
    twins_[id].parent = document_[id].parent;
    detail::AttachQuietly(entity, EntityOf(twins_[id].parent));
}

void Preview::Fill(ItemId id, const detail::ComponentPlan& component) {
    const std::optional<Self> self = detail::FindByKey(EntityOf(id), component.key);
    const std::vector<Link>& links = twins_[id].shown->links;
    if (!self) return;
    detail::FillComponent(*self, component, [&](std::size_t link) {
        const Entity target = EntityOf(links[link].target);
        return target.alive() ? target : Entity();
    });
}

/// Creation steps 1 to 3, as one batch.
void Preview::Build(const std::vector<ItemId>& ids, const std::vector<Update>& updates) {
    std::vector<std::pair<ItemId, Self>> batch;
    {
        const detail::ScopedMode frozen(world_, detail::ScopedMode::kConstructing);
        for (const ItemId id : ids) Construct(id);
        for (const ItemId id : ids) Hang(id);
        for (const Update& update : updates) Hang(update.id);
        for (const ItemId id : ids) {
            for (const ItemId child : document_.Children(id)) Hang(child);
            if (!EntityOf(id).alive()) continue;
            for (const detail::ComponentPlan& component : twins_[id].shown->components) Fill(id, component);
            for (std::size_t i = 0; i < detail::ComponentCount(EntityOf(id)); ++i) {
                batch.emplace_back(id, detail::ComponentAt(EntityOf(id), i));
                detail::InjectIntoService(batch.back().second);
            }
        }
    }
    for (const auto& each : batch) Owning(each.first, [&] { detail::RunCreate(each.second); });
    for (const auto& each : batch) Owning(each.first, [&] { detail::RunInit(each.second); });
}

/// Returns the key and the name of each field that changed.
std::vector<std::pair<std::string, std::string>> Preview::TakeUp(const Update& update) {
    std::vector<std::pair<std::string, std::string>> changed;
    const Entity entity = EntityOf(update.id);
    if (!entity.alive()) return changed;
    const Resolved& before = *update.before;
    const Resolved& now = *twins_[update.id].shown;
    if (before.name != now.name || before.tags != now.tags) detail::SetNameAndTags(entity, now.name, now.tags);
    if (before.local != now.local) detail::PlaceQuietly(entity, now.local);
    if (before.active != now.active) entity.SetActive(now.active);
    for (std::size_t i = 0; i < now.components.size(); ++i) {
        const detail::ComponentPlan& component = now.components[i];
        const std::optional<Self> self = detail::FindByKey(entity, component.key);
        if (!self) continue;
        if (before.components[i].enabled != component.enabled) {
            detail::SetEnabled(*self, component.enabled);
            changed.emplace_back(component.key, "enabled");
        }
        detail::ComponentPlan refill{component.type, component.key};
        for (std::uint32_t index = 0; index < component.type->fields.size(); ++index) {
            const bool differs = Given(before, before.components[i], index) != Given(now, component, index);
            if (differs) {
                detail::SetField(*self, index, DefaultOf(*component.type, index));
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
    for (int round = 0; round < kMostGreetings && greeted_ < detail::NextRow(world_); ++round) {
        std::vector<Entity> fresh;
        for (; greeted_ < detail::NextRow(world_); ++greeted_) {
            const Entity entity = detail::EntityAt(world_, greeted_);
            if (detail::IsFindable(entity)) fresh.push_back(entity);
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
        const detail::ScopedMode busy(world_, detail::ScopedMode::kBusy);
        for (const Component& component : Hooked(world_, Hook::Update)) {
            if (component.alive() && component.active())
                Owning(ItemOf(component.entity()), [&] { Tell(component, Hook::Update, dt); });
        }
        Greet();
        detail::EndEditFrame(world_);
        greeted_ = detail::NextRow(world_);
    }
    // Scripts collect their garbage and drawings are shown; but a slot that a script asked for is not touched.
    for (const auto& system : detail::SystemsOf(world_)) {
        if (dynamic_cast<Saves*>(system.get()) == nullptr) system->Run(Stage::BetweenFrames);
    }
}

}  // namespace tickwork::editor
