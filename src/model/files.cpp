#include "model/files.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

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

/// Exporters often write a path of the artist's machine, so the bare name beside the model counts too.
std::string FindImage(const ProjectFiles& files, const std::string& model, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path beside = std::filesystem::path(model).parent_path();
    const std::string found = FindInside(files, beside / name);
    return !found.empty() ? found : FindInside(files, beside / std::filesystem::path(name).filename());
}

}  // namespace

std::string FindInside(const ProjectFiles& files, const std::filesystem::path& path) {
    const std::string found = files.Resolve(path);
    return !found.empty() ? found : files.Resolve(WithoutEscapes(path.string()));
}

int AddTexture(Asset& asset, std::string name, std::string embedded, const ProjectFiles& files,
               const std::string& uri) {
    if (!embedded.empty()) {
        asset.textures.emplace_back(std::move(name), [bytes = std::move(embedded)] { return bytes; });
    } else if (const std::string path = FindImage(files, asset.file, uri); !path.empty()) {
        asset.textures.emplace_back(std::move(name), [files, path] { return files.Read(path); });
    } else {
        return kNone;
    }
    return static_cast<int>(asset.textures.size()) - 1;
}

bool HasExtension(const std::filesystem::path& path, std::string_view lower_case) {
    return LowerCase(path.extension()) == lower_case;
}

}  // namespace tickwork::model
