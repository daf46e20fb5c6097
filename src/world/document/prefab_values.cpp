#include "world/document/prefab_values.h"

#include <algorithm>

#include "reflect/typed_values.h"
#include "world/components/objects.h"
#include "world/entities/hierarchy.h"
#include "world/lifecycle/factory.h"

namespace tickwork::detail {
namespace {

/// What the plan gives for a field of `type`, under its present name or a former one; or null.
const FieldPlan* PlannedFor(const ComponentPlan* plan, const Type& type, const Field& field) {
    if (plan == nullptr) return nullptr;
    const auto found = std::ranges::find_if(plan->fields, [&](const FieldPlan& given) {
        return type.FindFieldOrRenamed(plan->type->fields[given.index].name) == &field;
    });
    return found == plan->fields.end() ? nullptr : &*found;
}

}  // namespace

bool IsOverridden(const Runtime& runtime, Row row, std::string_view path) {
    return std::ranges::binary_search(runtime.LabelOf(row).overrides, path);
}

void PrefabValues::UpdateEntity(const Instance::Part& part) {
    const auto follow = [&]<class T>(std::string_view path, T Transform::* member) {
        const T& own = runtime_.entities.transforms[part.row].*member;
        const T& after = part.after->local.*member;
        if (own != part.before->local.*member || own == after || IsOverridden(runtime_, part.row, path)) return;
        ReportMove(runtime_, part.row);
        runtime_.entities.transforms.Edit(part.row).*member = after;
    };
    follow(".scale", &Transform::scale);
    if (part.attached) {
        follow(".position", &Transform::position);
        follow(".rotation", &Transform::rotation);
    }

    const std::vector<std::string>& before = part.before->label->tags;
    const std::vector<std::string>& after = part.after->label->tags;
    if (before == after || IsOverridden(runtime_, part.row, ".tags")) return;
    Relabel(runtime_, part.row, [&](Label& label) {
        std::erase_if(label.tags, [&](const std::string& tag) {
            return std::ranges::binary_search(before, tag) && !std::ranges::binary_search(after, tag);
        });
        std::ranges::set_difference(after, before, std::back_inserter(label.tags));
    });
}

void PrefabValues::UpdateFields(const Instance& instance, Address address, const ComponentPlan* before,
                                const ComponentPlan* after) {
    const Type& type = runtime_.pools.TypeOf(address);
    const auto [entry, is_new] = changes_.try_emplace({before, after, &type});
    if (is_new) entry->second = ChangesBetween(before, after, address);
    for (const Change& change : entry->second) {
        const Field& field = type.fields[change.field];
        const auto in_full = [&](const std::optional<Value>& given, const PlannedRows& version) {
            Value value = change.initial;
            const auto resolve = [&](std::size_t link) { return version.Follow(runtime_, link); };
            if (given) Overlay(*field.type, value, ResolveLinks(*field.type, *given, resolve));
            return Completed(*field.type, std::move(value));
        };
        const Header& header = runtime_.pools[address];
        const Value current = GetField(runtime_, address, change.field);
        const Value next = Followed(header.row, runtime_.keys.Text(header.key), field, current,
                                    in_full(change.before, instance.before), in_full(change.after, instance.after));
        if (next != current) SetField(runtime_, address, change.field, next);
    }
}

std::vector<PrefabValues::Change> PrefabValues::ChangesBetween(const ComponentPlan* before, const ComponentPlan* after,
                                                               Address example) {
    const Type& type = runtime_.pools.TypeOf(example);
    std::vector<Change> changes;
    for (std::uint32_t index = 0; index < type.fields.size(); ++index) {
        const Field& field = type.fields[index];
        const FieldPlan* then = PlannedFor(before, type, field);
        const FieldPlan* now = PlannedFor(after, type, field);
        // Equal links may still lead to different entities.
        if (then == now || (then != nullptr && now != nullptr && then->value == now->value && !now->has_links))
            continue;
        const auto fitted = [&](const FieldPlan* given) {
            const auto ignore = [](const std::string& /*path*/, const std::string& /*reason*/) {};
            return given == nullptr ? std::nullopt : Migrate(*field.type, given->value, "", ignore);
        };
        changes.push_back({index, DefaultOfField(runtime_, example, index), fitted(then), fitted(now)});
    }
    return changes;
}

/// `value` with each part that still equals `before`'s replaced by `after`'s. `owner` is the path to the field.
Value PrefabValues::Followed(Row row, const std::string& owner, const Field& field, Value value, const Value& before,
                             const Value& after) const {
    const auto is_overridden = [&](const std::string& name) { return IsOverridden(runtime_, row, owner + '.' + name); };
    if (is_overridden(field.name) || std::ranges::any_of(field.attributes.renamed_from, is_overridden)) return value;
    if (field.type->kind != Kind::Struct) return value == before ? after : value;
    for (const Field& member : field.type->fields) {
        Value* part = value.Find(member.name);
        if (part == nullptr || before.Find(member.name) == nullptr || after.Find(member.name) == nullptr) continue;
        *part =
            Followed(row, owner + '.' + field.name, member, std::move(*part), before[member.name], after[member.name]);
    }
    return value;
}

}  // namespace tickwork::detail
