#include "script/ir/lifetimes.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>

namespace tickwork::script::ir {
namespace {

/// Sorts them, and joins those that touch.
void Normalize(Intervals& intervals) {
    std::ranges::sort(intervals, {}, &Interval::from);
    std::size_t last = 0;
    for (const Interval interval : intervals) {
        if (interval.from <= intervals[last].to) {
            intervals[last].to = std::max(intervals[last].to, interval.to);
        } else {
            intervals[++last] = interval;
        }
    }
    intervals.resize(last + 1);
}

bool Overlap(const Intervals& few, const Intervals& many) {
    return std::ranges::any_of(few, [&](Interval interval) {
        const auto next = std::ranges::upper_bound(many, interval.from, {}, &Interval::to);
        return next != many.end() && next->from < interval.to;
    });
}

}  // namespace

Lifetimes::Lifetimes(const Body& body)
    : starts_{0}, intervals_(body.register_count()), web_of_(body.register_count(), kNone) {
    for (BlockId id = 0; id < body.blocks.size(); ++id)
        starts_.push_back(TickOf(id, body.blocks[id].instructions.size() + 1));
    const Flow flow(body);
    loop_depths_ = flow.LoopDepths();
    FindIntervals(body, flow);
    FormWebs(body);
    AssignSlots(body);
}

bool Lifetimes::NeedsMoves(const Edge& edge, const Body& body) const {
    return !std::ranges::equal(edge.arguments, body.blocks[edge.target].parameters,
                               [this](Register a, Register b) { return WebOf(a) == WebOf(b); });
}

void Lifetimes::FindIntervals(const Body& body, const Flow& flow) {
    struct Life {
        BlockId home = kNone;
        Tick birth = 0;
        std::vector<BlockId> readers;  ///< Other than its home.
    };
    std::vector<Life> lives(body.register_count());
    const auto reach = [&](std::size_t index, BlockId block, Tick to) {
        const Tick from = block == lives[index].home ? lives[index].birth : starts_[block];
        Intervals& intervals = intervals_[index];
        if (intervals.empty() || intervals.back().from != from) intervals.push_back({from, to});
        intervals.back().to = std::max(intervals.back().to, to);
    };

    for (BlockId id = 0; id < body.blocks.size(); ++id) {
        Tick tick = starts_[id];
        const auto define = [&](Register value) {
            lives[IndexOf(value)] = {id, tick + 1};
            reach(IndexOf(value), id, tick + 2);
        };
        const auto use = [&](Register value) {
            if (body.IsConstant(value)) return;
            if (lives[IndexOf(value)].home != id) lives[IndexOf(value)].readers.push_back(id);
            reach(IndexOf(value), id, tick + 1);
        };
        std::ranges::for_each(body.blocks[id].parameters, define);
        for (const Instruction& instruction : body.blocks[id].instructions) {
            tick += 2;
            std::ranges::for_each(instruction.operands, use);
            std::ranges::for_each(instruction.results, define);
        }
        tick += 2;
        ForEachExitUse(body.blocks[id], use);
    }

    LiveInSearch search(body, flow);
    for (std::size_t index = 0; index < lives.size(); ++index) {
        if (lives[index].readers.empty()) continue;
        for (const BlockId block : search.Find({&lives[index].home, 1}, lives[index].readers)) {
            for (const BlockId source : flow.PredecessorsOf(block)) reach(index, source, starts_[source + 1]);
        }
        Normalize(intervals_[index]);
    }
}

void Lifetimes::FormWebs(const Body& body) {
    for (const Block& block : body.blocks) {
        ForEachDefinition(block, [this](Register value) {
            web_of_[IndexOf(value)] = static_cast<std::uint32_t>(webs_.size());
            webs_.push_back({IntervalsOf(value), {value}});
        });
    }
    // The edges of inner loops go first, as their moves would cost the most.
    std::vector<BlockId> order(body.blocks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [this](BlockId id) { return loop_depths_[id]; });
    for (const BlockId id : order) {
        for (const Edge& edge : body.blocks[id].edges) {
            for (std::size_t i = 0; i < edge.arguments.size(); ++i) {
                if (!body.IsConstant(edge.arguments[i]))
                    Coalesce(body.blocks[edge.target].parameters[i], edge.arguments[i]);
            }
        }
    }
    std::erase_if(webs_, [](const Web& web) { return web.members.empty(); });
    std::ranges::stable_sort(webs_, {}, [](const Web& web) { return web.intervals.front().from; });
    for (std::uint32_t index = 0; index < webs_.size(); ++index) {
        for (const Register member : webs_[index].members) web_of_[IndexOf(member)] = index;
    }
}

void Lifetimes::Coalesce(Register a, Register b) {
    if (WebOf(a) == WebOf(b)) return;
    if (webs_[WebOf(a)].members.size() < webs_[WebOf(b)].members.size()) std::swap(a, b);
    Web& large = webs_[WebOf(a)];
    Web& small = webs_[WebOf(b)];
    if (Overlap(small.intervals, large.intervals)) return;
    for (const Interval interval : small.intervals)
        large.intervals.insert(std::ranges::upper_bound(large.intervals, interval.from, {}, &Interval::from), interval);
    for (const Register member : std::exchange(small.members, {})) {
        large.members.push_back(member);
        web_of_[IndexOf(member)] = WebOf(a);
    }
}

/// A linear scan over the webs, which are in the order of their first ticks.
void Lifetimes::AssignSlots(const Body& body) {
    using Tenancy = std::pair<Tick, std::uint32_t>;  // When a slot is free again, and which it is.
    std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>> tenancies;
    const Registers& arguments = body.blocks.front().parameters;
    for (const Register argument : arguments) {
        Web& web = webs_[WebOf(argument)];
        web.slot = slot_count_++;
        tenancies.emplace(web.intervals.back().to, web.slot);
    }
    for (Web& web : std::span(webs_).subspan(arguments.size())) {
        if (!tenancies.empty() && tenancies.top().first <= web.intervals.front().from) {
            web.slot = tenancies.top().second;
            tenancies.pop();
        } else {
            web.slot = slot_count_++;
        }
        tenancies.emplace(web.intervals.back().to, web.slot);
    }
}

}  // namespace tickwork::script::ir
