#pragma once

// Reads one description at a time with the loader's own code, so that the editor and the game never disagree.

#include <cstdint>
#include <string>
#include <vector>

#include "content/entities.h"
#include "editor/yaml.h"

namespace tickwork::editor {

/// An entity of a Document.
using ItemId = std::uint32_t;
/// Holds the roots. It is nobody's child or sibling, so it also stands for none.
inline constexpr ItemId kNoItem = 0;

struct Link {
    std::string path;
    ItemId target = kNoItem;
    bool outside = false;             ///< Whether it leads out of the prefab being edited, and so has no target yet.
    const Type* component = nullptr;  ///< What the target must have,
    std::string key;                  ///< and under which key, if that is given.
    const char* spelling = nullptr;   ///< The address of the path's text where it was read; only to be compared.
};

/// What a description comes to, with all that it inherits.
struct Resolved {
    std::string name;
    std::string prefab;
    std::vector<std::string> tags;
    Transform local;
    bool active = true;
    std::int64_t id = 0;
    std::vector<detail::ComponentPlan> components;  ///< As declared. Each EntityLink is an index into `links`.
    std::vector<Link> links;
    std::string problem;  ///< The first that the loader would report.

    [[nodiscard]] const detail::ComponentPlan* Find(std::string_view key) const;
    /// Whether a living entity can go from one to the other: both have the same id, keys and types.
    [[nodiscard]] bool CanBecome(const Resolved& other) const;
};

/// A project and its prefabs.
class Library {
public:
    /// `unsaved` is what the project was loaded with. Throws Error if a prefab has since been spoiled on disk.
    Library(Project project, const detail::UnsavedFiles& unsaved);
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() = default;

    [[nodiscard]] const Project& project() const { return project_; }
    /// What a description builds on: `inherited` if it overrides that child, or else its prefab; or null.
    [[nodiscard]] const content::EntityDraft* BaseOf(const Yaml& description,
                                                     const content::EntityDraft* inherited) const;
    /// It leaves the links unfollowed.
    [[nodiscard]] Resolved Read(const Yaml& description, const content::EntityDraft* inherited);

private:
    Project project_;
    std::vector<Diagnostic> diagnostics_;
    content::Problems problems_{diagnostics_};
    content::Sources sources_;
    content::EntityReader reader_{project_.data(), sources_, problems_, false};
    std::map<std::string, std::shared_ptr<const content::EntityDraft>, std::less<>> prefabs_;
    content::YamlFile no_file_;
};

/// `enemies/guard` for `prefabs/enemies/guard.yaml`.
std::string IdOfFile(std::string_view file);

}  // namespace tickwork::editor
