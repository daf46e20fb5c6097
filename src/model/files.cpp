#include "model/files.h"

#include <algorithm>
#include <charconv>

#include <assimp/MemoryIOWrapper.h>

#include "base/files.h"
#include "base/text.h"
#include "model/gltf.h"
#include "model/import.h"

namespace tickwork::model {
namespace {

std::string WithoutEscapes(std::string uri) {
    for (std::size_t at = 0; (at = uri.find('%', at)) != std::string::npos && at + 2 < uri.size(); ++at) {
        unsigned byte = 0;
        if (std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16).ptr == &uri[at + 3] && byte != 0)
            uri.replace(at, 3, 1, static_cast<char>(byte));
    }
    return uri;
}

bool HasExtension(const std::filesystem::path& path, std::string_view lower_case) {
    return LowerCase(path.extension()) == lower_case;
}

std::string Contents(const std::filesystem::path& path) {
    if (HasExtension(path, ".gltf")) return ReadText(path);
    if (!HasExtension(path, ".obj") && !HasExtension(path, ".mtl")) return ReadFile(path);
    // Assimp skips an indented line, which shifts every index after it.
    const std::string indented = ReadText(path);
    std::string text;
    for (const std::string_view line : Split(indented, '\n'))
        text.append(line.substr(std::min(line.find_first_not_of(" \t"), line.size()))).append("\n");
    return text;
}

}  // namespace

std::filesystem::path FindInside(const std::filesystem::path& folder, const std::filesystem::path& path) {
    for (const std::filesystem::path& spelling : {path, folder / WithoutEscapes(path.lexically_relative(folder))}) {
        std::error_code missing;
        if (IsInside(folder, spelling) && std::filesystem::is_regular_file(spelling, missing)) return spelling;
    }
    return {};
}

ProjectFiles::ProjectFiles(std::filesystem::path folder, const std::filesystem::path& model)
    : folder_(std::move(folder)) {
    if (!Exists(model.c_str())) return;
    std::string& bytes = contents_[model] = Contents(model);
    if (HasExtension(model, ".gltf") || HasExtension(model, ".glb"))
        contents_[model.parent_path() / kIdentitiesFile] = MendGltf(bytes);
}

bool ProjectFiles::Exists(const char* path) const {
    return contents_.contains(path) || !FindInside(folder_, path).empty();
}

Assimp::IOStream* ProjectFiles::Open(const char* path, const char* /*mode*/) {
    if (!Exists(path)) return nullptr;
    if (!contents_.contains(path)) contents_[path] = Contents(FindInside(folder_, path));
    const std::string& bytes = contents_[path];
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

void ProjectFiles::Close(Assimp::IOStream* file) { delete file; }

}  // namespace tickwork::model
