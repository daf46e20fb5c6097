#include "editor/renaming.h"

#include <algorithm>
#include <cassert>
#include <set>

#include <fmt/format.h>

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"
#include "editor/description.h"

namespace tickwork::editor {
namespace {

std::optional<std::string> NameIn(const Yaml& description) {
    const Yaml* name = description.Find("name");
    return name != nullptr ? std::optional(name->text) : std::nullopt;
}

/// Changes a scalar's text, and keeps its quotes.
void Retype(Yaml& scalar, const std::string& text) {
    scalar.text = text;
    scalar.quoted = scalar.quoted || Yaml::Text(text).quoted;
}

/// The paths that an item's description spells out, and not those that it inherits.
std::set<const Yaml*> WrittenPaths(const Item& item) {
    std::set<const char*> spellings;
    for (const Link& link : item.resolved->links) spellings.insert(link.spelling);
    std::set<const Yaml*> paths;
    for (std::vector<const Yaml*> waiting{item.description.get()}; !spellings.empty() && !waiting.empty();) {
        const Yaml* yaml = waiting.back();
        waiting.pop_back();
        if (spellings.contains(yaml->text.data())) paths.insert(yaml);
        for (const Yaml& part : yaml->parts) waiting.push_back(&part);
    }
    return paths;
}

/// An item of one of the project's files.
struct Site {
    const Document* document = nullptr;  ///< Null for none.
    ItemId id = kNoItem;

    [[nodiscard]] const Item& item() const { return (*document)[id]; }
    auto operator<=>(const Site&) const = default;
};

/// The whole project as it is before the renamings.
class MendingPlanner {
public:
    MendingPlanner(const Document& prefab, const Renamings& renamings, const detail::UnsavedFiles& texts)
        : prefab_(prefab), library_(prefab.library().project(), texts) {
        for (const auto& [name, text] : texts) {
            const Document& document = documents_.try_emplace(name, library_, name, text).first->second;
            if (document.is_prefab()) prefabs_[IdOfFile(name)] = &document;
        }
        for (const auto& entry : documents_) FindBases(entry.second);
        // The prefab was read back from its text, which keeps the order of its items though not their numbers.
        const Document& copy = documents_.at(prefab.name());
        const std::vector<ItemId> originals = prefab.Subtree(kNoItem);
        const std::vector<ItemId> copies = copy.Subtree(kNoItem);
        if (copies.size() != originals.size()) Fail("a prefab that {} uses has changed; reload first", prefab.name());
        for (std::size_t i = 0; i < copies.size(); ++i) {
            originals_[copies[i]] = originals[i];
            if (renamings.contains(originals[i])) renamed_[{&copy, copies[i]}] = renamings.at(originals[i]).to;
        }
    }

    Mending Plan() {
        for (const auto& entry : documents_) FindNewNames(entry.second);
        for (const auto& entry : documents_) FollowPaths(entry.second);
        Mending mending;
        for (auto& [name, document] : documents_) {
            for (const ItemId id : document.Subtree(kNoItem)) {
                const auto paths = paths_.find({&document, id});
                if (name != prefab_.name()) {
                    if (paths != paths_.end()) RespellPaths(document, id, paths->second);
                    RenameOverride(document, id);
                } else if (paths != paths_.end()) {
                    mending.paths[originals_.at(id)] = paths->second;
                }
            }
            if (!document.changes.empty()) mending.texts[name] = document.Text();
        }
        return mending;
    }

private:
    /// The item of a prefab that one builds on, or none.
    [[nodiscard]] Site BaseOf(Site site) const {
        const auto found = bases_.find(site);
        return found == bases_.end() ? Site() : found->second;
    }

