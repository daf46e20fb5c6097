#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/debug/debugger.h"
#include "tickwork/reflect/value.h"

namespace tickwork::debug {

/// A way to find one field in any world of the run, at any moment.
struct Watchable {
    /// Something that is equal just when the field's contents are; or nothing while the field does not exist.
    std::function<std::optional<Value>(World& world)> sample;
    /// Its value for the user. Only for a field that exists.
    std::function<std::string(World& world)> text;
};

/// The data breakpoints. They compare at every moment, so they find a change whatever made it.
class Watchpoints {
public:
    Field Register(std::string name, Watchable watchable);
    /// `world` is null before the run has one.
    std::vector<bool> Set(std::span<const DataBreakpoint> breakpoints, World* world);

    /// Takes the fields as they are in that world, with no change seen.
    void Rebase(World& world);
    /// The stop for what has changed since the last look, if anything has. To appear or to vanish is no change.
    [[nodiscard]] std::optional<Stop> Check(World& world);

private:
    struct Known {
        std::string name;
        Watchable watchable;
    };
    struct Watch {
        int id = 0;
        std::size_t field = 0;  ///< An index into `fields_`.
        std::optional<Value> sample;
        std::string text;
    };

    void Update(Watch& watch, World& world, std::optional<Value> sample) const;

    std::vector<Known> fields_;  ///< A Field's id is its index here.
    std::vector<Watch> watches_;
};

}  // namespace tickwork::debug
