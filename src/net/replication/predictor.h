#pragma once

#include <deque>

#include "net/replication/machines.h"
#include "net/replication/replica.h"

namespace tickwork::net {

/// Keeps a client's input for each tick. When the server's state for a predicted entity after some tick is not what
/// the client had then, it puts the entity there and runs the later ticks again for it alone.
class Predictor {
public:
    Predictor(World& world, Replicas& replicas) : world_(world), replicas_(replicas) {}

    /// Before OnTick.
    void BeginTick();
    /// After OnPostTick, before any event.
    void EndTick();
    void Reconcile();

    /// The latest of the ticks after `received`.
    [[nodiscard]] Inputs InputsAfter(Serial received) const;
    [[nodiscard]] std::int64_t corrections() const { return corrections_; }

private:
    struct PastTick {
        std::int64_t world_tick = 0;
        TickInput input;
    };

    [[nodiscard]] Serial first_kept() const { return tick_ - std::ssize(past_) + 1; }
    /// The tick after which the server took the replica's state.
    [[nodiscard]] TickPair MomentOf(const Replica& replica) const;
    void Reconcile(Replica& replica);
    void TakeServersMachines(Replica& replica, Serial first) const;
    void Repeat(Replica& replica, Serial first);
    void RunAlone(const Forecast& forecast, const PastTick& past);

    World& world_;
    Replicas& replicas_;
    Serial tick_ = 0;  ///< Counts from the connection.
    std::deque<PastTick> past_;
    std::int64_t corrections_ = 0;
};

}  // namespace tickwork::net