    void FindBases(const Document& document) {
        for (const ItemId id : document.Subtree(kNoItem)) {
            const Yaml* prefab = document[id].description->Find("prefab");
            if (document[id].inherited == nullptr && prefab != nullptr && prefabs_.contains(prefab->text)) {
                const Document* used = prefabs_.at(prefab->text);
                bases_[{&document, id}] = {used, (*used)[kNoItem].first_child};
            }
            const Site base = BaseOf({&document, id});
            if (base.document == nullptr) continue;
            ItemId child = document[id].first_child;
            for (const ItemId theirs : base.document->Children(base.id)) {
                assert(document[child].inherited != nullptr);
                bases_[{&document, child}] = {base.document, theirs};
                child = document[child].next;
            }
        }
    }

    /// As the loader will work it out.
    [[nodiscard]] std::string NewNameOf(Site site) const {
        while (site.item().inherited != nullptr) site = BaseOf(site);
        for (Site at = site; at.document != nullptr; at = BaseOf(at)) {
            const auto name = renamed_.contains(at) ? renamed_.at(at) : NameIn(*at.item().description);
            if (name) return *name;
        }
        const bool is_root = site.document->is_prefab() && site.item().parent == kNoItem;
        const Document* namer = is_root ? site.document : BaseOf(site).document;
        return namer != nullptr ? std::filesystem::path(namer->name()).stem() : "";
    }

    void FindNewNames(const Document& document) {
        std::map<std::pair<ItemId, std::string>, std::vector<ItemId>> siblings;  // By parent and new name.
        for (const ItemId id : document.Subtree(kNoItem)) {
            std::string name = NewNameOf({&document, id});
            if (name != document[id].name) new_names_[{&document, id}] = name;
            siblings[{document[id].parent, std::move(name)}].push_back(id);
        }
        for (const auto& [key, ids] : siblings) {
            const auto is_renamed = [&](ItemId id) { return new_names_.contains({&document, id}); };
            if (ids.size() < 2 || std::ranges::none_of(ids, is_renamed)) continue;
            for (const ItemId id : ids) ambiguous_.insert({&document, id});
            // An entry with the name of an inherited child is taken for its override.
            const auto has_entry = [&](ItemId id) {
                return NameIn(*document[id].description) || renamed_.contains({&document, id});
            };
            if (document[ids.front()].inherited != nullptr && std::ranges::any_of(ids, has_entry))
                Fail("in {}, {} would have two children named '{}'", document.name(), document.PathOf(key.first),
                     key.second);
        }
    }

    /// A path that leaves its prefab leads somewhere only where the prefab is used, so it is followed there too.
    void FollowPaths(const Document& document) {
        for (const ItemId id : document.Subtree(kNoItem)) {
            for (Site writer{&document, id}; writer.document != nullptr; writer = BaseOf(writer)) {
                for (const Yaml* path : WrittenPaths(writer.item())) Follow({&document, id}, path->text, writer);
            }
            if (!document.is_prefab()) continue;
            // It may be spawned in any scene.
            for (const Yaml* path : WrittenPaths(document[id])) {
                for (const auto& [name, scene] : documents_) {
                    if (!scene.is_prefab()) Follow({&scene, kNoItem}, path->text, {&document, id});
                }
            }
        }
    }

    void Follow(Site from, const std::string& path, Site writer) {
        const Document& document = *from.document;
        const std::vector<std::string_view> steps = Split(path, '/');
        if (from.id == kNoItem && (steps.front() == "." || steps.front() == "..")) return;
        std::vector<ItemId> way;  // Where it starts, and where each step arrives.
        Link link{.path = path};
        document.Follow(from.id, link, [&](ItemId id) { way.push_back(id); });
        if (link.target == kNoItem) return;
        assert(way.size() == steps.size() + 1);

        std::vector<std::string_view> mended = steps;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (steps[i].empty() || steps[i] == "." || steps[i] == "..") continue;
            const Site reached{&document, way[i + 1]};
            if (new_names_.contains(reached)) mended[i] = new_names_.at(reached);
            if (mended[i].empty() || ambiguous_.contains(reached)) {
                Fail("{} has the path '{}', so each step of that needs a name that no sibling has",
                     writer.document->name(), path);
            }
        }
        const std::string respelled = fmt::format("{}", fmt::join(mended, "/"));
        if (paths_[writer].try_emplace(path, respelled).first->second != respelled) {
            Fail(
                "{} has the path '{}', which leads through the renamed entity in some places and through another "
                "elsewhere",
                writer.document->name(), path);
        }
    }

