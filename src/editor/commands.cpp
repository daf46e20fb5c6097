// The commands that change the tree: create, delete, reparent, the clipboard, and making a prefab.

#include "editor/commands.h"

#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"
#include "editor/description.h"

namespace tickwork {
namespace editor {
namespace {

/// A prefab has one root, so there whatever has no parent goes under that.
ItemId Holder(const Document& document, ItemId parent) {
    return parent == kNoItem && document.is_prefab() ? document[kNoItem].first_child : parent;
}

void RequireNotPrefabRoot(const Document& document, ItemId id, std::string_view done) {
    if (document.is_prefab() && document[id].parent == kNoItem) Fail("the root of a prefab cannot be {}", done);
}

bool AllAllow(const Session& session, const std::vector<ItemId>& roots, Hook hook) {
    return std::ranges::all_of(roots, [&](ItemId root) {
        return std::ranges::all_of(session.document().Subtree(root),
                                   [&](ItemId id) { return Allows(session.preview->EntityOf(id), hook); });
    });
}

void Add(Document& document, ItemId id, ItemId parent, ItemId before = kNoItem) {
    while (document[before].inherited != nullptr) before = document[before].next;
    if (!document[id].name.empty()) SetName(document, id, document.FreeName(parent, document[id].name));
    document.Move(id, parent, before);
}

/// The descriptions of `roots` for use anywhere: references among them are relative, as between siblings, and all
/// others start at the scene's root.
std::vector<Yaml> Portable(const Document& document, const std::vector<ItemId>& roots, bool keep_ids) {
    const std::set<ItemId> copied(roots.begin(), roots.end());
    const auto root_of = [&](ItemId id) {
        while (id != kNoItem && !copied.contains(id)) id = document[id].parent;
        return id;
    };
    const auto amend = [&](ItemId id, Yaml& description) {
        if (!keep_ids) description.Erase("id");
        Respell(description, *document[id].resolved, [&](const Link& link) {
            const ItemId own = root_of(id);
            const ItemId theirs = root_of(link.target);
            if (link.target == kNoItem) return link.path;
            if (theirs == kNoItem) return document.is_prefab() ? link.path : document.PathOf(link.target);
            if (theirs != own)
                return document.RelativePath(id, document[own].parent, document[theirs].parent, link.target);
            bool stays_inside = true;
            Link again{.path = link.path};
            document.Follow(id, again,
                            [&](ItemId passed) { stays_inside = stays_inside && document.IsWithin(passed, own); });
            return stays_inside ? link.path : document.PathBetween(id, link.target);
        });
    };
    std::vector<Yaml> descriptions;
    for (const ItemId root : roots) {
        RequireOwn(document, root, "copied");
        descriptions.push_back(document.Write(root, amend));
    }
    return descriptions;
}

Yaml Instance(std::string_view name, std::string_view prefab) {
    Yaml description{.shape = Shape::Map};
    if (!name.empty()) description.Set("name", Yaml::Text(name));
    if (!prefab.empty()) description.Set("prefab", Yaml::Text(prefab));
    return description;
}

/// Several entities become the children of a new one, at their middle.
ItemId Gather(Session& session, const std::vector<ItemId>& roots, std::string_view name) {
    if (roots.size() == 1) return roots.front();
    Document& document = session.document();
    ItemId parent = document[roots.front()].parent;
    vec3 sum(0);
    for (const ItemId id : roots) {
        while (!document.IsWithin(id, parent)) parent = document[parent].parent;
        sum += document.WorldPose(id).position;
    }
    const ItemId group = document.Make(Instance(name, ""));
    Add(document, group, parent);
    document.Refresh(true);
    SetWorldPose(session, group, {.position = sum / static_cast<float>(roots.size())});
    for (const ItemId id : roots) Reparent(session, id, group, kNoItem);
    return group;
}

/// Takes out of `prefab` what belongs to one instance, and returns that instance.
Yaml SplitOffInstance(Yaml& prefab, std::string_view name, std::string_view id) {
    Yaml instance = Instance(name, id);
    prefab.Erase("name");
    for (const std::string_view key : {"position", "rotation", "id"}) {
        if (const Yaml* value = prefab.Find(key)) instance.Set(key, *value, kEntityKeys);
        prefab.Erase(key);
    }
    return instance;
}

}  // namespace

void RequireOwn(const Document& document, ItemId id, std::string_view done) {
    if (document[id].inherited == nullptr) return;
    ItemId instance = id;
    while (document[instance].inherited != nullptr) instance = document[instance].parent;
    Fail("{} comes from the prefab '{}', so it cannot be {} here; edit the prefab, or switch it off",
         document.PathOf(id), document[instance].description->Find("prefab")->text, done);
}

void SetName(Document& document, ItemId id, std::string_view name) {
    if (document[id].name == name) return;
    Yaml description = *document[id].description;
    description.Set("name", Yaml::Text(name), kEntityKeys);
    document.Describe(id, std::move(description));
}

void Reparent(Session& session, ItemId id, ItemId parent, ItemId before) {
    Document& document = session.document();
    RequireOwn(document, id, "moved to another parent");
    RequireNotPrefabRoot(document, id, "moved");
    if (before != kNoItem && document[before].parent != parent)
        Fail("{} is not a child of the new parent", document.PathOf(before));
    if (Holder(document, parent) != parent) before = kNoItem;
    parent = Holder(document, parent);
    if (document.IsWithin(parent, id))
        Fail("cannot make {} a child of {}: that would be a cycle", document.PathOf(id), document.PathOf(parent));
    while (document[before].inherited != nullptr) before = document[before].next;
    const Transform pose = document.WorldPose(id);
    const bool changes_parent = document[id].parent != parent;
    document.Move(id, parent, before);
    session.MendPaths();
    if (changes_parent) SetWorldPose(session, id, pose);
}

bool DeleteItems(Session& session, const std::vector<ItemId>& roots) {
    Document& document = session.document();
    for (const ItemId id : roots) {
        RequireOwn(document, id, "deleted");
        RequireNotPrefabRoot(document, id, "deleted");
    }
    bool allowed = true;
    session.Edit("Delete", [&] {
        allowed = AllAllow(session, roots, Hook::CanDelete);
        if (!allowed) return;
        for (const ItemId id : roots) session.preview->AnnounceDeletion(id);
        for (const ItemId id : roots) document.Move(id, kNowhere);
        session.MendPaths();
    });
    return allowed;
}

}  // namespace editor

EntitySource Editor::Create(std::string_view prefab, EntitySource parent) {
    editor::Session& session = *session_;
    editor::Document& document = session.document();
    if (document.is_prefab() && prefab == editor::IdOfFile(file())) Fail("the prefab '{}' cannot hold itself", prefab);
    // It is made even where the edit is ignored, so that a hook gets a source whose changes are ignored in turn.
    const editor::ItemId id = document.Make(editor::Instance(prefab.empty() ? "Entity" : "", prefab));
    session.Edit(fmt::format("Create {}", prefab.empty() ? "entity" : prefab), [&] {
        editor::Add(document, id, editor::Holder(document, session.ItemOf(parent)));
        session.MendPaths();
    });
    return session.SourceOf(id);
}

bool Editor::DeleteSelection() { return DeleteItems(*session_, session_->SelectedRoots()); }

std::string Editor::Copy() const {
    const std::vector<editor::ItemId> roots = session_->SelectedRoots();
    if (roots.empty() || !editor::AllAllow(*session_, roots, editor::Hook::CanCopy)) return "";
    editor::Yaml scene;
    scene.Set(
        "entities",
        {.shape = editor::Shape::List, .block = true, .parts = editor::Portable(session_->document(), roots, false)});
    return FileText(scene);
}

void Editor::Paste(std::string_view text, EntitySource parent) {
    editor::Session& session = *session_;
    const auto parsed = editor::ParseYaml("clipboard", PlainText(std::string(text)));
    const content::Node* list = parsed->root()->Find("entities");
    const auto is_entity = [](const content::Node* node) { return node->shape == editor::Shape::Map; };
    if (list == nullptr || list->items.empty() || !std::ranges::all_of(list->items, is_entity))
        Fail("there is nothing to paste: that would be a scene's text, with a list under 'entities'");
    session.Edit("Paste", [&] {
        editor::Document& document = session.document();
        const std::vector<editor::ItemId> roots = document.MakeTogether(editor::Yaml::From(*list).parts);
        for (const editor::ItemId id : roots)
            editor::Add(document, id, editor::Holder(document, session.ItemOf(parent)));
        session.MendPaths();
        session.SetSelection(roots);
    });
}

bool Editor::Duplicate() {
    editor::Session& session = *session_;
    editor::Document& document = session.document();
    const std::vector<editor::ItemId> originals = session.SelectedRoots();
    for (const editor::ItemId id : originals) editor::RequireNotPrefabRoot(document, id, "duplicated");
    bool allowed = true;
    session.Edit("Duplicate", [&] {
        allowed = editor::AllAllow(session, originals, editor::Hook::CanCopy);
        if (!allowed) return;
        const std::vector<editor::ItemId> copies = document.MakeTogether(editor::Portable(document, originals, false));
        for (std::size_t i = 0; i < copies.size(); ++i)
            editor::Add(document, copies[i], document[originals[i]].parent, document[originals[i]].next);
        session.MendPaths();
        session.SetSelection(copies);
    });
    return allowed;
}

EntitySource Editor::MakePrefab(std::string_view id) {
    editor::Session& session = *session_;
    session.RequireIdle("Making a prefab");
    const std::string name = editor::FileOf(project(), "prefabs", id);
    const std::string_view last_part = id.substr(id.rfind('/') + 1);
    editor::CheckFileName(name);
    if (std::filesystem::exists(project().folder() / name) || session.files.contains(name))
        Fail("there is a {} already", name);
    if (session.SelectedRoots().empty()) Fail("select what the prefab is to be made of");
    for (const editor::ItemId root : session.SelectedRoots())
        editor::RequireNotPrefabRoot(session.document(), root, "made a prefab again");
    if (!editor::AllAllow(session, session.SelectedRoots(), editor::Hook::CanCopy)) return {};

    // The prefab must be in the project before the step that uses it, so that is rehearsed to learn its text.
    const auto gather = [&](editor::Yaml& prefab, editor::Yaml& instance) {
        const editor::ItemId root = editor::Gather(session, session.SelectedRoots(), last_part);
        prefab = editor::Portable(session.document(), {root}, true).front();
        instance = editor::SplitOffInstance(prefab, session.document()[root].name, id);
        return root;
    };
    editor::Yaml prefab;
    editor::Yaml instance;
    session.Edit("", [&] {
        gather(prefab, instance);
        session.TakeBack(0);
    });
    detail::UnsavedFiles unsaved = session.Unsaved();
    const std::string& text = unsaved[name] = FileText(prefab);
    project().data().load_edited(unsaved);
    editor::WriteWithFolders(project().folder() / name, text);
    Reload();

    editor::ItemId made = editor::kNoItem;
    session.Edit("Make prefab", [&] {
        if (session.SelectedRoots().empty()) Fail("{} was written, but the selection changed on disk meanwhile", name);
        editor::Document& document = session.document();
        const editor::ItemId root = gather(prefab, instance);
        made = document.Make(instance);
        document.Move(made, document[root].parent, root);
        document.Move(root, editor::kNowhere);
        session.SetSelection({made});  // No path is mended: each leads to the instance as it did to the original.
    });
    return session.SourceOf(made);
}

}  // namespace tickwork
