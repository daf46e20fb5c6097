#include "view/player.h"

#include <algorithm>

#include <SDL.h>
#include <imgui.h>

#include "tickwork/world/world.h"

namespace tickwork::view {
namespace {

constexpr ImGuiWindowFlags kFloating = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                       ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

bool IsBound(const World& world, Control control) {
    const auto names_it = [&](const std::string& name) {
        const std::optional<Binding> binding = FindBinding(name);
        return binding && binding->control == control;
    };
    const auto uses_it = [&](const auto& action) {
        return std::ranges::any_of(action.second.positive, names_it) ||
               std::ranges::any_of(action.second.negative, names_it);
    };
    const ProjectSettings settings = world.System<Controls>().SettingsInForce();
    return std::ranges::any_of(settings.input, uses_it) || std::ranges::any_of(settings.split_keyboard, uses_it);
}

bool UsesMouseMotion(const World& world) {
    return IsBound(world, {Device::MouseMotion, static_cast<int>(MouseAxis::X)}) ||
           IsBound(world, {Device::MouseMotion, static_cast<int>(MouseAxis::Y)});
}

/// Places the next panel against a side or corner of the window, given as a point of the picture.
void Pin(ImVec2 where, float scale) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float margin = 12 * scale;
    ImGui::SetNextWindowPos(
        {margin + (where.x * (size.x - (2 * margin))), margin + (where.y * (size.y - (2 * margin)))}, ImGuiCond_Always,
        where);
    ImGui::SetNextWindowBgAlpha(0.88F);
}

}  // namespace

Player::Player(const PlayerOptions& options)
    : window_(options.window),
      renderer_(options.report),
      hud_(window_, options.report),
      speakers_(options.report),
      devices_(options.devices),
      debug_keys_(options.debug_keys),
      shows_overlay_(options.overlay) {
    SDL_StopTextInput();  // Or an input method would take the keys that are held.
}

bool Player::TakeInput(World& world) {
    TakeEvents(world);
    if (devices_) mapper_.Feed(world);
    return !closed_;
}

bool Player::TakeInputAlone(const World& world, const ActionSink& sink) {
    TakeEvents(world);
    if (devices_) mapper_.FeedAlone(world.System<Controls>().SettingsInForce(), sink);
    return !closed_;
}

void Player::FollowMenu(const World& world) {
    const auto& ui = world.System<Ui>();
    glm::ivec2 points(0);
    SDL_GetWindowSize(window_.handle(), &points.x, &points.y);
    mapper_.Follow(world, {{0, 0}, points});
    if (ui.shown()) SDL_SetRelativeMouseMode(SDL_FALSE);
    if (ui.typing() != (SDL_IsTextInputActive() == SDL_TRUE)) ui.typing() ? SDL_StartTextInput() : SDL_StopTextInput();
}

void Player::TakeEvents(const World& world) {
    if (devices_) FollowMenu(world);
    const bool may_capture = devices_ && !world.System<Ui>().shown();
    // The window holds back what ImGui would miss, which only the overlay's panel needs.
    do {
        for (const SDL_Event& event : window_.PollEvents()) {
            if (event.type == SDL_QUIT) closed_ = true;
            if (event.type == SDL_KEYDOWN && event.key.repeat == 0) HandleKey(event.key.keysym.scancode, world);
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                if (ImGui::GetIO().WantCaptureMouse) continue;
                if (may_capture && !shows_overlay_ && UsesMouseMotion(world)) SDL_SetRelativeMouseMode(SDL_TRUE);
            }
            if (devices_) mapper_.Handle(event);
        }
    } while (!shows_overlay_ && SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_TRUE);
}

void Player::PlaySounds(const World& world) {
    speakers_.Play(world, world.System<LocalView>().viewpoint().value_or(last_viewpoint_));
}

void Player::Show(const World& world, int player, std::string_view notice) {
    auto& local_view = world.System<LocalView>();
    local_view.Update(player);
    overlay_ = local_view.drawing();
    if (!notice.empty()) overlay_.Text(notice, 0.5F, 0.45F, 32, vec3(1), TextAlign::Center);
    if (shows_overlay_) AddOverlay(world, overlay_, kinds_);
    // The overlay is of the world as it is, so the picture under it must be too.
    last_viewpoint_ = GameViewpoint(world, !shows_overlay_);
    void* picture = renderer_.Render(world, last_viewpoint_, window_.pixels(),
                                     {.interpolate = !shows_overlay_, .lines = overlay_.lines});

    window_.BeginFrame();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddImage(picture, {0, 0}, size, {0, 1}, {1, 0});
    hud_.Paint(world, overlay_, last_viewpoint_, {{0, 0}, {size.x, size.y}}, list);
    if (shows_overlay_) ShowOverlayPanel(world);
    ShowLatestError(world);
    window_.EndFrame();
}

void Player::HandleKey(SDL_Scancode key, const World& world) {
    if (key == SDL_SCANCODE_ESCAPE && SDL_GetRelativeMouseMode() == SDL_TRUE) {
        SDL_SetRelativeMouseMode(SDL_FALSE);
    } else if (devices_ && (IsBound(world, {Device::Key, key}) || world.System<Controls>().listening())) {
        return;
    } else if (key == SDL_SCANCODE_ESCAPE && debug_keys_) {
        closed_ = true;
    } else if (key == SDL_SCANCODE_F1 && debug_keys_) {
        shows_overlay_ = !shows_overlay_;
        SDL_SetRelativeMouseMode(SDL_FALSE);
    } else if (key == SDL_SCANCODE_F11) {
        const bool is_full = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(window_.handle(), is_full ? 0U : Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP});
    }
}

void Player::ShowOverlayPanel(const World& world) {
    Pin({1, 0.5}, window_.scale());
    ImGui::Begin("Overlay", nullptr, kFloating);
    ImGui::PushFont(window_.bold_font());
    ImGui::TextUnformatted("Overlay");
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::TextDisabled("F1");
    ImGui::Checkbox("Colliders", &kinds_.colliders);
    ImGui::Checkbox("Triggers", &kinds_.triggers);
    ImGui::Checkbox("Trigger lines", &kinds_.lines);
    ImGui::Checkbox("Paths", &kinds_.paths);
    ImGui::Checkbox("Hearing", &kinds_.hearing);
    ImGui::Checkbox("Sight", &kinds_.sight);
    ImGui::Checkbox("Force fields", &kinds_.forces);
    ImGui::Checkbox("States", &kinds_.states);
    ImGui::Separator();
    const RenderCounts& counts = renderer_.counts();
    ImGui::TextDisabled("%.0f pictures a second\n%zu entities\n%zu models, %zu culled\n%zu draw calls",
                        static_cast<double>(ImGui::GetIO().Framerate), world.Count().entities, counts.drawn,
                        counts.culled, counts.draw_calls);
    ImGui::End();
}

void Player::ShowLatestError(const World& world) {
    constexpr std::chrono::seconds kShownFor{8};
    const std::vector<ReportedError>& errors = world.errors();
    if (std::exchange(errors_seen_, errors.size()) < errors.size()) error_time_ = Clock::now();
    if (errors.empty() || Clock::now() > error_time_ + kShownFor) return;
    const Diagnostic& latest = errors.back().diagnostic;
    Pin({0.5, 1}, window_.scale());
    ImGui::Begin("Error", nullptr, kFloating | ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(0.8F * ImGui::GetIO().DisplaySize.x);
    ImGui::TextColored({1, 0.55F, 0.5F, 1}, "%s", Diagnostic{latest.message, latest.place}.ToString().c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

}  // namespace tickwork::view
