#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "world/entities/entity_table.h"
#include "world/project/plan.h"

namespace tickwork::detail {

enum class Heading : std::uint8_t { Name, Tag, Chunk };

/// Finds entities by name, tag and chunk. Entities that share a Label are filed together, so a spawn costs one
/// entry however many ways it can be found.
class Catalog {
public:
    Catalog();

    [[nodiscard]] const Label& operator[](LabelId id) const { return *shelves_[id].label; }
    [[nodiscard]] const std::shared_ptr<const Label>& Shared(LabelId id) const { return shelves_[id].label; }

    /// Sets the label of a row that has none, or has just been unfiled.
    void File(EntityTable& table, Row row, const std::shared_ptr<const Label>& label);
    void Unfile(const EntityTable& table, Row row);

    /// The living, in entity order.
    [[nodiscard]] std::vector<Row> All(const EntityTable& table, Heading heading, std::string_view text) const;
    [[nodiscard]] Row First(const EntityTable& table, Heading heading, std::string_view text) const;
    /// Whether All would look at fewer than `count` rows. It takes no more than that many steps.
    [[nodiscard]] bool HasFewerThan(std::size_t count, Heading heading, std::string_view text) const;
    /// Every text under the heading that an entity has, sorted.
    [[nodiscard]] std::vector<std::string_view> Texts(Heading heading) const;

    /// Entries and labels that no entity needs any more.
    [[nodiscard]] std::size_t garbage() const { return stale_entries_ + empty_shelves_; }
    /// Files every row afresh, and drops the labels that are out of use if they are many.
    void Compact(EntityTable& table);
    void Trim();

    // Only the labels are in a snapshot. The rest follows from them and from the rows.
    [[nodiscard]] const store::Version& Commit();
    /// Before and after the table's `stale` rows are restored.
    void BeginRestore(const EntityTable& table, const store::Runs& stale);
    void EndRestore(const EntityTable& table, const store::Runs& stale, const store::Version& labels);

private:
    struct Shelf {
        std::shared_ptr<const Label> label;
        Column<Row> rows;  ///< Sorted. It may still list rows that died, moved to another label or were rewound away.
        std::uint32_t population = 0;
        mutable std::uint32_t first_living = 0;  ///< No row before this index counts.
    };

    LabelId Intern(const std::shared_ptr<const Label>& label);
    void Index(LabelId id);
    void Unindex(LabelId id);
    void Shelve(Row row, LabelId id);
    void Refile(const EntityTable& table);
    void RestoreLabels(const store::Version& labels);
    [[nodiscard]] const std::vector<LabelId>& LabelsUnder(Heading heading, std::string_view text) const;

    std::vector<Shelf> shelves_;  ///< By LabelId.
    store::Journal journal_;      ///< Of their labels.
    std::unordered_multimap<std::uint64_t, LabelId> by_hash_;
    std::array<std::map<std::string, std::vector<LabelId>, std::less<>>, 3> by_heading_;
    std::size_t stale_entries_ = 0;
    std::size_t empty_shelves_ = 0;
    LabelId latest_ = 0;  ///< Spawns come in runs of one prefab.
};

}  // namespace tickwork::detail
