#include <algorithm>
#include <unordered_map>

#include "base/nan.h"
#include "reflect/encoding.h"
#include "world/components/objects.h"
#include "world/document/packing.h"
#include "world/document/schema.h"
#include "world/rewind/checksummer.h"

namespace tickwork::detail {
namespace {

template <class Bits, std::size_t kCount>
void PutFlags(Value::Map& map, Bits bits, const std::array<NamedFlag<Bits>, kCount>& flags) {
    for (const auto& [name, bit, usual] : flags) {
        if (((bits & bit) != 0) != usual) map.emplace_back(name, !usual);
    }
}

template <class T>
void PutUnless(Value::Map& map, const char* key, T value, const T& usual = {}) {
    if (Value held(std::move(value)); held != Value(usual)) map.emplace_back(key, std::move(held));
}

template <class Range>
Value::List ListOf(const Range& range) {
    return {range.begin(), range.end()};
}

template <class... Kinds>
void MakeCanonical(Value& leaf) {
    const auto replace = [](auto* held) {
        if (held != nullptr) *held = Canonical(*held);
    };
    (replace(leaf.If<Kinds>()), ...);
}

Value CaptureEdges(const Edges& edges) {
    return Value::List{edges.for_frames, edges.for_ticks, edges.this_frame, edges.this_tick};
}

class Capturer {
public:
    Capturer(Runtime& runtime, Annotations annotations)
        : runtime_(runtime), table_(runtime.entities), annotated_(annotations == Annotations::Kept) {}

    Value World() {
        Value::Map document = Head();
        Value::List entities;
        entities.reserve(EntityCount());
        for (Row row = 0; entities.size() < EntityCount();) entities.push_back(EntityAfter(row));
        document.emplace_back("entities", std::move(entities));
        std::ranges::move(Tail(), std::back_inserter(document));
        return Linked(std::move(document));
    }

    /// The same, encoded an entity at a time, which keeps a large world's save within the caches.
    std::string EncodedWorld() {
        MapEncoder document;
        for (auto& [key, value] : Head()) document.Add(key, Linked(std::move(value)));
        document.AddList("entities", EntityCount(),
                         [this, row = Row{0}]() mutable { return Linked(EntityAfter(row)); });
        for (auto& [key, value] : Tail()) document.Add(key, Linked(std::move(value)));
        return document.Finish();
    }

    Value Part(const std::vector<Row>& rows) {
        const std::vector<Entity> handles = runtime_.EntitiesAt(rows);
        if (runtime_.language != nullptr) runtime_.language->BeginPart(handles);
        Value::Map document{{"time", runtime_.clock.time.count()}};
        Value::List entities;
        Value::List hooks;
        for (const Row row : rows) {
            entities.push_back(EntityAt(row));
            AddHooks(row, hooks);
        }
        if (std::ranges::any_of(hooks, [](const Value& hook) { return hook.Find("awaits") != nullptr; }))
            document.insert(document.end(), {{"frame", runtime_.clock.frame}, {"tick", runtime_.clock.tick}});
        document.emplace_back("entities", std::move(entities));
        PutUnless(document, "hooks", std::move(hooks));
        PutSystems(document, {.whole_world = false, .entities = handles, .annotated = annotated_});
        return Linked(std::move(document));
    }

    Delta Changes(const ChangeLog& log, AdjustmentFinder& finder) {
        Value::Map document = Head();
        std::erase_if(document, [](const auto& entry) { return entry.first == "waiting_input"; });
        Value::List entities;
        Value::List hooks;
        AddHooks(kWorldRow, hooks);
        const bool scripts_changed = Checksummer::Of(runtime_).scripts_checksum() != log.scripts_checksum;
        std::vector<Row> rows = WrittenRows(log, scripts_changed);
        Value::Bytes adjustments = Adjustments(log, finder, rows);
        std::ranges::sort(rows);
        rows.erase(std::ranges::unique(rows).begin(), rows.end());
        for (const Row row : rows) {
            entities.push_back(EntityAt(row));
            AddHooks(row, hooks);
        }
        document.emplace_back("entities", std::move(entities));
        PutUnless(document, "removed", ListOf(log.removed));
        PutUnless(document, "hooks", std::move(hooks));
        PutUnless(document, "destroyed", PendingDestruction());
        PutChangedSystems(document, scripts_changed);
        return {Linked(std::move(document)), Moves(log), std::move(adjustments)};
    }

private:
    /// A save of the scripts' shared objects needs all the components that lead to them.
    std::vector<Row> WrittenRows(const ChangeLog& log, bool scripts_changed) const {
        std::vector<Row> rows;
        for (const std::int64_t id : log.written) rows.push_back(id > 0 ? table_.FindId(id) : kNoRow);
        if (scripts_changed) {
            for (const Component& component : runtime_.language->LinkingComponents())
                rows.push_back(table_.slots[component.owner_handle().slot].row);
        }
        std::erase(rows, kNoRow);
        return rows;
    }

