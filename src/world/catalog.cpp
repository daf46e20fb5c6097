#include "world/catalog.h"

#include <algorithm>
#include <atomic>

#include "base/hash.h"

namespace tickwork::detail {
namespace {

LabelId AddLabel(Catalog::Directory& directory, const std::shared_ptr<const Label>& label) {
    const auto id = static_cast<LabelId>(directory.labels.size());
    directory.labels.push_back(label);
    directory.by_hash.emplace(label->hash, id);
    const auto index = [&](Heading heading, const std::string& text) {
        if (!text.empty()) directory.by_heading[static_cast<std::size_t>(heading)][text].push_back(id);
    };
    index(Heading::Name, label->name);
    index(Heading::Chunk, label->chunk);
    for (const std::string& tag : label->tags) index(Heading::Tag, tag);
    return id;
}

bool Findable(const EntityRecord& record, LabelId label) { return record.label == label && record.findable(); }

}  // namespace

std::shared_ptr<const Label> MakeLabel(Label label) {
    label.hash = Hash(label.name, Hash(label.prefab, Hash(label.origin, Hash(label.chunk))));
    for (std::vector<std::string>* texts : {&label.tags, &label.overrides}) {
        std::ranges::sort(*texts);
        texts->erase(std::ranges::unique(*texts).begin(), texts->end());
        for (const std::string& text : *texts) label.hash = Hash(text, label.hash);
    }
    return std::make_shared<const Label>(std::move(label));
}

Catalog::Catalog() : directory_(std::make_shared<Directory>()), shelves_(1) {
    AddLabel(*directory_, MakeLabel({}));
    shelves_[0].population = 1;  // The world's own row.
}

LabelId Catalog::Intern(const std::shared_ptr<const Label>& label) {
    if (directory_->labels[latest_] == label) return latest_;
    for (auto [entry, end] = directory_->by_hash.equal_range(label->hash); entry != end; ++entry) {
        const std::shared_ptr<const Label>& known = directory_->labels[entry->second];
        if (known == label || *known == *label) return latest_ = entry->second;
    }
    if (directory_.use_count() > 1) directory_ = std::make_shared<Directory>(*directory_);
    shelves_.emplace_back();
    ++empty_shelves_;
    return latest_ = AddLabel(*directory_, label);
}

void Catalog::File(EntityTable& table, Row row, const std::shared_ptr<const Label>& label) {
    const LabelId id = Intern(label);
    table.records[row].label = id;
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
    ++stale_entries_;
    if (--shelves_[table.records[row].label].population == 0) ++empty_shelves_;
}

const std::vector<LabelId>& Catalog::LabelsUnder(Heading heading, std::string_view text) const {
    static const std::vector<LabelId> none;
    const auto& index = directory_->by_heading[static_cast<std::size_t>(heading)];
    const auto found = index.find(text);
    return found == index.end() ? none : found->second;
}

std::vector<Row> Catalog::All(const EntityTable& table, Heading heading, std::string_view text) const {
    std::vector<Row> rows;
    const std::vector<LabelId>& labels = LabelsUnder(heading, text);
    for (const LabelId label : labels) {
        for (const Row row : shelves_[label].rows) {
            if (Findable(table.records[row], label)) rows.push_back(row);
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
        for (std::uint32_t i = skipped; i < shelf.rows.size(); ++i) {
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
    for (const auto& [text, labels] : directory_->by_heading[static_cast<std::size_t>(heading)]) {
        if (std::ranges::any_of(labels, [&](LabelId id) { return shelves_[id].population > 0; })) texts.push_back(text);
    }
    return texts;
}

void Catalog::Rebuild(EntityTable& table, std::shared_ptr<Directory> directory) {
    directory_ = std::move(directory);
    shelves_.resize(directory_->labels.size());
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
    latest_ = 0;
    stale_entries_ = 0;
    empty_shelves_ = static_cast<std::size_t>(std::ranges::count(shelves_, 0U, &Shelf::population));
    constexpr std::size_t kWorthKeeping = 32;  // Prefabs that come and go should not be indexed again each time.
    if (empty_shelves_ > kWorthKeeping + (shelves_.size() / 8)) DropUnusedLabels(table);
}

void Catalog::DropUnusedLabels(EntityTable& table) {
    const std::shared_ptr<Directory> old = std::exchange(directory_, std::make_shared<Directory>());
    for (std::size_t id = 0; id < shelves_.size(); ++id) {
        if (shelves_[id].population == 0) continue;
        const LabelId kept = AddLabel(*directory_, old->labels[id]);
        for (const Row row : shelves_[id].rows) table.records[row].label = kept;
    }
    std::erase_if(shelves_, [](const Shelf& shelf) { return shelf.population == 0; });
    empty_shelves_ = 0;
}

void Catalog::Trim() {
    for (Shelf& shelf : shelves_) shelf.rows.Trim();
}

}  // namespace tickwork::detail
