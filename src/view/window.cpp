#include "view/window.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <epoxy/gl.h>
#include <imgui.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include "base/fail.h"
#include "base/files.h"
#include "view/theme.h"

namespace tickwork::view {
namespace {

/// Calls `end` when the result goes.
template <class End>
std::shared_ptr<void> Finally(End end) {
    return {nullptr, [end](void* /*nothing*/) { end(); }};
}

std::shared_ptr<void> StartVideo() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const auto is_set = [](const char* name) { return SDL_getenv(name) != nullptr && *SDL_getenv(name) != '\0'; };
    constexpr std::string_view kAdvice = "`tickwork run` needs none, and `xvfb-run` makes one";
    // Left to itself, SDL would fall back on a driver that shows nothing.
    if (!is_set("SDL_VIDEODRIVER")) {
        if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
            Fail("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set; {}", kAdvice);
        SDL_SetHint(SDL_HINT_VIDEODRIVER, is_set("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0) Fail("cannot open the display: {}; {}", SDL_GetError(), kAdvice);
    return Finally(SDL_Quit);
}

float ScreenScale() {
    float scale = 1;
    if (const char* setting = SDL_getenv("TICKWORK_SCALE")) {
        scale = static_cast<float>(SDL_atof(setting));
        if (!(scale >= 0.5F && scale <= 4)) Fail("TICKWORK_SCALE must be from 0.5 to 4, not '{}'", setting);
    } else if (float dots = 0; SDL_GetCurrentVideoDriver() == std::string_view("x11") &&
                               SDL_GetDisplayDPI(0, nullptr, &dots, nullptr) == 0) {
        scale = std::clamp(std::floor(4 * dots / 96) / 4, 1.F, 4.F);  // Wayland scales by itself.
    }
    return scale;
}

SDL_Window* OpenWindow(const WindowOptions& options, float scale) {
    glm::ivec2 size = glm::vec2(options.size) * scale;
    if (SDL_Rect desktop; SDL_GetDisplayUsableBounds(0, &desktop) == 0)
        size = {std::min(size.x, desktop.w), std::min(size.y, desktop.h)};
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window* window = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                          size.y, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == nullptr) Fail("cannot open a window: {}", SDL_GetError());
    return window;
}

/// Inter if it is installed, and else ImGui's own.
ImFont* AddFont(const std::filesystem::path& folder, std::string_view weight, float pixels) {
    // Latin, Greek, Cyrillic, punctuation, the euro, arrows and shapes.
    static constexpr std::array<ImWchar, 17> kRanges{0x20,   0x17F,  0x384,  0x3CE,  0x400,  0x45F,
                                                     0x2010, 0x2027, 0x20AC, 0x20AC, 0x2190, 0x2195,
                                                     0x25A0, 0x25CF, 0x2713, 0x2717, 0};
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    config.OversampleH = pixels < 24 ? 2 : 1;
    const std::string file = fmt::format("{}/Inter-{}.otf", folder.string(), weight);
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    std::error_code missing;
    if (!std::filesystem::is_regular_file(file, missing)) return atlas.AddFontDefault(&config);
    return atlas.AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, kRanges.data());
}

bool IsButton(const SDL_Event& event) { return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP; }
bool IsPress(const SDL_Event& event) { return event.type == SDL_KEYDOWN && event.key.repeat == 0; }

/// ImGui sees only the state at each frame, so what would undo or displace a press or a click waits for the next.
bool MustWait(const SDL_Event& event, std::span<const SDL_Event> earlier) {
    if (event.type == SDL_KEYUP || IsButton(event)) {
        return std::ranges::any_of(earlier, IsButton) || std::ranges::any_of(earlier, IsPress) ||
               (IsButton(event) && !earlier.empty() && earlier.back().type == SDL_MOUSEMOTION);
    }
    return (event.type == SDL_MOUSEMOTION || IsPress(event)) && std::ranges::any_of(earlier, IsButton);
}

}  // namespace

Window::Window(const WindowOptions& options) : video_(StartVideo()), scale_(ScreenScale()) {
    window_.reset(OpenWindow(options, scale_), SDL_DestroyWindow);
    if (options.full_screen) SDL_SetWindowFullscreen(handle(), SDL_WINDOW_FULLSCREEN_DESKTOP);
    if (!options.icon.empty()) SetIcon(options.icon);
    SDL_GLContext context = SDL_GL_CreateContext(handle());
    if (context == nullptr) Fail("this display has no OpenGL 3.3: {}", SDL_GetError());
    context_.reset(context, SDL_GL_DeleteContext);
    SDL_GL_SetSwapInterval(1);

    interface_.reset(ImGui::CreateContext(), ImGui::DestroyContext);
    ImGui::GetIO().IniFilename = nullptr;
    ApplyTheme(ImGui::GetStyle());
    ImGui::GetStyle().ScaleAllSizes(scale_);
    LoadFonts(options.font_folder.empty() ? TICKWORK_FONT_FOLDER : options.font_folder);
    ImGui_ImplSDL2_InitForOpenGL(handle(), context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    backends_ = Finally([] {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
    });
}

Window::~Window() = default;

void Window::SetIcon(const std::string& bytes) const {
    glm::ivec2 size(0);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &size.x,
                              &size.y, nullptr, 4),
        stbi_image_free);
    if (!pixels) Fail("window.icon is no picture: {}", stbi_failure_reason());
    SDL_Surface* surface =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels.get(), size.x, size.y, 32, 4 * size.x, SDL_PIXELFORMAT_RGBA32);
    if (surface == nullptr) Fail("cannot set the window's icon: {}", SDL_GetError());
    SDL_SetWindowIcon(handle(), surface);
    SDL_FreeSurface(surface);
}