    /// An entity whose earlier fields are not known joins the `whole` ones.
    Value::Bytes Adjustments(const ChangeLog& log, AdjustmentFinder& finder, std::vector<Row>& whole) const {
        for (const std::int64_t id : log.removed) finder.Forget(id);
        for (const Row row : whole) finder.Refresh(runtime_, row);
        Packer packer;
        for (const EntityHandle& entity : log.adjusted) {
            const Row row = runtime_.Holds(entity) ? table_.slots[entity.slot].row : kNoRow;
            if (row != kNoRow && !finder.Find(runtime_, row, packer)) whole.push_back(row);
        }
        return packer.Finish();
    }

    Value::Bytes Moves(const ChangeLog& log) const {
        Packer packer;
        for (const auto& [entity, changed] : log.moved) {
            if (!runtime_.Holds(entity)) continue;
            const Row row = table_.slots[entity.slot].row;
            PackMove(packer, table_.IdOf(row), changed, table_.transforms[row]);
        }
        return packer.Finish();
    }

    void AddHooks(Row row, Value::List& hooks) const {
        for (const Address address : table_.ComponentsOf(row)) {
            if (!runtime_.pools[address].Is(Header::kHasHooks)) continue;
            for (std::uint64_t serial = 0; (serial = runtime_.agenda.NextOf(runtime_.OwnerOf(address), serial)) != 0;)
                hooks.push_back(HookValue(serial, *runtime_.agenda.Find(serial)));
        }
    }

    /// Readies the systems, and gives the entries before the entities.
    Value::Map Head() {
        for (const auto& system : runtime_.systems) system->BeforeSave();
        const Clock& clock = runtime_.clock;
        Value::Map document{{"frame", clock.frame},
                            {"tick", clock.tick},
                            {"tick_rate", runtime_.project.settings().tick_rate},
                            {"time", clock.time.count()},
                            {"lost_time", clock.lost.count()},
                            {"random", runtime_.random.state},
                            {"next_id", table_.next_id},
                            {"next_key", runtime_.next_key},
                            {"next_serial", runtime_.agenda.next_serial},
                            {"scene", runtime_.scene}};
        if (annotated_) {
            document.emplace(
                document.begin(), "game",
                Fields{{"name", runtime_.project.settings().name}, {"explicit", runtime_.data().has_explicit_name}});
        }
        if (runtime_.next_scene) document.emplace_back("next_scene", *runtime_.next_scene);
        PutUnless(document, "quit", runtime_.quit);
        PutUnless(document, "paused", runtime_.pace.paused);
        PutUnless(document, "time_scale", runtime_.pace.time_scale, Pace().time_scale);
        PutUnless(document, "time_lag", runtime_.pace.lag.count());
        PutUnless(document, "chunks", ListOf(runtime_.loaded_chunks));
        PutInput(document);
        PutUnless(document, "services", Components(kWorldRow));
        return document;
    }

    /// And those after them.
    Value::Map Tail() {
        Value::Map document;
        Value::List hooks;
        for (std::uint64_t serial = 0; (serial = runtime_.agenda.Next(serial)) != 0;)
            hooks.push_back(HookValue(serial, *runtime_.agenda.Find(serial)));
        PutUnless(document, "hooks", std::move(hooks));
        Value::List suspended;
        for (const auto [task, part] : runtime_.agenda.Suspended()) suspended.emplace_back(Value::List{task, part});
        PutUnless(document, "suspended_tasks", std::move(suspended));
        PutUnless(document, "destroyed", PendingDestruction());
        PutSystems(document, {.annotated = annotated_});
        return document;
    }

    [[nodiscard]] std::size_t EntityCount() const { return table_.records.size() - 1 - table_.released_rows; }

    /// Moves `row` on to it.
    Value EntityAfter(Row& row) {
        while (!table_.records[++row].Is(EntityRecord::kPresent)) {
        }
        return EntityAt(row);
    }

    static Value::Map ActionsOf(const InputState& player) {
        Value::Map actions;
        for (const Action& action : player.actions) {
            Value::Map state;
            PutUnless(state, "value", action.value);
            PutUnless(state, "presses", CaptureEdges(action.presses), CaptureEdges({}));
            PutUnless(state, "releases", CaptureEdges(action.releases), CaptureEdges({}));
            PutUnless(state, "pressed_in_pause", action.pressed_in_pause);
            if (!state.empty()) actions.emplace_back(action.name, std::move(state));
        }
        return actions;
    }

