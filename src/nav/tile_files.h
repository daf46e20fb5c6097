#pragma once

// The cache on disk. It only ever saves time: a file that is missing, damaged or cannot be written is no error.

#include <filesystem>

#include "nav/bake.h"

namespace tickwork::nav {

/// Empty unless the file is whole.
Tiles ReadTiles(const std::filesystem::path& file);

/// Also deletes the least recently used files of its folder, so that the cache stays small.
void WriteTiles(const std::filesystem::path& file, const Tiles& tiles);

}  // namespace tickwork::nav
