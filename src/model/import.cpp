#include "model/import.h"

#include "base/fail.h"
#include "model/assimp_import.h"
#include "model/files.h"
#include "model/gltf.h"

namespace tickwork::model {

Asset Import(const ProjectFiles& files, const std::string& file) {
    const bool is_gltf = HasExtension(file, ".gltf") || HasExtension(file, ".glb");
    Asset asset = is_gltf ? ImportGltf(files, file) : ImportWithAssimp(files, file);
    asset.Flatten();
    if (asset.collision.indices.empty() && asset.clips.empty()) Fail("it holds no triangle and no animation");
    return asset;
}

}  // namespace tickwork::model
