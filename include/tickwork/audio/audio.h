#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/registry.h"

namespace tickwork {

/// How far a sound carries to listeners, and how much it matters to them.
struct SoundReach {
    float radius = 0;  ///< Metres.
    int priority = 0;
};

struct SoundEvent {
    std::string name;
    vec3 position{0};
    Entity source;                    ///< May be none, or have been destroyed since.
    std::optional<SoundReach> reach;  ///< From sounds/ai_reaction_sounds.yaml, if an entry matches.
    std::uint64_t id = 0;             ///< In a rollback game, what Audio::stopped knows it by. Otherwise 0.
};

/// The scripts' `audio`, and `world.System<Audio>()`. It needs neither a file nor a device.
class Audio final : public System {
public:
    explicit Audio(World& world) : world_(world) {}

    /// Throws Error for an empty name or a position that is not finite.
    void Play(std::string_view name, vec3 position, Entity source = {});

    /// What the host should play after RunFrame: that frame's sounds in order, after any made just before it.
    /// A load or a restore empties it.
    [[nodiscard]] const std::vector<SoundEvent>& sounds() const { return finished_; }

    /// The ids of earlier sounds that the host should stop, since a rollback has undone them.
    [[nodiscard]] const std::vector<std::uint64_t>& stopped() const { return stopped_; }
    /// Sets those two, for whoever runs frames more than once and knows which sounds are news.
    void Overrule(std::vector<SoundEvent> sounds, std::vector<std::uint64_t> stopped);

    /// Has `listener` called inside each Play. For a System to use from its constructor.
    void AddListener(std::function<void(const SoundEvent&)> listener) { listeners_.push_back(std::move(listener)); }

private:
    void Run(Stage stage) override;
    void Load(const Value& state, const StateScope& scope) override;

    World& world_;
    std::vector<SoundEvent> pending_;
    std::vector<SoundEvent> finished_;
    std::vector<std::uint64_t> stopped_;
    std::vector<std::function<void(const SoundEvent&)>> listeners_;
};

/// Registers Audio and the reading of sounds/ai_reaction_sounds.yaml. StandardTypes() has them already.
void AddAudio(Registry& types);

}  // namespace tickwork
