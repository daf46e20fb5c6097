#pragma once

#include <vector>

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// What is known of the heap at one point of a function: which places hold which registers, and which granules are
/// marked as written. It forgets the oldest facts first, so each operation takes a bounded time.
class KnownMemory {
public:
    /// The register that holds what the Load would give. If there is none, its own result does from now on.
    Register Load(const Instruction& load);
    /// Also clears `store.marks` if the place is marked already.
    void Store(Instruction& store);
    /// Forgets what the instruction may change.
    void Forget(const Instruction& instruction);
    /// Keeps only what the other knows too.
    void Intersect(const KnownMemory& other);

private:
    struct Place {
        Register block;
        Register index;
        std::uint32_t displacement;
        std::uint32_t scale;
        Storage storage;
        Region region;

        bool operator==(const Place&) const = default;
    };
    struct Content {
        Place place;
        Register value;

        bool operator==(const Content&) const = default;
    };
    struct Granule {
        Register block;
        std::uint32_t number;  ///< Within the block.

        bool operator==(const Granule&) const = default;
    };

    static Place PlaceOf(const Instruction& access);
    static bool MayOverlap(const Place& a, const Place& b);

    std::vector<Content> contents_;
    std::vector<Granule> marked_;
};

}  // namespace tickwork::script::ir
