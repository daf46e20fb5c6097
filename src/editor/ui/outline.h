#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "editor/ui/subject.h"

namespace tickwork::editor {

/// The rows of the hierarchy. It walks the whole tree only for a search, or when several entities have moved at once.
class Outline {
public:
    struct Row {
        Id id = 0;
        int depth = 0;
    };

    /// With a `search`, the entities that have it in their name or in a component's type, as a flat list.
    std::span<const Row> Rows(const Subject& subject, const std::string& search);
    [[nodiscard]] std::optional<std::size_t> IndexOf(Id id) const;

    [[nodiscard]] bool IsOpen(Id id) const { return open_.contains(id); }
    void SetOpen(Id id, bool open);
    /// Opens its ancestors.
    void Reveal(const Subject& subject, Id id);

private:
    void Add(const Subject& subject, Id id, int depth, std::vector<Row>& rows) const;
    void Replace(const Subject& subject, Id id);
    /// The index after a row and all below it.
    [[nodiscard]] std::size_t EndOf(std::size_t index) const;

    std::vector<Row> rows_;
    std::unordered_set<Id> open_;
    std::optional<Revision> listed_;
    std::uint64_t tree_ = 0;
    std::string search_;
};

/// Whether `text` holds `part`, in either case.
bool Mentions(std::string_view text, std::string_view part);

}  // namespace tickwork::editor
