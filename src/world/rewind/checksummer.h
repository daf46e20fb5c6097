#pragma once

// The checksum is a sum of hashes, so that one can be taken out and put back: four for each entity, one for each
// entity that is referred to, and one for the rest of the state. Entities are hashed by id, and keys and types by name,
// so addresses, rows and generations play no part.
//
// A reference dies without being written, so it cannot be part of its holder's hash. Instead each reference has a
// *weight*, made of its holder's id and its place among the holder's references, and the target has a hash of their sum
// and of its id, or of being dead.

#include <unordered_map>
#include <vector>

#include "world/runtime.h"

namespace tickwork::detail {

/// The entities that updates of the checksum found changed. One may be listed several times, and in several lists.
struct ChangeLog {
    struct Move {
        EntityHandle entity;
        PoseMask changed = 0;
    };

    std::vector<Move> moved;
    std::vector<EntityHandle> adjusted;  ///< In the numeric fields of their C++ components.
    std::vector<std::int64_t> written;   ///< In anything else, or new.
    std::vector<std::int64_t> removed;
    std::uint64_t scripts_checksum = 0;  ///< Of their System, when the lists were last cleared.
};

class Checksummer {
public:
    explicit Checksummer(Runtime& runtime) : runtime_(runtime) {}

    static Checksummer& Of(Runtime& runtime);

    /// Hashes again what was written since the last call.
    std::uint64_t Update();

    /// What each system answered at the last update.
    [[nodiscard]] const std::vector<std::optional<std::uint64_t>>& system_sums() const { return system_sums_; }

    /// 0 if the project has no scripts.
    [[nodiscard]] std::uint64_t scripts_checksum() const;

    std::vector<ChangeLog*> logs;  ///< Each is added to by every update.

private:
    struct Entry {
        std::uint32_t generation = 0;  ///< 0 while the slot is free.
        std::int64_t id = 0;
        std::uint64_t hash = 0;
        std::uint64_t numbers_hash = 0;  ///< Of the numeric fields of C++ components, which `hash` leaves out.
        /// Of their other fields as they lie in this world. It is in no sum, and only tells whether those have changed.
        std::uint64_t others_stamp = 0;
        Transform pose;
        std::uint64_t pose_hash = 0;
        std::uint64_t order = 0;                ///< Of its id and the one before it.
        std::vector<std::uint32_t> references;  ///< The generations that they lead to.
    };
    struct Target {
        std::int64_t id = 0;  ///< 0 if it is dead.
        std::uint64_t weight = 0;
        std::uint32_t count = 0;
    };
    /// Gathers bytes to hash.
    struct ByteSink {
        void Bytes(const void* bytes, std::size_t size) {
            const std::uint32_t end = gathered.size();
            gathered.Resize(end + static_cast<std::uint32_t>(size));
            if (size > 0) std::memcpy(gathered.begin() + end, bytes, size);
        }
        char* Last(std::size_t size) { return gathered.begin() + gathered.size() - size; }
        [[nodiscard]] std::string_view view() const { return {gathered.begin(), gathered.size()}; }

        Column<char> gathered;
    };
    class Digest;
    struct StampSink;
    /// How much of an entity may have changed.
    enum class Written : std::uint8_t { Nothing, NativeFields, Anything };

    /// Returns whether any entity may have come or gone.
    bool ForgetReleased();
    void UpdateScripts(bool entities_changed);
    void ListWrittenRows();
    void ListRow(Row row, Written written);
    void HashEntity(Row row, Written written);
    /// Returns whether any field that is not numeric may have changed.
    bool HashNativeFields(Row row, Entry& entry);
    void HashPose(Row row);
    void HashComponent(Address address, Digest& digest);
    void HashOrder(const store::Runs& rows);
    void HashTheRest();
    [[nodiscard]] Row RowBefore(Row row) const;
    [[nodiscard]] Row RowAfter(Row row) const;

    /// Replaces an entry's hash and references by what has been gathered. Returns whether they differ.
    bool Replace(Entry& entry, std::uint64_t hash);
    void Unlink(Entry& entry);
    template <class Change>
    void ChangeTarget(Target& target, Change change);
    void Retarget(std::uint32_t generation, std::int64_t id);

    Runtime& runtime_;
    std::uint64_t sum_ = 0;
    std::vector<Entry> entries_;  ///< By slot.
    Entry rest_{.id = -2};
    std::vector<std::optional<std::uint64_t>> system_sums_;
    std::unordered_map<std::uint32_t, Target> targets_;  ///< By generation. Never iterated.
    std::vector<std::uint64_t> present_;                 ///< A bit for each row, to step over holes quickly.

    // Only memory to work in.
    store::Runs runs_;
    store::Runs records_;
    std::vector<Row> rows_;
    std::vector<Self> written_scripts_;
    std::vector<Written> listed_;  ///< By row.
    ByteSink bytes_;
    ByteSink numbers_;
    std::vector<EntityHandle> references_;
};

}  // namespace tickwork::detail
