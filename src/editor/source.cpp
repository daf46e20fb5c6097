// Reading and changing one entity's description.

#include "tickwork/editor/source.h"

#include "base/fail.h"
#include "base/text.h"
#include "editor/commands.h"
#include "editor/description.h"
#include "reflect/typed_values.h"
#include "world/modules.h"

namespace tickwork {
namespace editor {
namespace {

Value PropertyOf(const Resolved& resolved, const FieldAddress& address) {
    const std::string& name = address.property;
    if (address.component != nullptr) return address.component->enabled;
    if (name == "position") return resolved.local.position;
    if (name == "rotation") return resolved.local.rotation;
    if (name == "scale") return resolved.local.scale;
    if (name == "active") return resolved.active;
    if (name == "id") return resolved.id;
    return name == "tags" ? Value(Value::List(resolved.tags.begin(), resolved.tags.end())) : Value();
}

/// `replace` gives what stands for each reference.
Value ValueOf(const Session& session, ItemId id, std::string_view field,
              const std::function<Value(const Link&)>& replace) {
    const Resolved& resolved = *session.document()[id].resolved;
    const FieldAddress address(resolved, field);
    if (address.fields.empty()) return PropertyOf(resolved, address);
    const detail::ComponentPlan& component = *address.component;
    const auto index = static_cast<std::uint32_t>(address.fields.front() - component.type->fields.data());
    Value value = session.preview->DefaultOf(*component.type, index);
    const auto given = std::ranges::find(component.fields, index, &detail::FieldPlan::index);
    if (given != component.fields.end())
        detail::Overlay(*address.fields.front()->type, value, WithLinks(given->value, resolved, replace));
    for (const Field* member : std::span(address.fields).subspan(1))
        value = value.Find(member->name) != nullptr ? Value(value[member->name]) : Value();
    return value;
}

std::vector<EntitySource> SourcesOf(Session& session, const std::vector<ItemId>& ids) {
    std::vector<EntitySource> sources;
    for (const ItemId id : ids) sources.push_back(session.SourceOf(id));
    return sources;
}

/// One step that changes one description.
void Amend(EntitySource source, const std::string& label, const std::function<void(Session&, ItemId, Yaml&)>& amend) {
    Session* session = Session::Changing(source);
    if (session == nullptr) return;
    session->Edit(label, [&] {
        const ItemId id = session->ItemOf(source);
        Yaml description = *session->document()[id].description;
        amend(*session, id, description);
        session->document().Describe(id, std::move(description));
    });
}

}  // namespace

void SetField(Session& session, ItemId id, std::string_view field, const Value& value) {
    Document& document = session.document();
    const auto current = [&] { return ValueOf(session, id, field, [](const Link& link) { return Value(link.path); }); };
    const Value before = current();
    Yaml description = *document[id].description;
    SetValue(description, FieldAddress(*document[id].resolved, field), value, [&](const Value& leaf) {
        const Entity entity(leaf.As<detail::EntityHandle>());
        if (entity == Entity()) return std::string();
        const ItemId target = session.preview->ItemOf(entity);
        if (target == kNoItem || !document[target].present) Fail("'{}' can refer only to an entity of the file", field);
        return document.PathBetween(id, target);
    });
    const std::size_t mark = document.changes.size();
    document.Describe(id, std::move(description));
    document.Refresh(true);
    // What makes no difference is not written, so that a file has no needless override.
    if (document.changes.size() == mark || current() != before) return;
    document.Apply(document.changes.back());
    document.changes.pop_back();
    document.Refresh(false);
}

void SetWorldPose(Session& session, ItemId id, const Transform& pose) {
    constexpr double kStepsInAMetre = 10'000;
    Document& document = session.document();
    const Transform local = document.WorldPose(document[id].parent).ToLocal(pose);
    const std::shared_ptr<const Resolved> resolved = document[id].resolved;
    Yaml description = *document[id].description;
    const auto set = [&](std::string_view field, vec3 before, vec3 after) {
        if (before != after) SetValue(description, FieldAddress(*resolved, field), after, {});
    };
    set("position", Rounded(resolved->local.position, kStepsInAMetre), Rounded(local.position, kStepsInAMetre));
    set("rotation", RoundedEuler(resolved->local.rotation), RoundedEuler(local.rotation));
    set("scale", Rounded(resolved->local.scale, kStepsInAMetre), Rounded(local.scale, kStepsInAMetre));
    document.Describe(id, std::move(description));
    document.Refresh(true);
}

}  // namespace editor

using editor::ItemId;
using editor::Session;

EntitySource SourceOf(Entity entity) {
    Session* session = entity.alive() ? entity.world().System<editor::Editing>().session : nullptr;
    return session != nullptr ? session->SourceOf(session->preview->ItemOf(entity)) : EntitySource();
}

bool EntitySource::alive() const { return session_ != nullptr && session_->Holds(*this); }
Editor& EntitySource::editor() const { return Session::Locate(*this).first.owner; }
Entity EntitySource::entity() const { return Session::Locate(*this).first.preview->EntityOf(item_); }
std::string EntitySource::name() const { return Session::Locate(*this).first.document()[item_].name; }
std::string EntitySource::path() const { return Session::Locate(*this).first.document().PathOf(item_); }
std::string EntitySource::prefab() const { return Session::Locate(*this).first.document()[item_].resolved->prefab; }
bool EntitySource::inherited() const { return Session::Locate(*this).first.document()[item_].inherited != nullptr; }
Transform EntitySource::world_transform() const { return Session::Locate(*this).first.document().WorldPose(item_); }

EntitySource EntitySource::parent() const {
    const auto [session, id] = Session::Locate(*this);
    return session.SourceOf(session.document()[id].parent);
}

std::vector<EntitySource> EntitySource::Children() const {
    const auto [session, id] = Session::Locate(*this);
    return editor::SourcesOf(session, session.document().Children(id));
}

EntitySource EntitySource::Child(std::string_view path) const {
    const auto [session, id] = Session::Locate(*this);
    editor::Link link{.path = fmt::format("./{}", path)};
    session.document().Follow(id, link);
    return session.SourceOf(link.target);
}

void EntitySource::SetParent(EntitySource parent, EntitySource before) const {
    if (Session::Changing(*this) == nullptr) return;
    session_->Edit("Reparent", [&] { Reparent(*session_, item_, session_->ItemOf(parent), session_->ItemOf(before)); });
}

bool EntitySource::Rename(std::string_view name) const {
    if (Session::Changing(*this) == nullptr) return true;
    editor::Document& document = session_->document();
    if (name == document[item_].name) return true;
    detail::CheckName(name);
    RequireOwn(document, item_, "renamed");
    bool allowed = false;
    session_->Edit("Rename", [&] {
        allowed = editor::Allows(entity(), editor::Hook::CanRename);
        if (!allowed) return;
        SetName(document, item_, name);
        session_->MendPaths();
    });
    return allowed;
}

bool EntitySource::Delete() const { return Session::Changing(*this) == nullptr || DeleteItems(*session_, {item_}); }

void EntitySource::set_world_transform(const Transform& transform) const {
    if (Session::Changing(*this) != nullptr) session_->Edit("Move", [&] { SetWorldPose(*session_, item_, transform); });
}

Value EntitySource::Get(std::string_view field) const {
    return editor::ValueOf(Session::Locate(*this).first, item_, field, [&](const editor::Link& link) {
        const Entity target = session_->preview->EntityOf(link.target);
        return target.alive() ? Value(target.handle()) : Value(link.path);
    });
}

void EntitySource::Set(std::string_view field, const Value& value) const {
    if (Session::Changing(*this) != nullptr)
        session_->Edit(fmt::format("Set {}", field), [&] { SetField(*session_, item_, field, value); });
}

bool EntitySource::IsOverridden(std::string_view field) const {
    const editor::Item& item = Session::Locate(*this).first.document()[item_];
    return FindValue(*item.description, editor::FieldAddress(*item.resolved, field)) != nullptr;
}

void EntitySource::Revert(std::string_view field) const {
    editor::Amend(*this, fmt::format("Revert {}", field), [&](Session& session, ItemId id, editor::Yaml& description) {
        const editor::FieldAddress address(*session.document()[id].resolved, field);
        if (FindValue(description, address) != nullptr) EraseValue(description, address, session.document().BaseOf(id));
    });
}

std::vector<std::string> EntitySource::Keys() const {
    std::vector<std::string> keys;
    for (const auto& component : Session::Locate(*this).first.document()[item_].resolved->components)
        keys.push_back(component.key);
    return keys;
}

std::string EntitySource::AddComponent(std::string_view type, std::string_view key) const {
    std::string chosen(key.empty() ? type : key);
    editor::Amend(*this, fmt::format("Add {}", type), [&](Session& session, ItemId id, editor::Yaml& description) {
        const editor::Resolved& resolved = *session.document()[id].resolved;
        if (!key.empty() && resolved.Find(key) != nullptr) Fail("{} has a component '{}' already", path(), key);
        for (int number = 2; resolved.Find(chosen) != nullptr; ++number) chosen = fmt::format("{}{}", type, number);
        AddComponentTo(description, chosen, type);
    });
    return chosen;
}

void EntitySource::RemoveComponent(std::string_view key) const {
    editor::Amend(*this, fmt::format("Remove {}", key), [&](Session& session, ItemId id, editor::Yaml& description) {
        const editor::FieldAddress address(*session.document()[id].resolved, fmt::format("{}.enabled", key));
        RemoveComponentFrom(description, *address.component, session.document().BaseOf(id));
    });
}

std::vector<EntitySource> Editor::Selection() const { return editor::SourcesOf(*session_, session_->file->selection); }

}  // namespace tickwork
