#include "tickwork/world/input.h"

#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "world/runtime.h"

namespace tickwork {
namespace detail {
namespace {

bool TakeOne(std::int64_t& count) {
    if (count == 0) return false;
    --count;
    return true;
}

bool Seen(const Runtime& runtime, const Edges& edges) { return runtime.in_tick ? edges.this_tick : edges.this_frame; }

}  // namespace

std::uint32_t InputState::IndexOf(std::string_view action) const {
    const auto found = std::ranges::lower_bound(actions, action, {}, &Action::name);
    if (found != actions.end() && found->name == action) return static_cast<std::uint32_t>(found - actions.begin());
    Fail("there is no action '{}' under `input` in tickwork.yaml{}", action,
         Suggest(action, actions, [](const Action& each) -> std::string_view { return each.name; }));
}

InputChange InputState::ChangeOf(std::string_view action, float value) const {
    const std::uint32_t index = IndexOf(action);
    if (!std::isfinite(value)) Fail("the value of action '{}' must be finite, not {}", action, value);
    return {index, value};
}

void InputState::Apply(const InputChange& change, bool paused) {
    Action& action = actions[change.action];
    if ((action.value != 0) != (change.value != 0)) {
        const bool is_press = change.value != 0;
        // What worked a menu must not work the game as well once that goes on.
        const bool is_for_menu = is_press ? paused : action.pressed_in_pause;
        action.pressed_in_pause = is_press && paused;
        Edges& edges = is_press ? action.presses : action.releases;
        ++edges.for_frames;
        if (!is_for_menu) ++edges.for_ticks;
    }
    action.value = change.value;
}

void InputState::BeginFrame() {
    for (Action& action : actions) {
        for (Edges* edges : {&action.presses, &action.releases}) edges->this_frame = TakeOne(edges->for_frames);
    }
}

void InputState::BeginTick() {
    for (Action& action : actions) {
        for (Edges* edges : {&action.presses, &action.releases}) edges->this_tick = TakeOne(edges->for_ticks);
    }
}

void WorldInput::Queue(const InputChange& change) {
    float latest = Of(change.player).actions[change.action].value;
    for (const InputChange& earlier : waiting) {
        if (earlier.player == change.player && earlier.action == change.action) latest = earlier.value;
    }
    if (change.value != latest) waiting.push_back(change);
}

void WorldInput::BeginFrame(bool paused) {
    for (const InputChange& change : waiting) Of(change.player).Apply(change, paused);
    waiting.clear();
    for (InputState& player : players) player.BeginFrame();
}

void WorldInput::BeginTick() {
    for (InputState& player : players) player.BeginTick();
}

}  // namespace detail

int Input::players() const { return runtime_->project.settings().players; }

Input Input::Player(int player) const {
    if (player < 1 || player > players()) {
        Fail("there is no player {}: players count from 1, and `players` in tickwork.yaml is {}", player, players());
    }
    Input input(runtime_);
    input.player_ = player;
    return input;
}

const detail::Action& Input::ActionNamed(std::string_view action) const {
    if (player_ > players()) Fail("the project no longer has a player {}", player_);
    const bool routed = runtime_->network != nullptr && driven_ != Entity();
    const detail::InputState& state = routed ? runtime_->network->InputOf(driven_) : runtime_->input.Of(player_);
    return state.actions[state.IndexOf(action)];
}

bool Input::Down(std::string_view action) const {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    return Axis(action) != 0;
}
bool Input::Pressed(std::string_view action) const { return detail::Seen(*runtime_, ActionNamed(action).presses); }
bool Input::Released(std::string_view action) const { return detail::Seen(*runtime_, ActionNamed(action).releases); }
float Input::Axis(std::string_view action) const { return ActionNamed(action).value; }

void Input::Set(std::string_view action, float value) const {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    runtime_->RequireThawed();
    if (driven_ != Entity() && runtime_->network != nullptr && runtime_->network->SetInputOf(driven_, action, value))
        return;
    detail::InputChange change = runtime_->input.Of(1).ChangeOf(action, value);
    change.player = Player(player_).player_;  // A reload may have taken the player away.
    runtime_->input.Queue(change);
}

}  // namespace tickwork
