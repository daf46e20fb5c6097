#pragma once

// Owners of OpenGL objects. Each needs the context that made it to be current until it goes.

#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include <epoxy/gl.h>
#include <glm/mat4x4.hpp>

namespace tickwork::view {

/// `generate` and `release` are a pair such as glGenBuffers and glDeleteBuffers.
class GlObject {
public:
    GlObject() = default;
    GlObject(void (*generate)(GLsizei, GLuint*), void (*release)(GLsizei, const GLuint*)) : release_(release) {
        generate(1, &name_);
    }
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), release_(other.release_) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }
    ~GlObject() {
        if (name_ != 0) release_(1, &name_);
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
    void (*release_)(GLsizei, const GLuint*) = nullptr;
};

inline GlObject MakeBuffer() { return {glGenBuffers, glDeleteBuffers}; }
inline GlObject MakeTexture() { return {glGenTextures, glDeleteTextures}; }
inline GlObject MakeVertexArray() { return {glGenVertexArrays, glDeleteVertexArrays}; }
inline GlObject MakeFramebuffer() { return {glGenFramebuffers, glDeleteFramebuffers}; }

/// Replaces a buffer's contents, and leaves it bound.
template <class T>
void Fill(GLenum target, const GlObject& buffer, std::span<const T> items, GLenum usage = GL_STREAM_DRAW) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

enum class Per : bool { Vertex, Instance };

/// Points a shader's input at `count` numbers in each item of the bound buffer.
void BindAttribute(GLuint location, int count, std::size_t stride, std::size_t offset, Per per, GLenum type = GL_FLOAT);

class Program {
public:
    /// Each shader is its pieces in order, without the version. Throws Error with the driver's complaint.
    Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void Use() const { glUseProgram(name_); }

    // While it is in use.
    void Set(const char* uniform, int value) const { glUniform1i(Find(uniform), value); }
    void Set(const char* uniform, float value) const { glUniform1f(Find(uniform), value); }
    void Set(const char* uniform, glm::vec2 value) const { glUniform2fv(Find(uniform), 1, &value.x); }
    void Set(const char* uniform, glm::vec3 value) const { glUniform3fv(Find(uniform), 1, &value.x); }
    void Set(const char* uniform, std::span<const glm::vec4> values) const {
        glUniform4fv(Find(uniform), static_cast<GLsizei>(values.size()), &values.front().x);
    }
    void Set(const char* uniform, const glm::mat4& value) const {
        glUniformMatrix4fv(Find(uniform), 1, GL_FALSE, &value[0].x);
    }

private:
    [[nodiscard]] GLint Find(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_;
};

/// A picture to draw into, with depth and stencil, smoothed by multisampling.
class Canvas {
public:
    /// Binds it, at that size or the largest there is.
    void Begin(glm::ivec2 pixels);
    /// Returns the texture that holds the picture, and binds the window again.
    GLuint Finish() const;  // NOLINT(modernize-use-nodiscard)

private:
    glm::ivec2 pixels_{0};
    GlObject samples_;
    GlObject sample_colors_;
    GlObject sample_depths_;
    GlObject picture_;
    GlObject texture_;
};

}  // namespace tickwork::view
