#pragma once

#include "tickwork/base/file_source.h"

namespace tickwork {

/// The files in the `game.pack` that `tickwork export` writes, for LoadProject. Nothing is unpacked: each file is read
/// from the archive when it is needed. Throws Error if the archive is damaged or is none.
std::shared_ptr<const FileSource> ArchiveFiles(const std::filesystem::path& archive);

}  // namespace tickwork
