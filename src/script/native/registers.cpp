#include "script/native/registers.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace tickwork::script::native {
namespace {

/// How often some kind of instruction is expected to run, over any stretch of ticks.
class Tally {
public:
    void Add(ir::Tick tick, double frequency) {
        ticks_.push_back(tick);
        sums_.push_back(sums_.back() + frequency);
    }
    /// Of those that a web lives through.
    [[nodiscard]] double Within(const ir::Intervals& intervals) const {
        const auto before = [this](ir::Tick tick) {
            return sums_[static_cast<std::size_t>(std::ranges::lower_bound(ticks_, tick) - ticks_.begin())];
        };
        double sum = 0;
        for (const ir::Interval interval : intervals) sum += before(interval.to - 1) - before(interval.from);
        return sum;
    }

private:
    std::vector<ir::Tick> ticks_;
    std::vector<double> sums_{0};
};

/// An estimate of where a routine spends its time.
struct Profile {
    explicit Profile(const Routine& routine) : accesses(routine.lifetimes().webs().size()) {
        constexpr double kTurnsOfLoop = 8;
        constexpr std::uint32_t kMaxDepth = 8;
        const ir::Body& body = routine.body();
        const ir::Lifetimes& lifetimes = routine.lifetimes();
        for (ir::BlockId id = 0; id < body.blocks.size(); ++id) {
            const ir::Block& block = body.blocks[id];
            const double frequency = std::pow(kTurnsOfLoop, std::min(lifetimes.LoopDepthOf(id), kMaxDepth));
            const auto count = [&](ir::Register value) {
                if (!body.IsConstant(value)) accesses[lifetimes.WebOf(value)] += frequency;
            };
            for (std::size_t at = 0; at < block.instructions.size(); ++at) {
                const ir::Instruction& instruction = block.instructions[at];
                std::ranges::for_each(instruction.operands, count);
                std::ranges::for_each(instruction.results, count);
                if (!instruction.is_call()) continue;
                const bool is_native = instruction.opcode == ir::Opcode::Call && instruction.callee->native != nullptr;
                (is_native ? native_calls : script_calls).Add(lifetimes.TickOf(id, at), frequency);
            }
            std::ranges::for_each(block.operands, count);
        }
    }

    std::vector<double> accesses;  ///< By web. Each would go to memory if the web had no register.
    Tally native_calls;
    Tally script_calls;
};

}  // namespace

RegisterAllocation::RegisterAllocation(const Routine& routine) : lifetimes_(routine.lifetimes()) {
    const std::vector<ir::Web>& webs = lifetimes_.webs();
    const Profile profile(routine);
    std::vector<double> priorities;
    for (const ir::Web& web : webs) {
        ir::Tick length = 0;
        for (const ir::Interval interval : web.intervals) length += interval.to - interval.from;
        priorities.push_back(profile.accesses[locations_.size()] / std::sqrt(length));
        locations_.push_back(kFirstSlot + web.slot);
    }
    std::vector<std::uint32_t> order(webs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t web) { return priorities[web]; });

    for (const std::uint32_t index : order) {
        const ir::Web& web = webs[index];
        // A register is stored before each call that does not preserve it, and loaded afterwards.
        const double gain = profile.accesses[index] - (2 * profile.script_calls.Within(web.intervals));
        const double cost_of_traps = 2 * profile.native_calls.Within(web.intervals);
        const bool is_float = ir::IsFloat(routine.body().ScalarOf(web.members.front()));
        const auto choices = is_float ? std::span<const Location>(kVectorRegisters) : kGeneralRegisters;
        for (std::size_t i = 0; i < choices.size(); ++i) {
            // Those that survive a trap are listed last.
            const Location location = choices[cost_of_traps > 0 ? choices.size() - 1 - i : i];
            if (gain <= (SurvivesTraps(location) ? 0 : cost_of_traps) || !IsFree(location, web.intervals)) continue;
            Assign(index, location);
            break;
        }
    }
}

bool RegisterAllocation::IsFree(Location location, const ir::Intervals& intervals) const {
    const auto& tenancies = tenancies_.at(location);
    return std::ranges::none_of(intervals, [&](ir::Interval interval) {
        const auto next = tenancies.upper_bound(interval.from);
        return next != tenancies.end() && next->second.from < interval.to;
    });
}

void RegisterAllocation::Assign(std::uint32_t web, Location location) {
    locations_[web] = location;
    for (const ir::Interval interval : lifetimes_.webs()[web].intervals)
        tenancies_.at(location)[interval.to] = {interval.from, web};
}

std::vector<RegisterAllocation::Occupant> RegisterAllocation::OccupantsAt(ir::Tick tick) const {
    std::vector<Occupant> occupants;
    for (Location location = 0; location < kFirstSlot; ++location) {
        const auto next = tenancies_.at(location).upper_bound(tick);
        if (next != tenancies_.at(location).end() && next->second.from <= tick)
            occupants.push_back({location, next->second.web, next->first > tick + 1});
    }
    return occupants;
}

}  // namespace tickwork::script::native
