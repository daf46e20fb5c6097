#pragma once

#include <string>
#include <string_view>

namespace tickwork {

/// The `chunks` section of tickwork.yaml. A chunk is a group of entities that are loaded and unloaded together, and the
/// grid divides the world into square cells that are one chunk each. See docs/streaming.md.
struct ChunkSettings {
    int budget = 500;                ///< How many steps streaming may take in a frame. An entity needs six.
    float size = 64;                 ///< The length of a cell along X and Z, in metres.
    std::string prefix = "chunks/";  ///< Cell (3, -2) is the chunk, and the scene, `chunks/3_-2`.
    std::string fallback;            ///< A scene for the cells that have none, placed at the cell's corner.
};

/// A component for the hero or the camera, which streams in the cells of the grid within `radius` of its entity. A cell
/// is suspended once it is half a cell beyond the reach of every loader.
struct ChunkLoader {
    float radius = 100;  ///< Metres.
};

/// A component for a root entity that moves from cell to cell. It keeps the entity, with its descendants, in the chunk
/// of the cell that it stands in, so that it is suspended and comes back with that cell.
struct ChunkTracker {};

/// The topics on which streaming publishes its progress. Each message has the chunk's name as its `text`, and the part
/// that is done, from 0 to 1, as its `amount`.
struct ChunkTopic {
    static constexpr std::string_view kStarted = "chunk.started";      ///< The chunk's turn has come.
    static constexpr std::string_view kProgress = "chunk.progress";    ///< After each of its frames but the last.
    static constexpr std::string_view kComplete = "chunk.complete";    ///< All its entities have been announced.
    static constexpr std::string_view kCancelled = "chunk.cancelled";  ///< It was unloaded, or an id was taken.
};

}  // namespace tickwork
