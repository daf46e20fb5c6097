#pragma once

#include <deque>
#include <functional>

#include "net/common/simulated_network.h"
#include "support/stage.h"
#include "tickwork/net/rollback.h"
#include "tickwork/standard/standard.h"

namespace tickwork::test {

/// The machines of a rollback game on a simulated network. The Staged world is the same game run alone.
class Party : public Staged {
public:
    struct Machine {
        RollbackGame* operator->() const { return game.get(); }

        [[nodiscard]] std::vector<Effect> EffectsOf(Effect::Kind kind) const {
            std::vector<Effect> found = effects;
            std::erase_if(found, [kind](const Effect& effect) { return effect.kind != kind; });
            return found;
        }

        std::string printed;
        std::string logged;
        std::vector<Effect> effects;
        std::unique_ptr<RollbackGame> game;
        bool is_frozen = false;  ///< As a process that hangs.
    };

    /// Gives a player's actions for a frame to `set`.
    using Hands =
        std::function<void(int player, std::int64_t frame, const std::function<void(std::string_view, float)>& set)>;

    Party() { types = StandardTypes(); }

    void Script(std::string_view text) const { folder.Write("scripts/main.as", text); }

    Machine& Host(std::string_view entities, RollbackOptions options = {}) {
        project.emplace(Load(entities));
        Machine& machine = machines.emplace_back();
        machine.game = std::make_unique<RollbackHost>(*project, network.Listen(), Wired(machine, std::move(options)));
        return machine;
    }

    /// It has yet to get through the handshake.
    Machine& Dial(RollbackOptions options = {}, const std::optional<Project>& own = {}) {
        Machine& machine = machines.emplace_back();
        machine.game = std::make_unique<RollbackGuest>(own.value_or(*project), network.Connect(),
                                                       Wired(machine, std::move(options)));
        return machine;
    }

    void Step(int pulses = 1) {
        for (int i = 0; i < pulses; ++i) {
            network.Pass(FrameLength(0, 60));
            for (Machine& machine : machines) {
                if (machine.is_frozen) continue;
                if (hands && machine->player() != 0)
                    hands(machine->player(), machine->frame(),
                          [&](std::string_view action, float value) { machine->SetInput(action, value); });
                machine->RunFrame();
            }
        }
    }

    /// Returns how many pulses it took.
    int StepUntil(const std::function<bool()>& holds) {
        constexpr int kPatience = 5000;
        int pulses = 0;
        for (; !holds() && pulses < kPatience; ++pulses) Step();
        EXPECT_LT(pulses, kPatience);
        return pulses;
    }

    int Finish() {
        return StepUntil([this] {
            return std::ranges::all_of(machines, [](const Machine& each) { return each.is_frozen || each->over(); });
        });
    }

    /// Runs the Staged world with all players' hands, each `delay` frames late, and returns what it printed.
    std::string PlayAlone(std::int64_t frames, std::int64_t delay = 0) {
        world.emplace(*project,
                      WorldOptions{.print = [this](std::string_view line) { (printed += line) += ' '; },
                                   .report = [this](const Diagnostic& error) { reported += error.ToString(); },
                                   .save_folder = folder.path() / ".alone",
                                   .cache_folder = folder.path() / ".cache"});
        for (std::int64_t frame = 0; frame < frames; ++frame) {
            for (int player = 1; player <= project->settings().players && frame >= delay; ++player)
                hands(player, frame - delay,
                      [&](std::string_view action, float value) { world->input().Player(player).Set(action, value); });
            world->RunFrame(FrameLength(world->frame(), 60));
        }
        return std::exchange(printed, "");
    }

    std::optional<Project> project;
    Hands hands;
    net::SimulatedNetwork network;
    std::deque<Machine> machines;

private:
    RollbackOptions Wired(Machine& machine, RollbackOptions options) {
        options.world.print = [&machine](std::string_view line) { (machine.printed += line) += ' '; };
        options.world.report = [this](const Diagnostic& error) { reported += error.ToString(); };
        options.world.save_folder = folder.path() / (machines.size() == 1 ? ".host" : ".guest");
        options.world.cache_folder = folder.path() / ".cache";
        options.desync_folder = folder.path();
        options.log = [&machine](std::string_view line) { (machine.logged += line) += '\n'; };
        options.effect = [&machine](const Effect& effect) { machine.effects.push_back(effect); };
        return options;
    }
};

}  // namespace tickwork::test
