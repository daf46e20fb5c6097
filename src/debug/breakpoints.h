#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "debug/call_stack.h"
#include "script/bind/vm.h"
#include "script/debug/debug_info.h"
#include "tickwork/debug/debugger.h"

namespace tickwork::debug {

/// The first of the sorted `lines` that is not above the breakpoint.
[[nodiscard]] Placement PlaceAmong(std::span<const int> lines, const Breakpoint& breakpoint);

/// The breakpoints on lines, with their conditions and log messages.
class Breakpoints {
public:
    using Log = std::function<void(std::string_view line)>;

    /// `program` is null in a project without scripts.
    explicit Breakpoints(const script::Program* program) : program_(program) {}

    std::vector<Placement> Set(std::string_view file, std::span<const Breakpoint> breakpoints);

    /// The ids of those that stop the call, which has just come to a statement. `previous` is the probe that it came
    /// from on the same visit to the line, or null. Without `log`, log messages and failed conditions go untold.
    [[nodiscard]] std::vector<int> Test(script::Vm& vm, const Call& call, const script::Probe* previous,
                                        const Log& log);

private:
    /// Text, and the expression that follows it in a log message.
    struct Piece {
        std::string text;
        std::optional<script::Expression> expression;
    };

    /// A breakpoint as it is compiled for one probe on its line.
    struct Trigger {
        int id = 0;
        std::optional<script::Expression> condition;
        std::vector<Piece> message;
    };

    Placement Add(std::uint32_t file, std::span<const int> lines, const Breakpoint& breakpoint);
    [[nodiscard]] Trigger Compile(const Breakpoint& breakpoint, const script::Probe& probe) const;
    [[nodiscard]] bool IsSetOn(const script::Probe* probe, int id) const;
    /// Returns whether to stop.
    bool Fire(script::Vm& vm, const Call& call, const Trigger& trigger, const Log& log);

    const script::Program* program_;
    std::unordered_map<const script::Probe*, std::vector<Trigger>> triggers_;
    std::map<int, Moment> last_logged_;  ///< By id, so that running a stretch again does not repeat its messages.
};

}  // namespace tickwork::debug
