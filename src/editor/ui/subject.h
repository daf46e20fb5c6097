#pragma once

// What the hierarchy and the inspector show: the file being edited, or a running world.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tickwork/editor/editor.h"

namespace tickwork::editor {

/// An item of the file, or the id of a living entity, which outlasts a rewind. 0 is none, and the parent of the roots.
using Id = std::int64_t;

/// Tells whether a list of rows is out of date.
struct Revision {
    std::uint64_t tree = 0;   ///< Another tree altogether.
    std::uint64_t moves = 0;  ///< Rises when entities come, go, move or are renamed.
    Id mover = 0;             ///< The only one that has, since `moves` was `mover_since`.
    std::uint64_t mover_since = ~0ULL;
};

class Subject {
public:
    using Report = std::function<void(const Diagnostic&)>;

    explicit Subject(Report report) : report_(std::move(report)) {}
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    [[nodiscard]] virtual World& world() const = 0;
    /// Changes when the world is replaced, after which no handle into the old one may be used.
    [[nodiscard]] virtual std::uint64_t epoch() const { return 0; }
    /// Null for a running world, where each source is none.
    [[nodiscard]] virtual Editor* editor() const { return nullptr; }
    [[nodiscard]] virtual EntitySource SourceOf(Id /*id*/) const { return {}; }
    [[nodiscard]] virtual Entity EntityOf(Id id) const = 0;
    [[nodiscard]] virtual Id IdOf(Entity entity) const = 0;

    [[nodiscard]] virtual Revision revision() const = 0;
    [[nodiscard]] virtual bool Exists(Id id) const = 0;
    [[nodiscard]] virtual std::string_view NameOf(Id id) const = 0;
    [[nodiscard]] virtual Id ParentOf(Id id) const = 0;
    /// Needed only with a Revision's `mover`.
    [[nodiscard]] virtual Id NextSiblingOf(Id /*id*/) const { return 0; }
    [[nodiscard]] virtual bool HasChildren(Id id) const = 0;
    [[nodiscard]] virtual std::vector<Id> ChildrenOf(Id id) const = 0;
    [[nodiscard]] virtual bool IsHidden(Id /*id*/) const { return false; }

    [[nodiscard]] virtual std::vector<Id> Selection() const = 0;
    [[nodiscard]] virtual bool IsSelected(Id id) const = 0;
    virtual void Select(const std::vector<Id>& ids) = 0;
    void Toggle(Id id);

    /// Keys and types, with the entity class first.
    [[nodiscard]] virtual std::vector<std::pair<std::string, const Type*>> ComponentsOf(Id id) const = 0;
    // Fields are named as for EntitySource.
    [[nodiscard]] virtual Value Get(Id id, std::string_view field) const = 0;
    virtual void Set(Id id, std::string_view field, const Value& value) = 0;
    virtual void Rename(Id id, std::string_view name) = 0;
    virtual void SetParent(Id id, Id parent, Id before) = 0;

    /// Runs what the user asked for, and reports an Error instead of passing it on. Returns whether there was none.
    bool Attempt(const std::function<void()>& action) const;  // NOLINT(modernize-use-nodiscard)
    /// The same, as one undo step.
    void Change(std::string_view label, const std::function<void()>& change) const;

private:
    Report report_;
};

std::unique_ptr<Subject> SubjectFor(Editor& editor, Subject::Report report);
std::unique_ptr<Subject> SubjectFor(World& world, Subject::Report report);
/// The world of a recording refuses every change, which would only make the replay differ.
std::unique_ptr<Subject> SubjectFor(const Timeline& timeline, Subject::Report report);

/// What a living entity has in a field.
Value LiveValue(Entity entity, std::string_view field);

}  // namespace tickwork::editor
