#include "cli/screen.h"

#include <algorithm>
#include <cstdio>
#include <thread>

#include "base/fail.h"

#ifdef TICKWORK_VIEW
#include "cli/shipping/runtime.h"
#include "tickwork/view/view.h"
#include "view/player.h"
#endif

namespace tickwork::cli {

#ifdef TICKWORK_VIEW

namespace {

glm::ivec2 WindowSize(const std::string& text) {
    constexpr int kLargestSide = 16'384;
    glm::ivec2 size(0);
    char extra = 0;
    if (std::sscanf(text.c_str(), "%5dx%5d%c", &size.x, &size.y, &extra) != 2 || std::min(size.x, size.y) < 1 ||
        std::max(size.x, size.y) > kLargestSide) {
        Fail("--size takes a width and a height from 1 to {}, as in 1280x720, not '{}'", kLargestSide, text);
    }
    return size;
}

class PlayerScreen final : public Screen {
public:
    explicit PlayerScreen(const view::PlayerOptions& options) : player_(options) {}

    bool TakeInput(World& world) override { return player_.TakeInput(world); }
    bool TakeInputAlone(const World& world, const view::ActionSink& set) override {
        return player_.TakeInputAlone(world, set);
    }
    void Seat(int player, std::string notice) override {
        seat_ = player;
        notice_ = std::move(notice);
    }
    void Skip(const World& world) override { player_.PlaySounds(world); }
    void Show(const World& world) override {
        constexpr std::chrono::milliseconds kShortest{4};  // A hidden window does not wait for the display.
        player_.PlaySounds(world);
        player_.Show(world, seat_, notice_);
        std::this_thread::sleep_until(last_shown_ + kShortest);
        last_shown_ = std::chrono::steady_clock::now();
    }
    void SaveScreenshot(const std::string& file) override { player_.window().SaveScreenshot(file); }

private:
    view::Player player_;
    int seat_ = 1;
    std::string notice_;
    std::chrono::steady_clock::time_point last_shown_;
};

}  // namespace

std::unique_ptr<Screen> OpenScreen(const Project& project, Console& console, const ScreenOptions& options) {
    const auto& settings = project.Settings<WindowSettings>();
    const ProjectFiles& files = project.data().files;
    const std::filesystem::path shipped = OwnExport();
    view::WindowOptions window{
        .title = settings.title.empty() ? project.settings().name : settings.title,
        .size = options.size.empty() ? glm::ivec2(settings.size.at(0), settings.size.at(1)) : WindowSize(options.size),
        .full_screen = settings.full_screen && options.size.empty(),
        .icon = settings.icon.empty() ? "" : files.Read(files.Resolve(settings.icon)),
        .font_folder = shipped.empty() ? "" : shipped / kFontsOfExport};
    return std::make_unique<PlayerScreen>(
        view::PlayerOptions{std::move(window), options.overlay, options.devices,
                            [&console](const Diagnostic& diagnostic) { console.Report(diagnostic); }, shipped.empty()});
}

#else

std::unique_ptr<Screen> OpenScreen(const Project& /*project*/, Console& /*console*/, const ScreenOptions& /*options*/) {
    Fail("this program has no window: it was built without TICKWORK_VIEW");
}

#endif

}  // namespace tickwork::cli
