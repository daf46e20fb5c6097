#pragma once

#include <string>

namespace tickwork::model {

/// A buffer that a mended glTF may name, and that is on no disk.
inline constexpr const char* kIdentitiesFile = "tickwork-identities.bin";

/// Keeps from Assimp the glTF and GLB files that would crash or hang it. Throws Error for nodes that form no tree, or
/// too deep a one. A skin without bind matrices is legal, and is given identities. Returns the bytes of
/// kIdentitiesFile.
std::string MendGltf(std::string& file);

}  // namespace tickwork::model
