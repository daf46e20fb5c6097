#pragma once

#include "script/shape.h"

namespace tickwork::script {

/// Paces the engine's garbage collector, which scripts cannot observe.
///
/// That collector finds a dead cycle of any size in one round, but frees a dead chain only a link a round, so chains
/// can pile up. When the number of objects has doubled, all are therefore tied into cycles that nothing else holds.
class Collector {
public:
    explicit Collector(Vm& vm) : vm_(vm) {}

    /// A share of the work, in proportion to the objects made since the last one.
    void Step();
    /// Empties every object, so that the engine can end without following chains.
    void BreakAll();

private:
    void Tie(asUINT count);

    Vm& vm_;
    asUINT seen_ = 0;    ///< All objects that had ever been made, at the last step.
    asUINT fewest_ = 0;  ///< The smallest population since objects were last tied.
    asUINT tied_ = 0;
    asUINT to_tie_ = 0;
};

}  // namespace tickwork::script
