#include "editor/ui/subject.h"

#include <algorithm>

#include "base/fail.h"
#include "base/hash.h"
#include "base/text.h"
#include "editor/session.h"
#include "world/modules.h"

namespace tickwork::editor {
namespace {

using Parts = std::vector<std::pair<std::string, const Type*>>;

Parts ClassFirst(Parts parts) {
    std::ranges::stable_partition(parts, [](const auto& part) { return part.first == content::kClassKey; });
    return parts;
}

Component WithKey(Entity entity, std::string_view key) {
    const std::vector<Component> components = entity.Components();
    const auto found = std::ranges::find(components, key, &Component::key);
    return found == components.end() ? Component() : *found;
}

class FileSubject final : public Subject {
public:
    FileSubject(Editor& editor, Report report) : Subject(std::move(report)), session_(editor.session()) {}

    [[nodiscard]] World& world() const override { return session_.owner.world(); }
    [[nodiscard]] std::uint64_t epoch() const override { return session_.previews_made; }
    [[nodiscard]] Editor* editor() const override { return &session_.owner; }
    [[nodiscard]] EntitySource SourceOf(Id id) const override { return session_.SourceOf(static_cast<ItemId>(id)); }
    [[nodiscard]] Entity EntityOf(Id id) const override { return session_.preview->EntityOf(static_cast<ItemId>(id)); }
    [[nodiscard]] Id IdOf(Entity entity) const override { return session_.preview->ItemOf(entity); }

    [[nodiscard]] Revision revision() const override {
        const Document& document = session_.document();
        return {session_.file->serial, document.moves, document.last_moved, document.moves_of_others};
    }
    [[nodiscard]] bool Exists(Id id) const override {
        return id > 0 && id < session_.document().size() && At(id).present;
    }
    [[nodiscard]] std::string_view NameOf(Id id) const override { return At(id).name; }
    [[nodiscard]] Id ParentOf(Id id) const override { return At(id).parent; }
    [[nodiscard]] Id NextSiblingOf(Id id) const override { return At(id).next; }
    [[nodiscard]] bool HasChildren(Id id) const override { return At(id).first_child != kNoItem; }
    [[nodiscard]] std::vector<Id> ChildrenOf(Id id) const override {
        const std::vector<ItemId> children = session_.document().Children(static_cast<ItemId>(id));
        return {children.begin(), children.end()};
    }
    [[nodiscard]] bool IsHidden(Id id) const override { return session_.document().IsHidden(static_cast<ItemId>(id)); }

    [[nodiscard]] std::vector<Id> Selection() const override {
        return {session_.file->selection.begin(), session_.file->selection.end()};
    }
    [[nodiscard]] bool IsSelected(Id id) const override { return At(id).selected; }
    void Select(const std::vector<Id>& ids) override {
        std::vector<EntitySource> sources;
        for (const Id id : ids) {
            if (Exists(id)) sources.push_back(SourceOf(id));
        }
        session_.owner.Select(sources);
    }

    [[nodiscard]] Parts ComponentsOf(Id id) const override {
        Parts parts;
        for (const auto& component : At(id).resolved->components) parts.emplace_back(component.key, component.type);
        return ClassFirst(std::move(parts));
    }
    [[nodiscard]] Value Get(Id id, std::string_view field) const override { return SourceOf(id).Get(field); }
    void Set(Id id, std::string_view field, const Value& value) override { SourceOf(id).Set(field, value); }
    void Rename(Id id, std::string_view name) override {
        if (!SourceOf(id).Rename(name)) Fail("a component of {} does not let it be renamed", NameOf(id));
    }
    void SetParent(Id id, Id parent, Id before) override { SourceOf(id).SetParent(SourceOf(parent), SourceOf(before)); }

private:
    [[nodiscard]] const Item& At(Id id) const { return session_.document()[static_cast<ItemId>(id)]; }

    Session& session_;
};

class WorldSubject final : public Subject {
public:
    WorldSubject(World& world, bool is_recorded, Report report)
        : Subject(std::move(report)), world_(world), is_recorded_(is_recorded) {}

    [[nodiscard]] World& world() const override { return world_; }
    [[nodiscard]] Entity EntityOf(Id id) const override { return world_.FindById(id); }
    [[nodiscard]] Id IdOf(Entity entity) const override { return entity.alive() ? entity.id() : 0; }

    [[nodiscard]] Revision revision() const override {
        // A world does not say what changed, so any frame may have.
        return {.moves = Hash(fmt::format("{} {} {}", world_.frame(), detail::StructureRevision(world_), changes_))};
    }
    [[nodiscard]] bool Exists(Id id) const override { return EntityOf(id).alive(); }
    [[nodiscard]] std::string_view NameOf(Id id) const override { return EntityOf(id).name(); }
    [[nodiscard]] Id ParentOf(Id id) const override { return IdOf(EntityOf(id).parent()); }
    [[nodiscard]] bool HasChildren(Id id) const override { return Exists(id) && detail::HasChildren(EntityOf(id)); }
    [[nodiscard]] std::vector<Id> ChildrenOf(Id id) const override {
        std::vector<Id> children;
        for (const Entity entity : id == 0 ? world_.Entities() : EntityOf(id).Children()) {
            if (id != 0 || entity.parent() == Entity()) children.push_back(entity.id());
        }
        return children;
    }