std::span<const SDL_Event> Window::PollEvents() {
    events_.clear();
    SDL_PumpEvents();
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;) {
        if (MustWait(event, events_)) break;
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        ImGui_ImplSDL2_ProcessEvent(&event);
        Follow(event);
        events_.push_back(event);
    }
    return events_;
}

void Window::BeginFrame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    if (pointer_) io.MousePos = {pointer_->x, pointer_->y};
    io.MouseDown[ImGuiMouseButton_Left] = (buttons_ & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (buttons_ & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Middle] = (buttons_ & SDL_BUTTON_MMASK) != 0;
    ImGui::NewFrame();
}

void Window::EndFrame() {
    ImGui::Render();
    DrawInterface();
    SDL_GL_SwapWindow(handle());
}

void Window::SaveScreenshot(const std::filesystem::path& file) const {
    DrawInterface();  // A swap leaves the buffer undefined.
    const glm::ivec2 size = pixels();
    const std::ptrdiff_t row = std::ptrdiff_t{3} * size.x;
    std::vector<unsigned char> picture(static_cast<std::size_t>(row * size.y));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, picture.data());

    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    const unsigned char* top = picture.data() + (row * (size.y - 1));
    if (stbi_write_png_to_func(append, &png, size.x, size.y, 3, top, static_cast<int>(-row)) == 0)
        Fail("cannot make a PNG of {} by {} pixels", size.x, size.y);
    WriteFile(file, png);
}

void Window::SetTitle(const std::string& title) const { SDL_SetWindowTitle(handle(), title.c_str()); }

glm::ivec2 Window::pixels() const {
    glm::ivec2 size(0);
    SDL_GL_GetDrawableSize(handle(), &size.x, &size.y);
    return size;
}

std::string Window::BoldFontFile() const {
    const ImFontConfig& source = *bold_font_->ConfigData;
    return {static_cast<const char*>(source.FontData), static_cast<std::size_t>(source.FontDataSize)};
}

void Window::LoadFonts(const std::filesystem::path& folder) {
    int width = 1;
    SDL_GetWindowSize(handle(), &width, nullptr);
    const float density = static_cast<float>(pixels().x) / static_cast<float>(width);
    ImGui::GetIO().FontGlobalScale = 1 / density;
    AddFont(folder, "Regular", 16 * scale_ * density);
    bold_font_ = AddFont(folder, "SemiBold", 16 * scale_ * density);
    ImGui::GetIO().Fonts->Build();
}

// ImGui's back end asks SDL for the mouse and the modifiers as they are now, which is after the events that wait.
void Window::Follow(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) {
        pointer_ = {event.motion.x, event.motion.y};
    } else if (IsButton(event)) {
        pointer_ = {event.button.x, event.button.y};
        const unsigned bit = 1U << (event.button.button - 1U) % 32U;
        buttons_ = event.type == SDL_MOUSEBUTTONDOWN ? buttons_ | bit : buttons_ & ~bit;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) {
        pointer_.reset();
    } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        ImGuiIO& io = ImGui::GetIO();
        io.KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
        io.KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        io.KeyAlt = (event.key.keysym.mod & KMOD_ALT) != 0;
    }
}

void Window::DrawInterface() const {
    const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_MenuBarBg);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (ImDrawData* data = ImGui::GetDrawData()) ImGui_ImplOpenGL3_RenderDrawData(data);
}

}  // namespace tickwork::view