    void PutInput(Value::Map& document) const {
        PutUnless(document, "input", ActionsOf(runtime_.input.Of(1)));
        Value::Map others;
        for (int player = 2; player <= runtime_.project.settings().players; ++player) {
            Value::Map actions = ActionsOf(runtime_.input.Of(player));
            if (!actions.empty()) others.emplace_back(std::to_string(player), std::move(actions));
        }
        PutUnless(document, "other_players", std::move(others));
        PutUnless(document, "waiting_input", CaptureWaitingInput(runtime_.world));
    }

    Value EntityAt(Row row) {
        const EntityRecord& record = table_.records[row];
        const Label& label = runtime_.LabelOf(row);
        const Transform& local = table_.transforms[row];
        Value::Map entity;
        entity.reserve(6);
        entity.emplace_back("id", table_.IdOf(row));
        entity.emplace_back("name", label.name);
        if (!label.prefab.empty()) entity.emplace_back("prefab", label.prefab);
        if (!label.origin.empty()) entity.emplace_back("origin", label.origin);
        if (!label.chunk.empty()) entity.emplace_back("chunk", label.chunk);
        if (!label.tags.empty()) entity.emplace_back("tags", ListOf(label.tags));
        if (annotated_ && !label.overrides.empty()) entity.emplace_back("overrides", ListOf(label.overrides));
        if (record.parent != kNoRow) entity.emplace_back("parent", table_.IdOf(record.parent));
        entity.emplace_back("position", local.position);
        PutUnless(entity, "rotation", local.rotation, Transform().rotation);
        PutUnless(entity, "scale", local.scale, Transform().scale);
        PutFlags(entity, record.flags, kEntityFlags);
        PutUnless(entity, "components", Components(row));
        return entity;
    }

    Value::List Components(Row row) {
        Value::List components;
        components.reserve(table_.records[row].link_count);
        for (const Address address : table_.ComponentsOf(row)) {
            const Header& header = runtime_.pools[address];
            const ComponentType& type = runtime_.pools.TypeOf(address);
            const std::string& type_name = runtime_.LinksOf(type).name;
            Value::Map component;
            component.reserve(2);
            component.emplace_back("type", type_name);
            if (std::string key = runtime_.keys.Text(header.key); type.role == Role::Component && key != type_name) {
                component.emplace_back("key", std::move(key));
            }
            if (type.attributes.version != 0) component.emplace_back("version", type.attributes.version);
            PutFlags(component, header.bits, kComponentFlags);
            if ((header.bits & Header::kMuted) != 0) component.emplace_back("muted", MutedEvents(header));
            component.emplace_back("fields", SaveFields(runtime_, address));
            components.emplace_back(std::move(component));
        }
        return components;
    }

    static Value::List MutedEvents(const Header& header) {
        Value::List names;
        for (std::size_t i = 0; i < kEventCallbackCount; ++i) {
            if (header.Is(1ULL << i)) names.emplace_back(kCallbacks[i].name);
        }
        return names;
    }

    [[nodiscard]] Value::Map OwnerValue(Owner owner) const {
        const Row row = table_.slots[owner.slot].row;
        return {{"id", table_.IdOf(row)}, {"key", runtime_.keys.Text(owner.key)}};
    }

    [[nodiscard]] Value HookValue(std::uint64_t serial, const Hook& hook) const {
        Value::Map value = OwnerValue(hook.owner);
        value.emplace_back("serial", serial);
        if (hook.method != Hook::kHeld)
            value.emplace_back("method", runtime_.pools.TypeOf(runtime_.Find(hook.owner)).methods[hook.method].name);
        if (hook.kind == Hook::Kind::Subscription) {
            value.emplace_back("topic", runtime_.agenda.TopicOf(serial));
            return value;
        }
        value.emplace_back("due", hook.due.count());
        PutUnless(value, "period", hook.period.count());
        if (hook.kind == Hook::Kind::Task) {
            value.emplace_back("awaits", kAwaitedNames.at(static_cast<std::size_t>(hook.awaited)));
            PutUnless(value, "until", hook.until);
            value.emplace_back("turn", hook.turn);
        }
        return value;
    }

    [[nodiscard]] Value::List PendingDestruction() const {
        Value::List destroy_queue;
        for (const DestroyRequest& request : runtime_.destroy_queue) {
            Value::Map target = OwnerValue(request.target);
            if (request.whole_entity) target.pop_back();
            destroy_queue.emplace_back(std::move(target));
        }
        return destroy_queue;
    }

    void PutSystems(Value::Map& document, const StateScope& scope) {
        Value::Map systems;
        for (std::size_t i = 0; i < runtime_.systems.size(); ++i) {
            if (Value state = runtime_.systems[i]->Save(scope); !state.is_null())
                systems.emplace_back(SystemName(i), std::move(state));
        }
        PutUnless(document, "systems", std::move(systems));
    }

