#include "world/entities/catalog.h"

#include <algorithm>
#include <atomic>

#include "base/hash.h"

namespace tickwork::detail {
namespace {

template <class Visit>
void ForEachHeading(const Label& label, Visit visit) {
    const auto visit_unless_empty = [&](Heading heading, const std::string& text) {
        if (!text.empty()) visit(static_cast<std::size_t>(heading), text);
    };
    visit_unless_empty(Heading::Name, label.name);
    visit_unless_empty(Heading::Chunk, label.chunk);
    for (const std::string& tag : label.tags) visit_unless_empty(Heading::Tag, tag);
}

bool Findable(const EntityRecord& record, LabelId label) { return record.label == label && record.findable(); }

/// Filing a row in the middle of a shelf moves those after it, so past some point it is quicker to start again.
bool IsMuchOf(const EntityTable& table, const store::Runs& stale) {
    constexpr std::uint32_t kShare = 8;
    return store::CountOf(stale) > table.records.size() / kShare;
}

template <class Visit>
void ForEachPresent(const EntityTable& table, const store::Runs& rows, Visit visit) {
    store::ForEachIndex(rows, [&](Row row) {
        if (row != kWorldRow && row < table.records.size() && table.records[row].Is(EntityRecord::kPresent)) visit(row);
    });
}

}  // namespace

std::shared_ptr<const Label> MakeLabel(Label label) {
    label.hash = Hash(label.name, Hash(label.prefab, Hash(label.origin, Hash(label.chunk))));
    for (std::vector<std::string>* texts : {&label.tags, &label.overrides}) {
        std::ranges::sort(*texts);
        texts->erase(std::ranges::unique(*texts).begin(), texts->end());
    }
    for (const std::string& tag : label.tags) label.hash = Hash(tag, label.hash);
    return std::make_shared<const Label>(std::move(label));
}

Catalog::Catalog() {
    shelves_.push_back({.label = MakeLabel({}), .population = 1});  // The world's own row.
    Index(0);
}

void Catalog::Index(LabelId id) {
    by_hash_.emplace(shelves_[id].label->hash, id);
    ForEachHeading(*shelves_[id].label,
                   [&](std::size_t heading, const std::string& text) { by_heading_[heading][text].push_back(id); });
}

void Catalog::Unindex(LabelId id) {
    const auto [first, end] = by_hash_.equal_range(shelves_[id].label->hash);
    by_hash_.erase(std::find_if(first, end, [id](const auto& entry) { return entry.second == id; }));
    ForEachHeading(*shelves_[id].label, [&](std::size_t heading, const std::string& text) {
        const auto entry = by_heading_[heading].find(text);
        std::vector<LabelId>& ids = entry->second;
        ids.erase(std::find(ids.rbegin(), ids.rend(), id).base() - 1);  // Mostly the last.
        if (ids.empty()) by_heading_[heading].erase(entry);
    });
}

LabelId Catalog::Intern(const std::shared_ptr<const Label>& label) {
    if (shelves_[latest_].label == label) return latest_;
    for (auto [entry, end] = by_hash_.equal_range(label->hash); entry != end; ++entry) {
        const std::shared_ptr<const Label>& known = shelves_[entry->second].label;
        if (known == label || *known == *label) return latest_ = entry->second;
    }
    latest_ = static_cast<LabelId>(shelves_.size());
    shelves_.push_back({label});
    ++empty_shelves_;
    Index(latest_);
    return latest_;
}

void Catalog::File(EntityTable& table, Row row, const std::shared_ptr<const Label>& label) {
    Shelve(row, table.records.Edit(row).label = Intern(label));
}

void Catalog::Shelve(Row row, LabelId id) {
    Shelf& shelf = shelves_[id];
    if (shelf.population++ == 0) --empty_shelves_;
    if (shelf.rows.empty() || row > shelf.rows.end()[-1]) {
        shelf.rows.Add(row);
        return;
    }
    const auto index = static_cast<std::uint32_t>(std::ranges::lower_bound(shelf.rows, row) - shelf.rows.begin());
    shelf.first_living = std::min(shelf.first_living, index);
    if (shelf.rows[index] == row) {
        --stale_entries_;
        return;
    }
    shelf.rows.Add(row);
    std::rotate(shelf.rows.begin() + index, shelf.rows.end() - 1, shelf.rows.end());
}

void Catalog::Unfile(const EntityTable& table, Row row) {
    assert(shelves_[table.records[row].label].population > 0);
    ++stale_entries_;
    if (--shelves_[table.records[row].label].population == 0) ++empty_shelves_;
}

const std::vector<LabelId>& Catalog::LabelsUnder(Heading heading, std::string_view text) const {
    static const std::vector<LabelId> none;
    const auto& index = by_heading_[static_cast<std::size_t>(heading)];
    const auto found = index.find(text);
    return found == index.end() ? none : found->second;
}

std::vector<Row> Catalog::All(const EntityTable& table, Heading heading, std::string_view text) const {
    std::vector<Row> rows;
    const std::vector<LabelId>& labels = LabelsUnder(heading, text);
    for (const LabelId label : labels) {
        for (const Row row : shelves_[label].rows) {
            if (row < table.records.size() && Findable(table.records[row], label)) rows.push_back(row);
        }
    }
    if (labels.size() > 1) std::ranges::sort(rows);
    return rows;
}

Row Catalog::First(const EntityTable& table, Heading heading, std::string_view text) const {
    Row first = kNoRow;
    for (const LabelId label : LabelsUnder(heading, text)) {
        const Shelf& shelf = shelves_[label];
        // Atomic, because parallel callbacks may search at once. Whatever any of them stores is right.
        const std::atomic_ref first_living(shelf.first_living);
        std::uint32_t skipped = first_living.load(std::memory_order_relaxed);
        for (std::uint32_t i = skipped; i < shelf.rows.size() && shelf.rows[i] < table.records.size(); ++i) {
            const EntityRecord& record = table.records[shelf.rows[i]];
            if (Findable(record, label)) {
                if (first == kNoRow || shelf.rows[i] < first) first = shelf.rows[i];
                break;
            }
            if (i == skipped && !record.Is(EntityRecord::kDormant))
                first_living.store(++skipped, std::memory_order_relaxed);
        }
    }
    return first;
}

bool Catalog::HasFewerThan(std::size_t count, Heading heading, std::string_view text) const {
    std::size_t rows = 0;
    return std::ranges::all_of(LabelsUnder(heading, text), [&](LabelId label) {
        rows += std::max(shelves_[label].rows.size(), 1U);
        return rows < count;
    });
}

std::vector<std::string_view> Catalog::Texts(Heading heading) const {
    std::vector<std::string_view> texts;
    for (const auto& [text, labels] : by_heading_[static_cast<std::size_t>(heading)]) {
        if (std::ranges::any_of(labels, [&](LabelId id) { return shelves_[id].population > 0; })) texts.push_back(text);
    }
    return texts;
}

void Catalog::Refile(const EntityTable& table) {
    for (Shelf& shelf : shelves_) {
        shelf.rows.Resize(0);
        shelf.population = shelf.first_living = 0;
    }
    shelves_[0].population = 1;
    for (Row row = 1; row < table.records.size(); ++row) {
        const EntityRecord& record = table.records[row];
        if (!record.Is(EntityRecord::kPresent)) continue;
        shelves_[record.label].rows.Add(row);
        ++shelves_[record.label].population;
    }
    stale_entries_ = 0;
    empty_shelves_ = static_cast<std::size_t>(std::ranges::count(shelves_, 0U, &Shelf::population));
}

void Catalog::Compact(EntityTable& table) {
    constexpr std::size_t kWorthKeeping = 32;  // Prefabs that come and go should not be indexed again each time.
    Refile(table);
    if (empty_shelves_ <= kWorthKeeping + (shelves_.size() / 8)) return;
    std::erase_if(shelves_, [](const Shelf& shelf) { return shelf.population == 0; });
    journal_.MarkFrom(0);
    by_hash_.clear();
    by_heading_ = {};
    for (LabelId id = 0; id < shelves_.size(); ++id) {
        Index(id);
        for (const Row row : shelves_[id].rows) table.records.Edit(row).label = id;
    }
    empty_shelves_ = latest_ = 0;
}

const store::Version& Catalog::Commit() {
    return journal_.Commit(static_cast<LabelId>(shelves_.size()), [this](store::Run run, store::Layer& layer) {
        for (LabelId id = run.first; id < run.end; ++id) {
            layer.BeginRecord();
            layer.AddShared(shelves_[id].label);
        }
    });
}

void Catalog::BeginRestore(const EntityTable& table, const store::Runs& stale) {
    ForEachPresent(table, stale, [&](Row row) { Unfile(table, row); });
}

void Catalog::EndRestore(const EntityTable& table, const store::Runs& stale, const store::Version& labels) {
    RestoreLabels(labels);
    if (IsMuchOf(table, stale)) return Refile(table);
    ForEachPresent(table, stale, [&](Row row) { Shelve(row, table.records[row].label); });
}

/// A shelf whose label goes or changes is empty, since every row that has the label is stale.
void Catalog::RestoreLabels(const store::Version& labels) {
    if (journal_.Compare(labels, static_cast<LabelId>(shelves_.size())).empty()) return journal_.Adopt(labels);
    for (; shelves_.size() > labels.size; shelves_.pop_back(), --empty_shelves_) {
        assert(shelves_.back().population == 0);
        stale_entries_ -= shelves_.back().rows.size();
        Unindex(static_cast<LabelId>(shelves_.size() - 1));
    }
    empty_shelves_ += labels.size - shelves_.size();
    shelves_.resize(labels.size);
    journal_.ReadStale(labels, [this](store::Run run, const store::Layer& layer, std::uint32_t position) {
        for (LabelId id = run.first; id < run.end; ++id) {
            const std::byte* record = layer.Record(position++);
            const std::shared_ptr<const void>& label = layer.TakeShared(record);
            if (shelves_[id].label == label) continue;
            if (shelves_[id].label) Unindex(id);
            shelves_[id].label = std::static_pointer_cast<const Label>(label);
            Index(id);
        }
    });
    journal_.Adopt(labels);
    latest_ = 0;
}

void Catalog::Trim() {
    for (Shelf& shelf : shelves_) shelf.rows.Trim();
}

}  // namespace tickwork::detail