    void RenameOverride(Document& document, ItemId id) const {
        const auto name = new_names_.find({&document, id});
        if (name == new_names_.end() || document[id].inherited == nullptr || !NameIn(*document[id].description)) return;
        if (name->second.empty()) Fail("{} overrides {}, so that needs a name", document.name(), document.PathOf(id));
        Yaml description = *document[id].description;
        Retype(*description.Find("name"), name->second);
        document.Describe(id, std::move(description));
    }

    const Document& prefab_;
    Library library_;
    std::map<std::string, Document> documents_;       ///< By file.
    std::map<std::string, const Document*> prefabs_;  ///< By id.
    std::map<ItemId, ItemId> originals_;              ///< From the items of the prefab's copy to its own.
    std::map<Site, Site> bases_;
    std::map<Site, std::optional<std::string>> renamed_;  ///< The `name` that each renamed description gets.
    std::map<Site, std::string> new_names_;               ///< Of those, and of whatever has its name from them.
    std::set<Site> ambiguous_;                            ///< Those that come to share a name with a sibling.
    std::map<Site, Respellings> paths_;                   ///< By the item whose description has them.
};

void CopyRespelled(const Yaml& from, const std::set<const Yaml*>& written, const Respellings& paths, Yaml& to) {
    if (const auto path = paths.find(from.text);
        written.contains(&from) && path != paths.end() && path->second != from.text) {
        Retype(to, path->second);
    }
    for (std::size_t i = 0; i < from.parts.size(); ++i) CopyRespelled(from.parts[i], written, paths, to.parts[i]);
}

}  // namespace

Renamings RenamingsIn(const Document& document, std::span<const Change> changes) {
    Renamings renamings;
    std::set<ItemId> added;
    for (const Change& change : changes) {
        if (change.description) {
            renamings.try_emplace(change.item,
                                  Renaming{NameIn(*change.description), NameIn(*document[change.item].description)});
        } else if (change.parent == kNowhere) {
            added.insert(change.item);
        }
    }
    std::erase_if(renamings, [&](const auto& entry) {
        const auto& [id, renaming] = entry;
        ItemId above = id;
        while (above != kNowhere && !added.contains(above)) above = document[above].parent;
        return renaming.from == renaming.to || !document[id].present || above != kNowhere;
    });
    return renamings;
}

Mending PlanMending(const Document& prefab, const Renamings& renamings, detail::UnsavedFiles unsaved) {
    const std::filesystem::path& root = prefab.library().project().folder();
    unsaved[prefab.name()] = FileText(prefab.Write(prefab[kNoItem].first_child, [&](ItemId id, Yaml& description) {
        const auto renaming = renamings.find(id);
        if (renaming == renamings.end()) return;
        const std::optional<std::string>& name = renaming->second.from;
        name ? description.Set("name", Yaml::Text(*name)) : description.Erase("name");
    }));
    for (const char* folder : {"prefabs", "scenes"}) {
        for (const std::string& name : ListFiles(root, folder, {".yaml", ".yml"})) {
            if (!unsaved.contains(name)) unsaved[name] = ReadText(root / name);
        }
    }
    return MendingPlanner(prefab, renamings, unsaved).Plan();
}

void RespellPaths(Document& document, ItemId id, const Respellings& paths) {
    Yaml description = *document[id].description;
    CopyRespelled(*document[id].description, WrittenPaths(document[id]), paths, description);
    document.Describe(id, std::move(description));
}

}  // namespace tickwork::editor
