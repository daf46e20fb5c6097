#include "view/gl.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include <glm/common.hpp>

#include "base/fail.h"

namespace tickwork::view {
namespace {

void AttachShader(GLuint program, GLenum kind, std::initializer_list<const char*> pieces) {
    std::vector<const char*> sources{"#version 330 core\n"};
    sources.insert(sources.end(), pieces);
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lasts as long as the program.

    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    if (compiled == 0) Fail("the graphics driver refuses a shader: {}", log.data());
}

GLint Limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

/// 0 for no multisampling.
int SampleCount() {
    const char* setting = std::getenv("TICKWORK_SAMPLES");
    const int wanted = setting != nullptr ? std::atoi(setting) : 4;
    return wanted > 1 ? std::min(wanted, Limit(GL_MAX_SAMPLES)) : 0;
}

GlObject AttachSamples(GLenum attachment, GLenum format, glm::ivec2 pixels) {
    GlObject samples(glGenRenderbuffers, glDeleteRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, samples.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, SampleCount(), format, pixels.x, pixels.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, samples.name());
    return samples;
}

}  // namespace

void BindAttribute(GLuint location, int count, std::size_t stride, std::size_t offset, Per per, GLenum type) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, GL_FALSE, static_cast<GLsizei>(stride),
                          reinterpret_cast<const void*>(offset));
    glVertexAttribDivisor(location, per == Per::Instance ? 1 : 0);
}

Program::Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment)
    : name_(glCreateProgram()) {
    AttachShader(name_, GL_VERTEX_SHADER, vertex);
    AttachShader(name_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    std::array<char, 2048> log{};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    if (linked == 0) Fail("the graphics driver cannot link a shader: {}", log.data());
}

void Canvas::Begin(glm::ivec2 pixels) {
    pixels = glm::clamp(pixels, 1, Limit(GL_MAX_RENDERBUFFER_SIZE));
    if (std::exchange(pixels_, pixels) != pixels) {
        texture_ = MakeTexture();
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.x, pixels.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        picture_ = MakeFramebuffer();
        glBindFramebuffer(GL_FRAMEBUFFER, picture_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);

        samples_ = MakeFramebuffer();
        glBindFramebuffer(GL_FRAMEBUFFER, samples_.name());
        sample_colors_ = AttachSamples(GL_COLOR_ATTACHMENT0, GL_RGBA8, pixels);
        sample_depths_ = AttachSamples(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, pixels);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            Fail("the graphics driver cannot make a picture of {} by {} pixels", pixels.x, pixels.y);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, samples_.name());
    glViewport(0, 0, pixels.x, pixels.y);
}

GLuint Canvas::Finish() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture_.name());
    glBlitFramebuffer(0, 0, pixels_.x, pixels_.y, 0, 0, pixels_.x, pixels_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return texture_.name();
}

}  // namespace tickwork::view
