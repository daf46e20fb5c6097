#include "editor/library.h"

#include <algorithm>

#include "base/files.h"

namespace tickwork::editor {

const detail::ComponentPlan* Resolved::Find(std::string_view key) const {
    const auto found = std::ranges::find(components, key, &detail::ComponentPlan::key);
    return found == components.end() ? nullptr : &*found;
}

bool Resolved::CanBecome(const Resolved& other) const {
    return id == other.id && std::ranges::equal(components, other.components, [](const auto& a, const auto& b) {
               return a.type == b.type && a.key == b.key;
           });
}

Library::Library(Project project, const detail::UnsavedFiles& unsaved) : project_(std::move(project)) {
    for (const auto& [name, text] : unsaved) {
        if (name.starts_with("prefabs/")) sources_[IdOfFile(name)] = content::YamlFile::Parse(name, text, problems_);
    }
    for (const std::string& name : project_.data().files.List("prefabs", {".yaml", ".yml"})) {
        if (!unsaved.contains(name))
            sources_[IdOfFile(name)] = content::YamlFile::Read(project_.data().files, name, problems_);
    }
    try {
        for (const auto& source : sources_) prefabs_[source.first] = reader_.ReadPrefab(source);
    } catch (const content::Exhausted&) {
        prefabs_.clear();
    }
    content::ThrowIfFailed(diagnostics_);
}

const content::EntityDraft* Library::BaseOf(const Yaml& description, const content::EntityDraft* inherited) const {
    if (inherited != nullptr) return inherited;
    const Yaml* id = description.Find("prefab");
    const auto found = id != nullptr ? prefabs_.find(id->text) : prefabs_.end();
    return found == prefabs_.end() ? nullptr : found->second.get();
}

Resolved Library::Read(const Yaml& description, const content::EntityDraft* inherited) {
    diagnostics_.clear();
    problems_ = content::Problems(diagnostics_);
    std::pmr::monotonic_buffer_resource memory;
    content::EntityDraft draft;
    try {
        draft = reader_.ReadAlone(NodesOf(description, no_file_, memory), inherited);
    } catch (const content::Exhausted&) {
        draft = {};
    }
    Resolved resolved{std::string(draft.name), std::string(draft.prefab), {}, draft.local, draft.active, draft.id};
    for (const content::Node* tag : draft.tags) resolved.tags.emplace_back(tag->text);
    const auto keep_link = [&](Value& leaf) {
        auto* link = leaf.If<detail::EntityLink>();
        if (link == nullptr) return;
        const content::PathReference& path = reader_.references()[static_cast<std::size_t>(link->number)];
        link->number = std::ssize(resolved.links);
        resolved.links.push_back({.path = std::string(path.node->text),
                                  .component = path.component,
                                  .key = std::string(path.key),
                                  .spelling = std::to_address(path.node->text.begin())});
    };
    for (const auto& component : draft.components) {
        if (component->type == nullptr) continue;
        detail::ComponentPlan plan{component->type, std::string(component->key), component->enabled};
        for (const content::FieldDraft& field : component->fields)
            ForEachLeaf(plan.fields.emplace_back(field.plan).value, keep_link);
        resolved.components.push_back(std::move(plan));
    }
    const auto error = std::ranges::find(diagnostics_, Severity::Error, &Diagnostic::severity);
    if (error != diagnostics_.end()) resolved.problem = error->message;
    return resolved;
}

std::string IdOfFile(std::string_view file) {
    const std::size_t start = file.find('/') + 1;
    return std::string(file.substr(start, file.rfind('.') - start));
}

}  // namespace tickwork::editor
