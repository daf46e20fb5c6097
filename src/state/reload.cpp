// Hot reload: a save into memory and a load under the new project, after which changed prefab values are passed on.

#include <algorithm>

#include <fmt/core.h>

#include "base/files.h"
#include "base/hash.h"
#include "state/document.h"
#include "tickwork/state/state.h"
#include "world/objects.h"

namespace tickwork {
namespace {

using detail::ComponentPlan;
using detail::EntityPlan;
using detail::ProjectData;

/// `value` with each part that still equals `before`'s replaced by `after`'s.
Value Followed(Value value, const Value& before, const Value& after) {
    if (value == before) return after;
    if (auto* parts = value.If<Value::Map>()) {
        for (auto& [name, part] : *parts) {
            if (before.Find(name) != nullptr && after.Find(name) != nullptr)
                part = Followed(std::move(part), before[name], after[name]);
        }
    }
    return value;
}

class PrefabChanges {
public:
    PrefabChanges(detail::Runtime& runtime, const ProjectData& before, const ProjectData& after)
        : runtime_(runtime), before_(ByOrigin(before)), after_(ByOrigin(after)) {}

    void Apply() {
        for (const detail::EntityRecord& record : runtime_.entities.records) {
            for (std::uint32_t i = 0; i < record.link_count; ++i) Apply(runtime_.entities.links[record.first_link + i]);
        }
    }

private:
    using Origins = std::map<std::string_view, const EntityPlan*>;

    struct Change {
        std::uint32_t field;
        Value before;
        Value after;
    };

    void Apply(detail::Address address) {
        const ComponentPlan* before = PlanOf(before_, address);
        const ComponentPlan* after = PlanOf(after_, address);
        if (before == nullptr || after == nullptr || after->type != &runtime_.pools.TypeOf(address)) return;
        const auto [entry, is_new] = changes_.try_emplace(after);
        if (is_new) entry->second = ChangesBetween(*before, *after, address);
        for (const Change& change : entry->second) {
            const Value current = GetField(runtime_, address, change.field);
            const Value next = Followed(current, change.before, change.after);
            if (next != current) SetField(runtime_, address, change.field, next);
        }
    }

    /// Where a prefab gives no value, the type's default stands in.
    std::vector<Change> ChangesBetween(const ComponentPlan& before, const ComponentPlan& after,
                                       detail::Address example) {
        std::vector<Change> changes;
        for (std::uint32_t index = 0; index < after.type->fields.size(); ++index) {
            const Field& field = after.type->fields[index];
            const auto now = std::ranges::find(after.fields, index, &detail::FieldPlan::index);
            const auto then = std::ranges::find_if(before.fields, [&](const detail::FieldPlan& given) {
                return after.type->FindFieldOrRenamed(before.type->fields[given.index].name) == &field;
            });
            const bool has_now = now != after.fields.end();
            const bool has_then = then != before.fields.end();
            // A reference is found when its entity is spawned, and stays.
            if ((has_now && now->has_links) || (has_then && then->has_links)) continue;
            if (has_now == has_then && (!has_now || now->value == then->value)) continue;

            const Value initial = DefaultOfField(runtime_, example, index);
            Change& change = changes.emplace_back(Change{index, initial, initial});
            const auto ignore = [](const std::string& /*path*/, const std::string& /*reason*/) {};
            if (has_then) change.before.Merge(Migrate(*field.type, then->value, "", ignore).value_or(initial));
            if (has_now) change.after.Merge(now->value);
        }
        return changes;
    }

    /// Null for an origin that siblings of one name share: nothing tells which of them an entity was.
    static Origins ByOrigin(const ProjectData& project) {
        Origins origins;
        for (const auto& prefab : project.prefabs) {
            for (const EntityPlan& entity : prefab.second.entities) {
                const auto [entry, is_new] = origins.emplace(entity.label->origin, &entity);
                if (!is_new && (entry->second == nullptr || !SameValues(*entry->second, entity)))
                    entry->second = nullptr;
            }
        }
        return origins;
    }

    static bool SameValues(const EntityPlan& a, const EntityPlan& b) {
        return std::ranges::equal(
            a.components, b.components, [](const ComponentPlan& first, const ComponentPlan& second) {
                return first.type == second.type &&
                       std::ranges::equal(first.fields, second.fields, [](const auto& x, const auto& y) {
                           return x.index == y.index && x.value == y.value;
                       });
            });
    }

    [[nodiscard]] const ComponentPlan* PlanOf(const Origins& origins, detail::Address address) const {
        const detail::Header& header = runtime_.pools[address];
        const auto entity = origins.find(runtime_.LabelOf(header.row).origin);
        if (entity == origins.end() || entity->second == nullptr) return nullptr;
        const auto& components = entity->second->components;
        const auto found = std::ranges::find(components, runtime_.keys.Text(header.key), &ComponentPlan::key);
        return found == components.end() ? nullptr : &*found;
    }

    detail::Runtime& runtime_;
    Origins before_;
    Origins after_;
    std::map<const ComponentPlan*, std::vector<Change>> changes_;
};

std::uint64_t Fingerprint(const std::filesystem::path& folder) {
    std::vector<std::string> files{"tickwork.yaml", "tickwork.yml"};
    for (const char* part : {"scripts", "prefabs", "scenes", "sounds", "models"}) {
        std::ranges::move(ListFiles(folder, part, {".as", ".yaml", ".yml", ".gltf", ".glb", ".obj", ".fbx"}),
                          std::back_inserter(files));
    }
    std::uint64_t hash = 0;
    for (const std::string& file : files) {
        std::error_code absent;
        const auto changed = std::filesystem::last_write_time(folder / file, absent).time_since_epoch().count();
        hash = Hash(fmt::format("{} {} {}", file, changed, std::filesystem::file_size(folder / file, absent)), hash);
    }
    return hash;
}

}  // namespace

void Reload(World& world) {
    detail::Runtime& runtime = world.runtime();
    runtime.RequireBetweenFrames("Reload");
    const Project before = world.project();  // NOLINT(performance-unnecessary-copy-initialization): it is replaced
    const Project after = before.data().load_again();
    PrefabChanges changes(runtime, before.data(), after.data());
    state::ApplyWorld(runtime, state::CaptureWorld(runtime), {.project = after, .filled = [&] { changes.Apply(); }});
}

ProjectWatcher::ProjectWatcher(const Project& project, std::chrono::milliseconds interval)
    : folder_(project.folder()), interval_(interval), fingerprint_(Fingerprint(folder_)) {}

bool ProjectWatcher::Changed() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + interval_;
    try {
        const std::uint64_t fingerprint = Fingerprint(folder_);
        return std::exchange(fingerprint_, fingerprint) != fingerprint;
    } catch (const Error&) {
        return false;  // A folder went while it was being listed; the next look will see what came of it.
    }
}

}  // namespace tickwork