    /// A system that has a checksum is put as that, apart from the scripts', which is put whole when it has changed.
    void PutChangedSystems(Value::Map& document, bool scripts_changed) {
        const std::vector<std::optional<std::uint64_t>>& sums = Checksummer::Of(runtime_).system_sums();
        Value::Map systems;
        Value::Map checksums;
        Value::List unchanged;
        for (std::size_t i = 0; i < runtime_.systems.size(); ++i) {
            System& system = *runtime_.systems[i];
            const bool is_scripts = runtime_.language != nullptr && &system == &runtime_.language->system();
            if (i < sums.size() && sums[i] && !is_scripts) {
                checksums.emplace_back(SystemName(i), *sums[i]);
                continue;
            }
            if (is_scripts && !scripts_changed) {
                runtime_.language->AbandonSave();
                unchanged.emplace_back(SystemName(i));
            } else if (Value state = system.Save({.annotated = false}); !state.is_null()) {
                systems.emplace_back(SystemName(i), std::move(state));
            }
        }
        PutUnless(document, "systems", std::move(systems));
        PutUnless(document, "checksums", std::move(checksums));
        PutUnless(document, "unchanged", std::move(unchanged));
    }

    [[nodiscard]] const std::string& SystemName(std::size_t index) const {
        return SavedName(*runtime_.data().types.system_types()[index]);
    }

    /// With links in place of handles, and only one NaN. The dead are numbered as they are met.
    Value Linked(Value document) {
        ForEachLeaf(document, [this](Value& leaf) {
            if (const auto* entity = leaf.If<EntityHandle>()) leaf = LinkTo(*entity);
            if (auto* timer = leaf.If<TimerHandle>()) timer->runtime = nullptr;
            MakeCanonical<float, double, vec3, quat>(leaf);
        });
        return document;
    }

    EntityLink LinkTo(const EntityHandle& handle) {
        if (handle.runtime == nullptr) return {kNoEntity};
        if (handle.runtime == &runtime_ && runtime_.Holds(handle)) {
            return {handle.slot == 0 ? kWorldItself : table_.IdOf(table_.slots[handle.slot].row)};
        }
        const std::int64_t next = kWorldItself - 1 - static_cast<std::int64_t>(dead_.size());
        return {dead_.try_emplace(handle.generation, next).first->second};
    }

    StandardFloatMode float_mode_;  ///< Systems compute as they save.
    Runtime& runtime_;
    const EntityTable& table_;
    bool annotated_;
    std::unordered_map<std::uint32_t, std::int64_t> dead_;  ///< By generation, which no two entities share.
};

}  // namespace

Value::List CaptureWaitingInput(const World& world) {
    const Runtime& runtime = world.runtime();
    Value::List changes;
    for (const InputChange& change : runtime.input.waiting) {
        Value::List items{runtime.input.Of(1).actions[change.action].name, change.value};
        if (change.player != 1) items.emplace_back(change.player);
        changes.emplace_back(std::move(items));
    }
    for (const std::string& arrival : runtime.input.arrivals) changes.emplace_back(ToBytes(arrival));
    return changes;
}

Value CaptureWorld(const World& world, Annotations annotations) {
    return Capturer(world.runtime(), annotations).World();
}

std::string EncodeWorld(const World& world, Annotations annotations) {
    return Capturer(world.runtime(), annotations).EncodedWorld();
}

std::string EncodeWithoutWaitingInput(World& world) {
    Runtime& runtime = world.runtime();
    const Scoped<std::vector<InputChange>> none(runtime.input.waiting, {});
    const Scoped<std::vector<std::string>> nobody(runtime.input.arrivals, {});
    return EncodeWorld(world, Annotations::Omitted);
}

ChangeTracker::ChangeTracker(World& world) : runtime_(world.runtime()), log_(std::make_unique<ChangeLog>()) {
    Checksummer::Of(runtime_).logs.push_back(log_.get());
}

ChangeTracker::~ChangeTracker() { std::erase(Checksummer::Of(runtime_).logs, log_.get()); }

Delta ChangeTracker::Capture() {
    Delta delta = Capturer(runtime_, Annotations::Omitted).Changes(*log_, adjustments_);
    ClearLog();
    return delta;
}

void ChangeTracker::Clear() {
    ClearLog();
    adjustments_.ForgetAll();
}

void ChangeTracker::ClearLog() {
    log_->adjusted.clear();
    log_->written.clear();
    log_->moved.clear();
    log_->removed.clear();
    log_->scripts_checksum = Checksummer::Of(runtime_).scripts_checksum();
}

Value CapturePart(Runtime& runtime, const std::vector<Row>& rows) {
    return Capturer(runtime, Annotations::Omitted).Part(rows);
}

}  // namespace tickwork::detail
