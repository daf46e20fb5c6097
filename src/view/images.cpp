#include "view/images.h"

#include <algorithm>
#include <limits>
#include <memory>

#include <epoxy/gl.h>
#include <stb_image.h>

#include "base/fail.h"

namespace tickwork::view {

glm::ivec2 UploadImage(const std::string& bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
    int width = 0;
    int height = 0;
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) != 0 && std::max(width, height) > largest)
        Fail("it is {} by {} pixels, and the graphics card takes {}", width, height, largest);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free);
    if (!pixels) Fail("it is damaged, or no PNG, JPEG, TGA or BMP image");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.get());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return {width, height};
}

}  // namespace tickwork::view
