#include "world/rewind/checksummer.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "base/nan.h"
#include "world/components/objects.h"
#include "world/rewind/field_codec.h"
#include "world/rewind/marking.h"

namespace tickwork {
namespace detail {
namespace {

using store::Reader;

constexpr std::uint16_t kSavedEntityFlags = EntityRecord::kAlive | EntityRecord::kOn | EntityRecord::kAnnounced |
                                            EntityRecord::kPersistent | EntityRecord::kDormant;
constexpr std::uint64_t kSavedComponentBits = Header::kMuted | Header::kAlive | Header::kEnabled | Header::kCreated |
                                              Header::kReady | Header::kOpen | Header::kStarted | Header::kWaiting;

std::uint64_t Mix(std::int64_t id, std::uint64_t number) {
    return Hash({reinterpret_cast<const char*>(&number), sizeof(number)}, static_cast<std::uint64_t>(id));
}

std::uint64_t HashOfPose(std::int64_t id, const Transform& pose) {
    const Transform canonical = Canonical(pose);
    return Hash({reinterpret_cast<const char*>(&canonical), sizeof(canonical)}, static_cast<std::uint64_t>(id));
}

/// The world's own row, which has no id, has -1.
std::int64_t IdOrWorld(const EntityTable& table, Row row) { return row == kWorldRow ? -1 : table.IdOf(row); }

}  // namespace

/// Gathers the bytes of one hash, and apart from them its references.
class Checksummer::Digest {
public:
    explicit Digest(Checksummer& owner)
        : keys_(owner.runtime_.keys), bytes_(owner.bytes_), references_(owner.references_) {
        bytes_.gathered.Resize(0);
        references_.clear();
    }

    [[nodiscard]] std::uint64_t Finish() const { return Hash(bytes_.view()); }

    template <class... Plain>
    void Put(const Plain&... plain) {
        (Bytes(&plain, sizeof(plain)), ...);
    }
    void Text(std::string_view text) {
        Length(text.size());
        Bytes(text.data(), text.size());
    }

    void Bytes(const void* bytes, std::size_t size) { bytes_.Bytes(bytes, size); }
    char* Last(std::size_t size) { return bytes_.Last(size); }
    void Length(std::size_t length) { Put(std::uint64_t{length}); }
    void Key(detail::Key key) { Put(keys_.HashOf(key)); }
    void Timer(const TimerHandle& handle) { Put(handle.serial); }
    void Entity(const EntityHandle& handle) {
        Put(handle.runtime != nullptr);
        if (handle.runtime != nullptr) references_.push_back(handle);
    }
    void Any(const Value& value) {
        Put(static_cast<std::uint8_t>(value.variant().index()));
        std::visit([this](const auto& held) { Held(held); }, value.variant());
    }

private:
    void Held(std::monostate /*nothing*/) {}
    void Held(const std::string& text) { Text(text); }
    void Held(const EntityHandle& handle) { Entity(handle); }
    void Held(const TimerHandle& handle) { Timer(handle); }
    void Held(const Value::Bytes& bytes) { Text({reinterpret_cast<const char*>(bytes.data()), bytes.size()}); }
    void Held(const Value::List& list) {
        Length(list.size());
        for (const Value& item : list) Any(item);
    }
    void Held(const Value::Map& map) {
        Length(map.size());
        for (const auto& [key, item] : map) {
            Text(key);
            Any(item);
        }
    }
    template <MayHoldNan Fractions>
    void Held(const Fractions& fractions) {
        Put(Canonical(fractions));
    }
    template <class Plain>
    void Held(const Plain& plain) {
        Put(plain);
    }

    const KeyTable& keys_;
    ByteSink& bytes_;
    std::vector<EntityHandle>& references_;
};

/// Gathers fields without asking what their references lead to.
struct Checksummer::StampSink {
    void Bytes(const void* field, std::size_t size) { bytes.Bytes(field, size); }
    void Length(std::size_t length) { Bytes(&length, sizeof(length)); }
    void Key(detail::Key key) { Bytes(&key, sizeof(key)); }
    void Timer(const TimerHandle& handle) { Bytes(&handle, sizeof(handle)); }
    void Entity(const EntityHandle& handle) { Bytes(&handle, sizeof(handle)); }
    void Any(const Value& /*value*/) { has_any = true; }

