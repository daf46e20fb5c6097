#pragma once

// How a debugger follows running code. In a program that is compiled for one, each function calls a probe when it
// starts, before each statement, and when it returns. A probe takes no step, and nothing is inlined.

#include <string_view>
#include <vector>

#include "script/model/symbols.h"

namespace tickwork::script {

struct Probe {
    enum class Kind : std::uint8_t {
        Entry,
        Resume,  ///< In place of Entry, for a function that goes on in the middle of the statement that waited.
        Statement,
        Exit,  ///< Also when the function waits.
    };

    Kind kind = Kind::Statement;
    const Function* function = nullptr;  ///< The one that it is in.
    Position position;
    /// Whether it stands for a loop's next turn, so that it counts as a new visit to its line.
    bool starts_turn = false;
    /// Those that can be named here, outermost first. `this` and what a closure has captured are among them.
    std::vector<Param> variables;
};

/// An error that has just been raised, while the functions that it will end are still on the stack.
struct RaisedError {
    std::string_view message;
    Position position;
    bool is_caught = false;
    const Slot* first_lost_frame = nullptr;  ///< It ends the calls in this frame and in all above.
};

/// None of these may throw. The first two may wait, and may run other worlds meanwhile.
class ProbeListener {
public:
    /// `frame` is that of the probe's function, and `values` has the scalars of the probe's variables.
    virtual void OnProbe(Machine& machine, const Probe& probe, const Slot* frame, std::span<const Slot> values) = 0;
    virtual void OnError(Machine& machine, const RaisedError& error) = 0;
    /// Adds the Refs that it has kept from the running machine's probes.
    virtual void AddRoots(std::vector<Offset>& roots) const = 0;

protected:
    ~ProbeListener() = default;
};

}  // namespace tickwork::script
