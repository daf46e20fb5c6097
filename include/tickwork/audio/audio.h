#pragma once

#include <cstdint>
#include <functional>
#include <map>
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
    float volume = 1;
    float pitch = 1;
    std::string bus = "effects";
    bool spatial = true;  ///< False for one from Play2D, which has no position.
};

/// A group of sounds with one volume.
struct SoundBus {
    std::string name;
    float volume = 1;                ///< At the start of a run.
    bool runs_while_paused = false;  ///< Whether its sounds go by unscaled time.
};

/// `audio` in tickwork.yaml.
struct AudioSettings {
    std::vector<SoundBus> buses;  ///< Beside master, effects, music and ui. One of those names replaces that bus.
};

/// A sound that belongs to an entity, and plays while the component is active. SoundListeners do not hear it.
class SoundSource : public WithHandle {
public:
    std::string sound;    ///< A file below sounds/.
    bool playing = true;  ///< The game reads no sound file, so this stays set when a sound that does not loop is over.
    bool loop = false;
    float volume = 1;
    float pitch = 1;  ///< 2 is twice as fast and an octave higher.
    std::string bus = "effects";
    bool spatial = true;           ///< Off, it is heard in stereo and alike from everywhere.
    float full_volume_within = 8;  ///< Metres. Beyond, the amplitude halves as the distance doubles.
    double time = 0;               ///< Seconds of the file that have been played, all turns of a loop together.

    /// From the start, also if it is playing.
    void Play();
    void Stop();

    /// How often Play was called, by which a host tells a new start from a sound that goes on.
    [[nodiscard]] std::int64_t starts() const { return starts_; }

    /// Part of AddAudio.
    static void Describe(Registry& types);

private:
    std::int64_t starts_ = 0;
};

/// A piece of music that is playing, or fading out.
struct MusicTrack {
    std::string name;
    std::int64_t serial = 0;  ///< Tells it from another start of the same piece.
    bool loop = true;
    double time = 0;   ///< Seconds of the file that have been played, all turns of a loop together.
    double level = 0;  ///< Its power, from 0 to 1. The amplitude is the root of that, so a cross-fade has no dip.
    double slope = 0;  ///< The change of `level` in a second. Below 0 it is on its way out.
};

/// The scripts' `audio`, and `world.System<Audio>()`. It needs neither a file nor a device.
class Audio final : public System {
public:
    static constexpr float kLoudest = 4;  ///< Of any volume.
    static constexpr float kLowestPitch = 0.01F;
    static constexpr float kHighestPitch = 10;

    explicit Audio(World& world) : world_(world) {}

    // These throw Error for an empty name, an unknown bus, and a number that is out of its range or not finite.

    void Play(std::string_view name, vec3 position, Entity source = {}, float volume = 1, float pitch = 1,
              std::string_view bus = "effects");
    /// A sound without a place, in stereo, which no SoundListener hears.
    void Play2D(std::string_view name, float volume = 1, float pitch = 1, std::string_view bus = "ui");

    /// Cross-fades to it over `fade` seconds. If it is the present piece, it plays on.
    void PlayMusic(std::string_view name, double fade = 1, bool loop = true);
    void StopMusic(double fade = 1);
    /// The piece that was last asked for, or "" after StopMusic.
    [[nodiscard]] std::string music() const;

    void SetVolume(std::string_view bus, float volume);
    [[nodiscard]] float Volume(std::string_view bus) const;

    // For the host. An unknown bus throws Error here too.

    /// What to multiply the amplitude of a bus's sounds by: its volume and the master's.
    [[nodiscard]] float GainOf(std::string_view bus) const;
    /// How fast a bus's sounds run: 1 if it runs while paused, else 0 while the world is paused, else the time scale.
    [[nodiscard]] float SpeedOf(std::string_view bus) const;
    /// On the bus `music`, oldest first.
    [[nodiscard]] const std::vector<MusicTrack>& tracks() const { return tracks_; }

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
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;
    /// Moves sources and music on by the frame that is ending.
    void Advance();
    /// Has all music but the piece called `spared` fade out.
    void FadeOut(double fade, std::string_view spared);

    World& world_;
    std::map<std::string, float, std::less<>> volumes_;  ///< Of the buses that are not as the settings have them.
    std::vector<MusicTrack> tracks_;
    std::int64_t last_serial_ = 0;

    // When the frame under way began.
    double time_before_ = 0;
    double unscaled_time_before_ = 0;

    std::vector<SoundEvent> pending_;
    std::vector<SoundEvent> finished_;
    std::vector<std::uint64_t> stopped_;
    std::vector<std::function<void(const SoundEvent&)>> listeners_;
};

/// Registers Audio, SoundSource and the reading of sounds/ai_reaction_sounds.yaml. StandardTypes() has them already.
void AddAudio(Registry& types);

}  // namespace tickwork