    ByteSink& bytes;
    bool has_any = false;  ///< A Value, of which it cannot tell.
};

Checksummer& Checksummer::Of(Runtime& runtime) {
    if (!runtime.checksummer) runtime.checksummer = std::make_unique<Checksummer>(runtime);
    return *runtime.checksummer;
}

std::uint64_t Checksummer::Update() {
    const StandardFloatMode float_mode;
    const bool entities_changed = ForgetReleased();
    if (runtime_.language != nullptr) UpdateScripts(entities_changed);
    // These before the components, since a system may bring their fields up to date as it answers.
    system_sums_.clear();
    for (const auto& system : runtime_.systems) system_sums_.push_back(system->Checksum());
    SettleMarks(runtime_);
    ListWrittenRows();
    for (const Row row : rows_) HashEntity(row, std::exchange(listed_[row], Written::Nothing));
    runtime_.entities.transforms.TakeMarks(Reader::Checksum, runs_);
    store::ForEachIndex(runs_, [this](Row row) { HashPose(row); });
    HashOrder(records_);
    HashTheRest();
    return sum_;
}

std::uint64_t Checksummer::scripts_checksum() const {
    for (std::size_t i = 0; runtime_.language != nullptr && i < system_sums_.size(); ++i) {
        if (runtime_.systems[i].get() == &runtime_.language->system()) return system_sums_[i].value_or(0);
    }
    return 0;
}

bool Checksummer::ForgetReleased() {
    Table<Slot>& slots = runtime_.entities.slots;
    const bool has_shrunk = slots.size() < entries_.size();
    const auto forget = [this](Entry& entry) {
        if (entry.generation == 0) return;
        Unlink(entry);
        Retarget(entry.generation, 0);
        for (ChangeLog* log : logs) log->removed.push_back(entry.id);
        sum_ -= entry.hash + entry.numbers_hash + entry.pose_hash + entry.order;
        entry.generation = 0;
        entry.hash = entry.numbers_hash = entry.pose_hash = entry.order = 0;
    };
    for (std::size_t slot = slots.size(); slot < entries_.size(); ++slot) forget(entries_[slot]);
    entries_.resize(slots.size());
    slots.TakeMarks(Reader::Checksum, runs_);
    store::ForEachIndex(runs_, [&](std::uint32_t slot) {
        if (entries_[slot].generation != slots[slot].generation) forget(entries_[slot]);
    });
    return has_shrunk || !runs_.empty();
}

void Checksummer::UpdateScripts(bool entities_changed) {
    written_scripts_.clear();
    for (const Pool& pool : runtime_.pools.by_type) {
        if (pool.size == 0 || !runtime_.pools.TypeOf(pool.At(0)).backend) continue;
        pool.cells.Peek(Reader::Checksum, pool.size, runs_);
        store::ForEachIndex(runs_, [&](std::uint32_t index) {
            if (runtime_.pools[pool.At(index)].Is(Header::kPresent | Header::kBuilt))
                written_scripts_.emplace_back(&runtime_, pool.At(index));
        });
    }
    runtime_.language->UpdateChecksums(written_scripts_, entities_changed);
}

void Checksummer::ListWrittenRows() {
    EntityTable& table = runtime_.entities;
    rows_.clear();
    listed_.resize(table.records.size());
    table.records.TakeMarks(Reader::Checksum, records_);
    store::ForEachIndex(records_, [this](Row row) { ListRow(row, Written::Anything); });
    for (Pool& pool : runtime_.pools.by_type) {
        if (pool.size == 0) continue;
        pool.headers.Take(Reader::Checksum, pool.size, runs_);
        store::ForEachIndex(
            runs_, [&](std::uint32_t index) { ListRow(runtime_.pools[pool.At(index)].row, Written::Anything); });
        pool.cells.Take(Reader::Checksum, pool.size, runs_);
        const bool is_script = runtime_.pools.TypeOf(pool.At(0)).backend != nullptr;
        store::ForEachIndex(runs_, [&](std::uint32_t index) {
            // A change to a hook marks its owner's cell.
            const Header& header = runtime_.pools[pool.At(index)];
            ListRow(header.row, is_script || header.Is(Header::kHasHooks) ? Written::Anything : Written::NativeFields);
        });
    }
}

void Checksummer::ListRow(Row row, Written written) {
    if (!runtime_.entities.records[row].Is(EntityRecord::kPresent)) return;
    if (listed_[row] == Written::Nothing) rows_.push_back(row);
    listed_[row] = std::max(listed_[row], written);
}

void Checksummer::HashEntity(Row row, Written written) {
    const EntityTable& table = runtime_.entities;
    const EntityRecord& record = table.records[row];
    Entry& entry = entries_[record.slot];
    if (entry.generation == 0) {
        written = Written::Anything;
        entry.generation = table.slots[record.slot].generation;
        entry.id = IdOrWorld(table, row);
        Retarget(entry.generation, entry.id);
        entry.pose = table.transforms[row];
        sum_ += entry.pose_hash = HashOfPose(entry.id, entry.pose);
    }
    assert(entry.generation == table.slots[record.slot].generation && entry.id == IdOrWorld(table, row));

    if (!HashNativeFields(row, entry) && written == Written::NativeFields) return;

    Digest digest(*this);
    digest.Put(entry.id, runtime_.LabelOf(row).hash, IdOrWorld(table, record.parent),
               static_cast<std::uint16_t>(record.flags & kSavedEntityFlags));
    for (const Address address : table.ComponentsOf(row)) HashComponent(address, digest);
    if (!Replace(entry, digest.Finish())) return;
    for (ChangeLog* log : logs) log->written.push_back(entry.id);
}

bool Checksummer::HashNativeFields(Row row, Entry& entry) {
    numbers_.gathered.Resize(0);
    bytes_.gathered.Resize(0);
    StampSink others{bytes_};
    for (const Address address : runtime_.entities.ComponentsOf(row)) {
        const ComponentType& type = runtime_.pools.TypeOf(address);
        if (type.backend) continue;
        const FieldCodec& codec = *runtime_.LinksOf(type).codec;
        codec.VisitNumeric(runtime_.pools.ObjectOf(address), numbers_);
        codec.VisitOthers(runtime_.pools.ObjectOf(address), others);
    }

    const std::uint64_t hash =
        numbers_.gathered.empty() ? 0 : Hash(numbers_.view(), ~static_cast<std::uint64_t>(entry.id));
    sum_ += hash - entry.numbers_hash;
    // The first hash of an entity is no adjustment: it is logged as written.
    if (std::exchange(entry.numbers_hash, hash) != hash && entry.hash != 0) {
        for (ChangeLog* log : logs) log->adjusted.push_back(runtime_.HandleOf(row));
    }
    const std::uint64_t stamp = bytes_.gathered.empty() ? 0 : Hash(bytes_.view());
    return std::exchange(entry.others_stamp, stamp) != stamp || others.has_any;
}

void Checksummer::HashPose(Row row) {
    const EntityTable& table = runtime_.entities;
    const EntityRecord& record = table.records[row];
    if (!record.Is(EntityRecord::kPresent)) return;
    Entry& entry = entries_[record.slot];
    const PoseMask changed = DifferingFloats(entry.pose, table.transforms[row]);
    if (changed == 0) return;
    entry.pose = table.transforms[row];
    sum_ -= entry.pose_hash;
    sum_ += entry.pose_hash = HashOfPose(entry.id, entry.pose);
    for (ChangeLog* log : logs) log->moved.push_back({{&runtime_, record.slot, entry.generation}, changed});
}

void Checksummer::HashComponent(Address address, Digest& digest) {
    const Header& header = runtime_.pools[address];
    const ComponentType& type = runtime_.pools.TypeOf(address);
    if (type.provided != nullptr) return;  // It is no state, and another machine of the same game may not have it.
    const TypeLinks& links = runtime_.LinksOf(type);
    digest.Put(links.identity, runtime_.keys.HashOf(header.key), header.bits & kSavedComponentBits);
    if (type.backend) {
        const auto [hash, entities] = runtime_.language->ChecksumOf(runtime_.pools.CellOf(address));
        digest.Put(hash);
        for (const EntityHandle& entity : entities) digest.Entity(entity);
    } else {
        links.codec->VisitOthers(runtime_.pools.ObjectOf(address), digest);
    }
    const Agenda& agenda = runtime_.agenda;
    for (Agenda::Serial serial = 0;
         header.Is(Header::kHasHooks) && (serial = agenda.NextOf(runtime_.OwnerOf(address), serial)) != 0;) {
        const Hook& hook = *agenda.Find(serial);
        digest.Put(serial, hook.kind);
        if (hook.kind == Hook::Kind::Timer) digest.Put(hook.due, hook.period);
        if (hook.kind == Hook::Kind::Task) digest.Put(hook.awaited, hook.due, hook.until, hook.turn);
        digest.Text(hook.method == Hook::kHeld ? std::string_view() : type.methods[hook.method].name);
        digest.Text(agenda.TopicOf(serial));
    }
}

/// For the entities in the rows, and for the one after each run, which may have another before it now.
void Checksummer::HashOrder(const store::Runs& rows) {
    const EntityTable& table = runtime_.entities;
    present_.resize((table.records.size() + 63) / 64);
    store::ForEachIndex(rows, [&](Row row) {
        const std::uint64_t bit = 1ULL << (row % 64);
        present_[row / 64] =
            table.records[row].Is(EntityRecord::kPresent) ? present_[row / 64] | bit : present_[row / 64] & ~bit;
    });
    const auto hash = [&](Row row) {
        if (row == kWorldRow || row >= table.records.size() || !table.records[row].Is(EntityRecord::kPresent)) return;
        Entry& entry = entries_[table.records[row].slot];
        const std::int64_t before = entries_[table.records[RowBefore(row)].slot].id;
        sum_ -= entry.order;
        sum_ += entry.order = Mix(entry.id, ~static_cast<std::uint64_t>(before));
    };
    store::ForEachIndex(rows, hash);
    for (const store::Run run : rows) hash(RowAfter(run.end - 1));
}

/// The world's own row comes before all.
Row Checksummer::RowBefore(Row row) const {
    std::uint32_t word = row / 64;
    std::uint64_t bits = present_[word] & ((1ULL << (row % 64)) - 1);
    while (bits == 0) bits = present_[--word];
    return (word * 64) + static_cast<Row>(std::bit_width(bits)) - 1;
}

/// None, or one past the table, if it is the last.
Row Checksummer::RowAfter(Row row) const {
    std::uint32_t word = row / 64;
    std::uint64_t bits = present_[word] & (~1ULL << (row % 64));
    while (bits == 0 && ++word < present_.size()) bits = present_[word];
    return bits == 0 ? kNoRow : (word * 64) + static_cast<Row>(std::countr_zero(bits));
}

void Checksummer::HashTheRest() {
    const EntityTable& table = runtime_.entities;
    Digest digest(*this);
    digest.Put(runtime_.clock, runtime_.project.settings().tick_rate, runtime_.random.state, table.next_id,
               runtime_.next_key, runtime_.agenda.next_serial, runtime_.agenda.suspended_sum(), runtime_.quit,
               runtime_.next_scene.has_value());
    // As in the document, what is at its usual value is left out, so older recordings still match.
    if (const Pace& pace = runtime_.pace; pace != Pace()) digest.Put(pace.paused, pace.time_scale, pace.lag);
    digest.Text(runtime_.scene);
    if (runtime_.next_scene) digest.Text(*runtime_.next_scene);
    digest.Length(runtime_.loaded_chunks.size());
    for (const std::string& chunk : runtime_.loaded_chunks) digest.Text(chunk);
    for (const InputState& player : runtime_.input.players) {
        for (const Action& action : player.actions) {
            digest.Put(action.value);
            if (action.pressed_in_pause) digest.Text(action.name);
            for (const Edges& edges : {action.presses, action.releases})
                digest.Put(edges.for_frames, edges.for_ticks, edges.this_frame, edges.this_tick);
        }
    }
    digest.Length(runtime_.destroy_queue.size());
    for (const DestroyRequest& request : runtime_.destroy_queue)
        digest.Put(entries_[request.target.slot].id,
                   request.whole_entity ? 0 : runtime_.keys.HashOf(request.target.key));
    // A system without state leaves no trace, so that a later release can add one and still replay today's recordings.
    for (std::size_t i = 0; i < system_sums_.size(); ++i) {
        const Value state = system_sums_[i] ? Value(*system_sums_[i]) : runtime_.systems[i]->Save({.annotated = false});
        if (state.is_null()) continue;
        digest.Text(runtime_.data().types.system_types()[i]->name);
        digest.Any(state);
    }
    Replace(rest_, digest.Finish());
}

bool Checksummer::Replace(Entry& entry, std::uint64_t hash) {
    const bool same_references = std::ranges::equal(entry.references, references_, {}, {}, &EntityHandle::generation);
    sum_ += hash - entry.hash;
    const bool same_hash = std::exchange(entry.hash, hash) == hash;
    if (same_references) return !same_hash;

    Unlink(entry);
    for (const EntityHandle& handle : references_) {
        const auto [found, is_new] = targets_.try_emplace(handle.generation);
        if (is_new && runtime_.Holds(handle))
            found->second.id = IdOrWorld(runtime_.entities, runtime_.entities.slots[handle.slot].row);
        ChangeTarget(found->second, [&](Target& target) {
            target.weight += Mix(entry.id, entry.references.size());
            ++target.count;
        });
        entry.references.push_back(handle.generation);
    }
    return true;
}

void Checksummer::Unlink(Entry& entry) {
    for (; !entry.references.empty(); entry.references.pop_back()) {
        const auto found = targets_.find(entry.references.back());
        ChangeTarget(found->second, [&](Target& target) {
            target.weight -= Mix(entry.id, entry.references.size() - 1);
            --target.count;
        });
        if (found->second.count == 0) targets_.erase(found);
    }
}

template <class Change>
void Checksummer::ChangeTarget(Target& target, Change change) {
    const auto hash = [&] { return target.count == 0 ? 0 : Mix(target.id, target.weight); };
    sum_ -= hash();
    change(target);
    sum_ += hash();
}

void Checksummer::Retarget(std::uint32_t generation, std::int64_t id) {
    const auto found = targets_.find(generation);
    if (found != targets_.end()) ChangeTarget(found->second, [id](Target& target) { target.id = id; });
}

}  // namespace detail

std::uint64_t Checksum(const World& world) {
    world.runtime().RequireBetweenFrames("Checksum");
    return detail::Checksummer::Of(world.runtime()).Update();
}

}  // namespace tickwork
