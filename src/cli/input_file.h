#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/world/world.h"

namespace tickwork::cli {

/// The changes of input that `--input` lists, as `- {frame: 3, action: jump, value: 1}`.
class InputFile {
public:
    struct Change {
        std::int64_t frame = 0;
        std::optional<int> player;
        std::string action;
        float value = 0;
    };

    InputFile() = default;
    /// Throws Error with every problem in the file.
    InputFile(const std::string& path, const Project& project);

    /// Sets what changes in the frame that the world is about to run.
    void Feed(World& world) const;
    /// For a machine that has one of the players, by frame. A file that names no player is all that player's.
    [[nodiscard]] std::vector<Change> ChangesOf(int player) const;

private:
    std::vector<Change> changes_;  ///< By frame, then as listed.
};

}  // namespace tickwork::cli