    [[nodiscard]] std::vector<Id> Selection() const override {
        std::vector<Id> living = selection_;
        std::erase_if(living, [&](Id id) { return !Exists(id); });
        return living;
    }
    [[nodiscard]] bool IsSelected(Id id) const override { return std::ranges::count(selection_, id) > 0; }
    void Select(const std::vector<Id>& ids) override { selection_ = ids; }

    [[nodiscard]] Parts ComponentsOf(Id id) const override {
        Parts parts;
        for (const Component& component : EntityOf(id).Components())
            parts.emplace_back(component.key(), &component.type());
        return ClassFirst(std::move(parts));
    }
    [[nodiscard]] Value Get(Id id, std::string_view field) const override { return LiveValue(EntityOf(id), field); }
    void Set(Id id, std::string_view field, const Value& value) override {
        RequireLive();
        const Entity entity = EntityOf(id);
        const std::size_t dot = field.find('.');
        if (field == "position") return entity.set_local_position(value.As<vec3>());
        if (field == "rotation") return entity.set_local_rotation(value.As<quat>());
        if (field == "scale") return entity.set_scale(value.As<vec3>());
        if (field == "active") return entity.SetActive(value.As<bool>());
        if (field == "tags") {
            for (const std::string& tag : std::vector(entity.tags())) entity.RemoveTag(tag);
            for (const Value& tag : value.As<Value::List>()) entity.AddTag(tag.As<std::string>());
        } else if (field.substr(dot + 1) == "enabled") {
            WithKey(entity, field.substr(0, dot)).set_enabled(value.As<bool>());
        } else {
            WithKey(entity, field.substr(0, dot)).Set(field.substr(dot + 1), value);
        }
    }
    void Rename(Id id, std::string_view name) override {
        RequireLive();
        EntityOf(id).set_name(name);
        ++changes_;
    }
    void SetParent(Id id, Id parent, Id /*before*/) override {
        RequireLive();
        EntityOf(id).SetParent(EntityOf(parent));
        ++changes_;
    }

private:
    void RequireLive() const {
        if (is_recorded_) Fail("a recording cannot be changed");
    }

    World& world_;
    bool is_recorded_;
    std::vector<Id> selection_;
    std::uint64_t changes_ = 0;
};

}  // namespace

void Subject::Toggle(Id id) {
    std::vector<Id> ids = Selection();
    if (std::erase(ids, id) == 0) ids.push_back(id);
    Select(ids);
}

bool Subject::Attempt(const std::function<void()>& action) const {
    try {
        action();
        return true;
    } catch (const Error& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) report_(diagnostic);
        return false;
    }
}

void Subject::Change(std::string_view label, const std::function<void()>& change) const {
    Attempt([&] { editor() != nullptr ? editor()->Group(label, change) : change(); });
}

std::unique_ptr<Subject> SubjectFor(Editor& editor, Subject::Report report) {
    return std::make_unique<FileSubject>(editor, std::move(report));
}

std::unique_ptr<Subject> SubjectFor(World& world, Subject::Report report) {
    return std::make_unique<WorldSubject>(world, false, std::move(report));
}

std::unique_ptr<Subject> SubjectFor(const Timeline& timeline, Subject::Report report) {
    return std::make_unique<WorldSubject>(timeline.world(), timeline.replay() != nullptr, std::move(report));
}

Value LiveValue(Entity entity, std::string_view field) {
    if (!entity.alive()) return {};
    if (field == "position") return entity.local_position();
    if (field == "rotation") return entity.local_rotation();
    if (field == "scale") return entity.scale();
    if (field == "active") return detail::IsSwitchedOn(entity);
    if (field == "tags") return Value::List(entity.tags().begin(), entity.tags().end());
    const std::vector<std::string_view> names = Split(field, '.');
    const Component component = WithKey(entity, names.front());
    if (!component.alive()) return {};
    if (names.at(1) == "enabled") return component.enabled();
    // Not through Component::Get, so that private fields can be watched too.
    const Self self = detail::Require(component);
    const Type& type = component.type();
    Value value = detail::GetField(self, static_cast<std::size_t>(&type.RequireField(names[1]) - type.fields.data()));
    for (const std::string_view member : std::span(names).subspan(2))
        value = value.Find(member) != nullptr ? Value(value[member]) : Value();
    return value;
}

}  // namespace tickwork::editor
