#include <algorithm>

#include "ai/parts.h"
#include "base/fail.h"
#include "base/text.h"
#include "tickwork/ai/sounds.h"
#include "tickwork/ai/state_machine.h"
#include "tickwork/audio/audio.h"
#include "world/modules.h"

namespace tickwork {
namespace ai {
namespace {

const BarkState* Find(std::span<const BarkState> states, std::string_view name) {
    const auto found = std::ranges::find(states, name, &BarkState::name);
    return found == states.end() ? nullptr : &*found;
}

void CheckState(const BarkState& state, std::span<const BarkState> earlier) {
    if (state.name.empty()) Fail("a bark state needs a name");
    if (Find(earlier, state.name) != nullptr) Fail("there are two bark states named '{}'", state.name);
    if (std::ranges::count(state.sounds, "") > 0) Fail("a sound of the bark state '{}' has no name", state.name);
    if (!(state.min_pause >= 0 && state.min_pause <= state.max_pause && state.max_pause <= kLargest)) {
        Fail("the pauses of the bark state '{}' go from {} to {} s; min_pause must be from 0 to max_pause", state.name,
             state.min_pause, state.max_pause);
    }
}

void CheckKnown(const std::vector<BarkState>& states, std::string_view name) {
    if (name.empty() || Find(states, name) != nullptr) return;
    Fail("unknown bark state '{}'{}", name,
         Suggest(name, states, [](const BarkState& state) -> std::string_view { return state.name; }));
}

void CheckBarks(const BarkRandomizer& barks, Checker& checker) {
    for (std::size_t i = 0; i < barks.states.size(); ++i) {
        Passes(checker, "states", [&] { CheckState(barks.states[i], std::span(barks.states).first(i)); });
    }
    Passes(checker, "state", [&] { CheckKnown(barks.states, barks.state); });
}

}  // namespace

class BarkSystem final : public System {
public:
    explicit BarkSystem(World& world) : world_(world) {}

    static void Describe(Registry& types) {
        // clang-format off
        types.Struct<BarkState>("BarkState")
            .Field("name", &BarkState::name).Description("What SetState knows it by")
            .Field("sounds", &BarkState::sounds).Description("One is picked at random each time")
            .Field("min_pause", &BarkState::min_pause).Range(0, kLargest).Description("Seconds before each sound")
            .Field("max_pause", &BarkState::max_pause).Range(0, kLargest);
        types.Component<BarkRandomizer>("BarkRandomizer").Category("AI")
            .Description("Plays one of the current state's sounds now and then")
            .Field("states", &BarkRandomizer::states).Description("Each has its own sounds and pauses")
            .Field("state", &BarkRandomizer::state).Description("Empty for silence")
            .Field("follow_machine", &BarkRandomizer::follow_machine)
                .Description("Takes the name of the StateMachine's state")
            .Field("waiting_in", &BarkRandomizer::waiting_in_, Access::Private)
            .Field("pause", &BarkRandomizer::pause_, Access::Private)
            .Field("last_sound", &BarkRandomizer::last_sound_, Access::Private)
            .Property("state", [](const BarkRandomizer& barks) { return barks.state; }, &BarkRandomizer::SetState)
            .Method("AddState", &BarkRandomizer::AddState, {"name", "sounds", "min_pause", "max_pause"})
            .Description("Adds a state, with pauses in seconds")
            .Method("SetState", &BarkRandomizer::SetState, {"name"})
            .Description("Changes to that state; an unknown one is an error")
            .Check(CheckBarks);
        // clang-format on
        types.System<BarkSystem>("Barks", "barks");
    }

    void Run(Stage stage) override {
        if (stage != Stage::Animation) return;
        ForEachActive<const BarkRandomizer>(world_, [&](Self self, const BarkRandomizer& barks) {
            if (barks.follow_machine || !barks.waiting_in_.empty() || Find(barks.states, barks.state) != nullptr)
                Tick(self.entity(), Writable(self, barks));
        });
    }

private:
    void Tick(Entity entity, BarkRandomizer& barks) {
        if (barks.follow_machine) {
            const auto machine = Of<const StateMachine>(entity);
            barks.state = machine && Find(barks.states, machine->state_name()) != nullptr ? machine->state_name() : "";
        }
        const BarkState* state = Find(barks.states, barks.state);
        if (state == nullptr || state->sounds.empty()) return barks.waiting_in_.clear();
        if (barks.waiting_in_ != state->name) {
            barks.waiting_in_ = state->name;
            barks.pause_ = DrawPause(*state);
        }
        const double dt = 1.0 / world_.project().settings().tick_rate;
        barks.pause_ -= dt;
        if (barks.pause_ > dt / 2) return;  // It plays in the nearest tick.
        barks.last_sound_ = DrawSound(*state, barks.last_sound_);
        barks.pause_ = DrawPause(*state);
        world_.System<Audio>().Play(barks.last_sound_, entity.position(), entity);
    }

    double DrawPause(const BarkState& state) {
        return state.min_pause + (world_.Random() * (state.max_pause - state.min_pause));
    }

    std::string DrawSound(const BarkState& state, const std::string& last) {
        std::vector<std::string> others = state.sounds;
        std::erase(others, last);
        return others.empty() ? last : others[world_.RandomInt(0, static_cast<int>(others.size()) - 1)];
    }

    World& world_;
};

void AddBarks(Registry& types) { BarkSystem::Describe(types); }

}  // namespace ai

void BarkRandomizer::AddState(std::string_view name, const std::vector<std::string>& sounds, float min_pause,
                              float max_pause) {
    BarkState added{std::string(name), sounds, min_pause, max_pause};
    ai::CheckState(added, states);
    states.push_back(std::move(added));
}

void BarkRandomizer::SetState(std::string_view name) {
    ai::CheckKnown(states, name);
    state = name;
}

}  // namespace tickwork
