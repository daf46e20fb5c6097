#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <SDL_events.h>
#include <glm/vec2.hpp>

struct ImFont;
struct SDL_Window;

namespace tickwork::view {

struct WindowOptions {
    std::string title;
    glm::ivec2 size{1280, 720};  ///< Before scaling for a dense screen; it shrinks to fit the desktop.
    bool full_screen = false;
    std::string icon;                   ///< The bytes of a picture, or none.
    std::filesystem::path font_folder;  ///< Of the Inter typeface, if it is not where the build found it.
};

/// A window with a current OpenGL 3.3 context and Dear ImGui, themed and scaled. One at a time, on the main thread.
/// Whatever holds OpenGL objects must go before it does. A frame is PollEvents, BeginFrame, ImGui calls, EndFrame.
class Window {
public:
    /// Throws Error if there is no display, or no OpenGL 3.3 on it.
    explicit Window(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// What happened since the last call, which ImGui has heard too. Closing the window is SDL_QUIT. It stops short
    /// where ImGui would miss a click or a key, so no frame is too slow for one.
    std::span<const SDL_Event> PollEvents();
    void BeginFrame();
    /// Draws what ImGui was given and shows it.
    void EndFrame();
    /// Writes what the last EndFrame showed as a PNG; call it before the next BeginFrame. Throws Error if it cannot.
    void SaveScreenshot(const std::filesystem::path& file) const;

    void SetTitle(const std::string& title) const;

    /// The size of the picture.
    [[nodiscard]] glm::ivec2 pixels() const;
    /// What to multiply lengths given to ImGui by: 1 on a screen of 96 dots an inch. Fonts and style have it already.
    [[nodiscard]] float scale() const { return scale_; }
    /// The size of ImGui's default font, in a heavier weight.
    [[nodiscard]] ImFont* bold_font() const { return bold_font_; }
    /// The bytes of that font.
    [[nodiscard]] std::string BoldFontFile() const;
    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }

private:
    void LoadFonts(const std::filesystem::path& folder);
    void SetIcon(const std::string& bytes) const;
    void Follow(const SDL_Event& event);
    void DrawInterface() const;

    // In the order in which they are set up.
    std::shared_ptr<void> video_;
    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<void> context_;
    std::shared_ptr<void> interface_;
    std::shared_ptr<void> backends_;

    float scale_ = 1;
    ImFont* bold_font_ = nullptr;
    std::vector<SDL_Event> events_;
    std::optional<glm::vec2> pointer_;
    unsigned buttons_ = 0;  ///< SDL's mask of those that are down.
};

}  // namespace tickwork::view
