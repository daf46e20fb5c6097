#pragma once

#include <map>
#include <set>
#include <string>

#include "content/components.h"

namespace tickwork::content {

/// Parsed prefab or scene files, by id.
using Sources = std::map<std::string, std::unique_ptr<YamlFile>, std::less<>>;

/// Thrown after reporting that the project is past a limit, so that loading ends there.
struct Exhausted {};

void CheckSize(const Node& at, std::uint64_t entities, std::uint64_t weight, Problems& problems);

/// Turns prefabs and scenes into drafts, which point into the files.
class EntityReader {
public:
    EntityReader(const detail::ProjectData& project, const Sources& prefabs, Problems& problems, bool types_missing);

    /// Null if it cannot be read. Each prefab is read once.
    std::shared_ptr<const EntityDraft> ReadPrefab(const Sources::value_type& prefab);
    Drafts ReadScene(const YamlFile& file);

    /// One description on its own, for an editor, which reads any number of them: limits count afresh, and its paths
    /// are forgotten at the next call. Every prefab must have been read before the first.
    EntityDraft ReadAlone(const Node& node, const EntityDraft* inherited);

    /// Whether any description that was read builds on the prefab.
    [[nodiscard]] bool IsBuiltOn(std::string_view prefab) const { return built_on_.contains(prefab); }
    [[nodiscard]] const std::vector<PathReference>& references() const { return references_; }

private:
    /// `inherited` is the child of a prefab that the description overrides, if any.
    EntityDraft ReadEntity(const Node& node, const EntityDraft* inherited);
    void Instantiate(const Node& id, EntityDraft& entity, bool overriding);
    void ReadProperty(const Node& key, const Node& value, EntityDraft& entity);
    void ReadName(const Node& value, EntityDraft& entity);
    void ReadChildren(const Node& list, EntityDraft& entity);
    void Measure(EntityDraft& entity);
    bool IsEntity(const Node& node);

    const Sources& sources_;
    Problems& problems_;
    std::vector<PathReference> references_;
    std::optional<std::size_t> prefab_references_;  ///< How many there were at the first ReadAlone.
    ValueReader values_;
    ComponentReader components_;
    TypeTable table_;
    Field position_{"position", &table_.Of<vec3>()};
    Field rotation_{"rotation", &table_.Of<quat>()};
    Field scale_{"scale", &table_.Of<vec3>()};
    Field uniform_scale_{"scale", &table_.Of<float>()};
    Field id_{"id", &table_.Of<std::int64_t>()};

    std::map<std::string_view, std::shared_ptr<const EntityDraft>> prefabs_;
    std::set<std::string_view> built_on_;
    std::vector<std::string_view> chain_;  ///< The prefabs being read, outermost first.
    std::size_t depth_ = 0;                ///< Descriptions being read.
    std::uint64_t copied_ = 0;             ///< Children and components that drafts took over from prefabs.
};

}  // namespace tickwork::content
