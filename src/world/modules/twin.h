#pragma once

#include <memory>

#include "tickwork/world/world.h"

namespace tickwork::detail {

/// An empty second world, to restore another's snapshots into. It ends without a callback, since the game that it holds
/// is not its own.
class Twin {
public:
    /// The `print` and `report` that `options` lacks are silent.
    explicit Twin(const Project& project, WorldOptions options = {}) : world_(project, Emptied(std::move(options))) {}
    Twin(const Twin&) = delete;
    Twin& operator=(const Twin&) = delete;
    ~Twin() { world_.Abandon(); }

    World& operator*() { return world_; }
    World* operator->() { return &world_; }
    /// False once the other has been reloaded.
    [[nodiscard]] bool Fits(const World& other) const { return &world_.project().data() == &other.project().data(); }

private:
    static WorldOptions Emptied(WorldOptions options) {
        options.start = Start::Nothing;
        if (!options.print) options.print = [](std::string_view /*line*/) {};
        if (!options.report) options.report = [](const Diagnostic& /*diagnostic*/) {};
        return options;
    }

    World world_;
};

}  // namespace tickwork::detail
