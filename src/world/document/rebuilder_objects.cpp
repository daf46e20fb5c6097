// The second half of a Rebuilder: the objects, their fields, and the callbacks that follow.

#include <algorithm>

#include "base/fail.h"
#include "world/components/objects.h"
#include "world/document/rebuilder.h"
#include "world/lifecycle/factory.h"
#include "world/rewind/restore.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

/// Whether the fields are the type's own, in order, each a plain value that it can hold. Most are, and need no copy.
bool FitsAsItIs(const Type& type, const Value& saved) {
    const auto* fields = saved.If<Value::Map>();
    return fields != nullptr && std::ranges::equal(*fields, type.fields, [](const auto& entry, const Field& field) {
               const Value& value = entry.second;
               const Type& held = *field.type;
               if (entry.first != field.name) return false;
               if (held.kind == Kind::Float)
                   return held.size == sizeof(float) ? value.If<float>() != nullptr : value.If<double>() != nullptr;
               if (held.kind == Kind::Vec3) return value.If<vec3>() != nullptr;
               if (held.kind == Kind::Bool) return value.If<bool>() != nullptr;
               const auto* number = value.If<std::int64_t>();
               return held.kind == Kind::Int && held.size >= sizeof(int) && number != nullptr &&
                      std::in_range<int>(*number);
           });
}

}  // namespace

void Rebuilder::Construct() {
    for (const Object& object : objects_) Reconstruct(runtime_, object.address);
}

bool Rebuilder::WillMigrate(const Object& object) const {
    const ComponentType& type = runtime_.pools.TypeOf(object.address);
    return object.saved != nullptr && type.thunks[Index(Callback::Migrate)] != nullptr &&
           Optional<std::int64_t>(*object.saved, "version") < type.attributes.version;
}

void Rebuilder::FillObject(const Object& object) {
    const ComponentType& type = runtime_.pools.TypeOf(object.address);
    const Value& fields = (*object.saved)["fields"];
    static_cast<void>(fields.As<Value::Map>());
    if (const auto version = Optional<std::int64_t>(*object.saved, "version"); version > type.attributes.version)
        Drop(fmt::format("version {} of {}", version, type.name),
             fmt::format("the class is at version {}, and takes the fields as they are", type.attributes.version));
    Migration* migration = WillMigrate(object) ? &migrations_[object.address] : nullptr;
    if (type.backend || FitsAsItIs(type, fields)) {
        LoadFields(runtime_, object.address, fields, migration);
        return;
    }
    Fields fitted;
    for (const auto& field : fields.As<Value::Map>()) {
        const auto drop = [&](const std::string& path, const std::string& reason) {
            migration != nullptr ? migration->Defer(field.first, path, reason) : Drop(path, reason);
        };
        if (auto entry = MigrateField(type, field, type.name, drop)) fitted.push_back(std::move(*entry));
    }
    LoadFields(runtime_, object.address, std::move(fitted));
}

void Rebuilder::Fill(bool whole_world) {
    whole_world_ = whole_world;
    std::unordered_map<std::int64_t, std::uint32_t> dead;
    ForEachLeaf(document_, [&](Value& leaf) {
        if (auto* timer = leaf.If<TimerHandle>(); timer != nullptr && timer->serial != 0) timer->runtime = &runtime_;
        const auto* link = leaf.If<EntityLink>();
        if (link == nullptr) return;
        const Row row = table_.FindId(link->number);
        if (link->number == kNoEntity) {
            leaf = Entity();
        } else if (row != kNoRow || link->number == kWorldItself) {
            leaf = runtime_.HandleOf(row);
        } else {
            const auto [entry, is_new] = dead.try_emplace(link->number);
            if (is_new) entry->second = runtime_.NextGeneration();
            leaf = EntityHandle{&runtime_, 0, entry->second};
        }
    });

    for (const Object& object : objects_) {
        if (object.saved != nullptr) {
            FillObject(object);
        } else if (runtime_.pools.TypeOf(object.address).backend) {
            LoadFields(runtime_, object.address, Fields());  // A new service, whose every field needs its default.
        }
        InjectServices(runtime_, object.address);
    }

    const std::vector<Entity> entities = whole_world ? std::vector<Entity>() : runtime_.EntitiesAt(rows_);
    const StateScope scope{whole_world, entities,
                           [this](const std::string& path, const std::string& reason) { Drop(path, reason); }};
    const auto& saved = Optional<Value::Map>(document_, "systems");
    const auto& types = runtime_.data().types.system_types();
    const Value nothing;
    for (std::size_t i = 0; i < types.size(); ++i) {
        const auto state = std::ranges::find(saved, SavedName(*types[i]), &Value::Map::value_type::first);
        runtime_.systems[i]->Load(state == saved.end() ? nothing : state->second, scope);
    }
    for (const auto& entry : saved) {
        if (std::ranges::none_of(types, [&](const auto& type) { return SavedName(*type) == entry.first; })) {
            Drop(entry.first, "this program does not have that system");
        }
    }
}

void Rebuilder::Wake(Waking waking, Row first) {
    // Callbacks may spawn, but nothing moves until the frame ends, so the addresses hold.
    const auto alive = [&](const Object& object) { return runtime_.pools[object.address].Is(Header::kAlive); };
    for (const auto step : {RunCreate, RunInit, RunFirstActivate}) {
        for (const Object& object : objects_) {
            if (object.saved == nullptr) step(runtime_, object.address);
        }
    }
    if (waking == Waking::Resources) {
        RebuildResources(runtime_);
        return;
    }
    for (const Object& object : objects_) {
        if (!WillMigrate(object)) continue;
        const auto version = static_cast<int>(Optional<std::int64_t>(*object.saved, "version"));
        const Value& fields = (*object.saved)["fields"];
        const std::array<const void*, 2> arguments{&version, &fields};
        migrations_.at(object.address)
            .Run(
                fields,
                [&] { return alive(object) && Call(runtime_, object.address, Callback::Migrate, arguments.data()); },
                [this](const std::string& path, const std::string& reason) { Drop(path, reason); });
    }
    ReportDropped();
    RunRestoredPass(runtime_, first);
}

void Rebuilder::Drop(const std::string& path, const std::string& reason) { ++dropped_[{path, reason}]; }

void Rebuilder::ReportDropped() {
    constexpr std::size_t kMostListed = 100;
    const auto dropped = std::exchange(dropped_, {});
    // A backup made before a chunk resumes already holds what the chunk then drops.
    if (!dropped.empty() && (whole_world_ || !runtime_.saved_since_loss)) runtime_.saved_since_loss.emplace();
    std::size_t listed = 0;
    for (const auto& [what, count] : dropped) {
        std::string message = fmt::format("dropped {}{}: {}", what.first,
                                          count > 1 ? fmt::format(" ({} times)", count) : "", what.second);
        if (++listed > kMostListed) message = fmt::format("dropped {} more things", dropped.size() - kMostListed);
        if (!runtime_.predicting)
            runtime_.options.report({.message = std::move(message), .severity = Severity::Warning});
        if (listed > kMostListed) return;
    }
}

}  // namespace tickwork::detail
