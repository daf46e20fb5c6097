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

}  // namespace

bool IsInside(const std::filesystem::path& folder, const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(path, error);
    return !error && std::ranges::mismatch(folder, real).in1 == folder.end();
}

std::filesystem::path FindInside(const std::filesystem::path& folder, const std::filesystem::path& path) {
    for (const std::filesystem::path& spelling : {path, folder / WithoutEscapes(path.lexically_relative(folder))}) {
        std::error_code missing;
        if (IsInside(folder, spelling) && std::filesystem::is_regular_file(spelling, missing)) return spelling;
    }
    return {};
}

std::filesystem::path FindImage(const std::filesystem::path& folder, const std::string& model, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path beside = (folder / model).parent_path();
    for (const std::filesystem::path& path : {beside / name, beside / std::filesystem::path(name).filename()}) {
        if (const std::filesystem::path found = FindInside(folder, path); !found.empty()) return canonical(found);
    }
    return {};
}

bool HasExtension(const std::filesystem::path& path, std::string_view lower_case) {
    return LowerCase(path.extension()) == lower_case;
}

}  // namespace tickwork::model
