#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include "base/fail.h"
#include "base/project_files.h"

namespace tickwork::model {

/// A primitive's indices are filed among its attributes, under this name. Only there does tinygltf accept an accessor
/// without a buffer view.
inline constexpr const char* kIndicesAttribute = "indices";

/// A parsed glTF or GLB file with its buffers. The indices and ranges inside it are checked as they are used.
class GltfFile {
public:
    /// `file` is a path in the project. Throws Error with the cause.
    GltfFile(const ProjectFiles& files, const std::filesystem::path& file);

    /// The bytes of a buffer view. Throws Error if they are not all there.
    [[nodiscard]] std::span<const unsigned char> View(int index) const;

    /// To be called before memory is taken for `count` items of `size` bytes, since a few lines of a file can ask for
    /// any amount. Throws Error past the limit.
    void Charge(std::size_t count, std::size_t size);

    tinygltf::Model model;  ///< An embedded image holds the bytes of its file, or names a buffer view.

private:
    std::size_t charged_ = 0;
};

/// The item that an index in the file names. Throws Error if there is none.
template <class List>
auto& ItemAt(List& list, int index, std::string_view kind) {
    if (index < 0 || index >= std::ssize(list)) Fail("it refers to {} {}, and there is no such {}", kind, index, kind);
    return list[static_cast<std::size_t>(index)];
}

/// The member of an object, or a null value. tinygltf's own lookup asserts that it is given an object.
const tinygltf::Value& MemberOf(const tinygltf::Value& object, const std::string& name);
/// Or a null value.
const tinygltf::Value& ExtensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name);

}  // namespace tickwork::model
