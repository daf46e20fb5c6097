#include "state/suspension.h"

#include <algorithm>

#include "base/fail.h"
#include "base/hash.h"
#include "reflect/encoding.h"
#include "state/container.h"

namespace tickwork::state {

Suspension::Suspension(detail::ChunkPart part)
    : packed_(Compress(detail::Encode(part.document))),
      checksum_(Hash(packed_)),
      overrides_(std::move(part.overrides)) {
    while (!overrides_.empty() && overrides_.back().As<Value::List>().empty()) overrides_.pop_back();
    for (const std::int64_t id : part.ids) {
        if (ids_.empty() || ids_.back().last != id - 1) ids_.push_back({id, id});
        ids_.back().last = id;
    }
}

std::optional<Suspension> Suspension::Take(World& world, const std::string& chunk) {
    std::optional<Suspension> suspension;
    detail::TakeChunkPart(world, chunk, [&](detail::ChunkPart part) { suspension = Suspension(std::move(part)); });
    if (suspension) suspension->ReserveIds(world, true);
    return suspension;
}

std::size_t Suspension::Resume(World& world) const {
    ReserveIds(world, false);
    Value document = detail::Decode(Decompress(packed_));
    if (document["entities"].As<Value::List>().size() < overrides_.size()) Fail("a suspended chunk is impossible");
    auto& entities = document.Find("entities")->As<Value::List>();
    for (std::size_t i = 0; i < overrides_.size(); ++i)
        entities[i].As<Value::Map>().emplace_back("overrides", overrides_[i]);
    const std::size_t count = detail::ResumeChunkPart(world, std::move(document));
    // Any that are left belong to components which a patch has dropped.
    if (!ids_.empty()) detail::CancelSuspendedTasks(world.runtime(), ids_.front().first);
    return count;
}

void Suspension::Forget(World& world) const {
    ReserveIds(world, false);
    if (ids_.empty()) return;
    detail::CancelSuspendedTasks(world.runtime(), ids_.front().first);
    if (detail::Language* language = detail::LanguageOf(world.runtime())) language->ForgetPart(ids_.front().first);
}

bool Suspension::Keeps(std::int64_t id) const {
    const auto range = std::ranges::lower_bound(ids_, id, {}, &IdRange::last);
    return range != ids_.end() && range->first <= id;
}

void Suspension::ReserveIds(World& world, bool reserved) const {
    for (const auto [first, last] : ids_) detail::ReserveIds(world, first, last, reserved);
}

Value Suspension::Save(bool annotated) const {
    Value::List ranges;
    for (const auto [first, last] : ids_) ranges.emplace_back(Value::List{first, last});
    Fields saved{{"ids", std::move(ranges)}, {"entities", detail::ToBytes(packed_)}};
    if (annotated && !overrides_.empty()) saved.emplace_back("overrides", overrides_);
    return saved;
}

Suspension Suspension::Load(const Value& saved) {
    Suspension suspension;
    suspension.packed_ = detail::ToText(saved["entities"].As<Value::Bytes>());
    suspension.checksum_ = Hash(suspension.packed_);
    suspension.overrides_ = detail::Optional<Value::List>(saved, "overrides");
    std::int64_t room = detail::kMostRows;
    for (const Value& range : saved["ids"].As<Value::List>()) {
        const auto& ends = range.As<Value::List>();
        const IdRange ids = ends.size() == 2 ? IdRange{ends[0].AsInteger(), ends[1].AsInteger()} : IdRange();
        if (ids.first <= 0 || ids.last < ids.first || ids.last - ids.first >= room)
            Fail("the ids of a suspended chunk are impossible");
        room -= ids.last - ids.first + 1;
        suspension.ids_.push_back(ids);
    }
    return suspension;
}

}  // namespace tickwork::state
