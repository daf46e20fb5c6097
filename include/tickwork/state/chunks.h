#pragma once

#include <string>
#include <string_view>

namespace tickwork {

/// `chunks` in tickwork.yaml.
struct ChunkSettings {
    int budget = 500;                ///< Steps that streaming takes in a frame, of which an entity needs six.
    float size = 64;                 ///< Metres along X and Z of a cell of the grid.
    std::string prefix = "chunks/";  ///< Cell (3, -2) is the chunk, and the scene, `chunks/3_-2`.
    std::string fallback;            ///< A scene for the cells that have none, placed at the cell's corner.
};

/// Keeps the cells near its entity loaded. Those that no loader is near are suspended.
struct ChunkLoader {
    float radius = 100;  ///< Metres.
};

/// Keeps a root entity, with its descendants, in the chunk of the cell that it stands in.
struct ChunkTracker {};

/// The topics of streaming. Their message has the chunk's name as `text`, and the part done, 0 to 1, as `amount`.
struct ChunkTopic {
    static constexpr std::string_view kStarted = "chunk.started";
    static constexpr std::string_view kProgress = "chunk.progress";
    static constexpr std::string_view kComplete = "chunk.complete";
    static constexpr std::string_view kCancelled = "chunk.cancelled";
};

}  // namespace tickwork
