#pragma once

// The pools' part of a snapshot. Headers are copied as bytes, and so are the cells of a plain type. Any other C++ type
// is an *object*: its described fields are copied, and a restore keeps it alive wherever the snapshot has it too.

#include <optional>
#include <vector>

#include "world/runtime.h"

namespace tickwork::detail {

struct PoolVersion : PoolCounters {
    store::Version headers;
    store::Version cells;
};

struct PoolsVersion {
    std::vector<PoolVersion> by_type;
    std::shared_ptr<const std::vector<ClassId>> numbering;
    std::uint32_t total = 0;
    std::uint32_t released = 0;
};

store::Journal MakeHeaderJournal(const TypeLinks& links);
store::Journal MakeCellJournal(const ComponentType& type, const TypeLinks& links);

void CommitPools(Runtime& runtime, PoolsVersion& into);

/// A component whose header or fields were changed without a mark.
std::optional<Address> FindUnmarkedComponent(Runtime& runtime);

/// Restores the pools in two halves, with the entity table between them. It keeps its memory from one restore to the
/// next.
class PoolRestorer {
public:
    /// Destroys the objects that the version lacks, while the world is still as they knew it. Then moves the others to
    /// their places, and restores the headers.
    void Begin(Runtime& runtime, const PoolsVersion& version);
    /// Builds the objects that are missing, and restores the fields.
    void End(Runtime& runtime, const PoolsVersion& version);

    /// By type: whether any component may have changed.
    [[nodiscard]] const std::vector<bool>& touched() const { return touched_; }

private:
    /// An object in a cell. Its entity's generation and its key say which, whatever the rows and addresses.
    struct Tenant {
        ClassId type = 0;
        std::uint32_t generation = 0;
        Key key = 0;
        std::uint32_t index = 0;

        [[nodiscard]] auto identity() const { return std::tie(type, generation, key); }
    };
    struct Move {
        ClassId type = 0;
        std::uint32_t from = 0;
        std::uint32_t to = 0;
    };

    void CompareTenants(Runtime& runtime, ClassId id, const PoolVersion& version);
    void PairTenants();
    void MoveTenants(Runtime& runtime);

    std::vector<Tenant> leaving_;
    std::vector<Tenant> arriving_;
    std::vector<Move> moves_;  ///< By type.
    std::vector<bool> touched_;
};

}  // namespace tickwork::detail
