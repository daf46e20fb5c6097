#pragma once

#include "content/draft.h"
#include "content/values.h"
#include "world/modules.h"

namespace tickwork::content {

/// Reads the `remove`, `components` and `class` of an entity description, on top of what the entity inherits.
class ComponentReader {
public:
    /// With `types_missing`, scripts did not compile, and an unknown type is most likely one of theirs.
    ComponentReader(const detail::ProjectData& project, Problems& problems, ValueReader& values, bool types_missing)
        : project_(project), problems_(problems), values_(values), types_missing_(types_missing) {}

    [[nodiscard]] bool IsType(std::string_view name) const { return project_.FindType(name) != nullptr; }

    void Read(const Node& description, EntityDraft& entity);

private:
    void Remove(const Node& key, EntityDraft& entity);
    /// Returns the key that the component has in the entity.
    std::string_view ReadComponent(const Node& key, const Node& body, EntityDraft& entity);
    void ReadType(const Node& name, ComponentDraft& component);
    /// Adds those that it sets to `overrides`, if given.
    void ReadFields(const Node& body, ComponentDraft& component, std::vector<std::string>* overrides);
    /// A key that is the former name of a type stands for its present name.
    [[nodiscard]] std::string_view PresentKey(std::string_view key, const EntityDraft& entity) const;

    const detail::ProjectData& project_;
    Problems& problems_;
    ValueReader& values_;
    bool types_missing_;
};

}  // namespace tickwork::content
