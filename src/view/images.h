#pragma once

#include <string>

#include <glm/vec2.hpp>

namespace tickwork::view {

/// Decodes an image file's bytes into the bound texture, with mipmaps, and returns its size in pixels. Throws Error
/// with the cause.
glm::ivec2 UploadImage(const std::string& bytes);

}  // namespace tickwork::view
