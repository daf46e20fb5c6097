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

const Action& ActionNamed(const Runtime& runtime, Entity driven, std::string_view name) {
    const bool routed = runtime.network != nullptr && driven != Entity();
    return (routed ? runtime.network->InputOf(driven) : runtime.input).actions[runtime.input.IndexOf(name)];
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

void InputState::Apply(const InputChange& change) {
    Action& action = actions[change.action];
    if ((action.value != 0) != (change.value != 0)) {
        Edges& edges = change.value != 0 ? action.presses : action.releases;
        ++edges.for_frames;
        ++edges.for_ticks;
    }
    action.value = change.value;
}

void InputState::BeginFrame() {
    for (const InputChange& change : waiting) Apply(change);
    waiting.clear();
    for (Action& action : actions) {
        for (Edges* edges : {&action.presses, &action.releases}) edges->this_frame = TakeOne(edges->for_frames);
    }
}

void InputState::BeginTick() {
    for (Action& action : actions) {
        for (Edges* edges : {&action.presses, &action.releases}) edges->this_tick = TakeOne(edges->for_ticks);
    }
}

}  // namespace detail

bool Input::Down(std::string_view action) const { return Axis(action) != 0; }
bool Input::Pressed(std::string_view action) const {
    return detail::Seen(*runtime_, detail::ActionNamed(*runtime_, driven_, action).presses);
}
bool Input::Released(std::string_view action) const {
    return detail::Seen(*runtime_, detail::ActionNamed(*runtime_, driven_, action).releases);
}
float Input::Axis(std::string_view action) const { return detail::ActionNamed(*runtime_, driven_, action).value; }

void Input::Set(std::string_view action, float value) const {
    runtime_->RequireThawed();
    if (driven_ != Entity() && runtime_->network != nullptr && runtime_->network->SetInputOf(driven_, action, value))
        return;
    detail::InputState& input = runtime_->input;
    const detail::InputChange change = input.ChangeOf(action, value);
    float latest = input.actions[change.action].value;
    for (const detail::InputChange& earlier : input.waiting) {
        if (earlier.action == change.action) latest = earlier.value;
    }
    if (value != latest) input.waiting.push_back(change);
}

}  // namespace tickwork
