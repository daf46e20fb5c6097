#pragma once

#include <array>
#include <map>
#include <vector>

#include "script/native/convention.h"
#include "script/run/routine.h"

namespace tickwork::script::native {

/// Gives each web a register for all of its life, or else leaves it in its slot. The webs that are used most for their
/// length choose first. Around a call, the caller keeps its registers in their webs' slots.
class RegisterAllocation {
public:
    /// A register that is in use at some tick.
    struct Occupant {
        Location location;
        std::uint32_t web;
        bool lives_on;  ///< After that tick's instruction.
    };

    explicit RegisterAllocation(const Routine& routine);

    /// Not of a constant.
    [[nodiscard]] Location LocationOf(ir::Register value) const { return locations_[lifetimes_.WebOf(value)]; }
    [[nodiscard]] std::vector<Occupant> OccupantsAt(ir::Tick tick) const;

private:
    struct Tenancy {
        ir::Tick from;
        std::uint32_t web;
    };

    [[nodiscard]] bool IsFree(Location location, const ir::Intervals& intervals) const;
    void Assign(std::uint32_t web, Location location);

    const ir::Lifetimes& lifetimes_;
    std::vector<Location> locations_;                                ///< By web.
    std::array<std::map<ir::Tick, Tenancy>, kFirstSlot> tenancies_;  ///< For each register, by when they end.
};

}  // namespace tickwork::script::native
