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

/// How far a sound carries to the game's SoundListeners, and how much it matters to them.
struct SoundReach {
    float radius = 0;  ///< Metres.
    int priority = 0;  ///< A listener ignores the sound if this is below its `min_priority`.
};

/// A short sound that the game has asked for with Audio::Play or Play2D, and that the host should start.
struct SoundEvent {
    std::string name;  ///< It stands for a file below sounds/, which need not exist.
    vec3 position{0};
    Entity source;                    ///< The entity that made it, which may be none or have been destroyed since.
    std::optional<SoundReach> reach;  ///< From sounds/ai_reaction_sounds.yaml, if an entry matches.
    std::uint64_t id = 0;             ///< In a rollback game, its id in Audio::stopped. Otherwise it is 0.
    float volume = 1;
    float pitch = 1;
    std::string bus = "effects";
    bool spatial = true;  ///< It is false for a sound from Play2D, which has no position.
};

/// A group of sounds that share a volume, such as the effects or the music.
struct SoundBus {
    std::string name;
    float volume = 1;                ///< The volume at the start of a run.
    bool runs_while_paused = false;  ///< Whether its sounds ignore the pause and the time scale.
};

/// The `audio` section of tickwork.yaml.
struct AudioSettings {
    /// The buses besides master, effects, music and ui. An entry with one of those names replaces that bus.
    std::vector<SoundBus> buses;
};

/// A component for a sound that belongs to an entity, such as an engine's, which can loop and be changed while it
/// plays. It plays while the component is active, and is saved with it. SoundListeners do not hear it.
class SoundSource : public WithHandle {
public:
    std::string sound;  ///< A file below sounds/.
    /// While this is off, the sound waits where it is. The game reads no sound file, so this stays set when a sound
    /// that does not loop is over.
    bool playing = true;
    bool loop = false;
    float volume = 1;
    float pitch = 1;  ///< 2 is twice as fast and an octave higher.
    std::string bus = "effects";
    bool spatial = true;           ///< If this is off, it is heard in stereo and alike from everywhere.
    float full_volume_within = 8;  ///< Metres. Beyond that, the amplitude halves as the distance doubles.
    double time = 0;               ///< Seconds played, with all turns of a loop added up. Set it to jump.

    /// Plays the sound from its start, even if it is playing already.
    void Play();
    /// Ends the sound, and sets `time` back to 0.
    void Stop();

    /// Returns how often Play has been called. When this changes, a host should start the sound again.
    [[nodiscard]] std::int64_t starts() const { return starts_; }

    /// Registers the component. AddAudio calls this.
    static void Describe(Registry& types);

private:
    std::int64_t starts_ = 0;
};

/// A piece of music that is playing or fading out, as Audio::tracks shows it to the host.
struct MusicTrack {
    std::string name;
    std::int64_t serial = 0;  ///< It tells this track from another start of the same piece.
    bool loop = true;
    double time = 0;  ///< Seconds played, with all turns of a loop added up.
    /// Its power, from 0 to 1. Use the square root of this as the amplitude, so that a cross-fade has no dip.
    double level = 0;
    double slope = 0;  ///< How much `level` changes in a second. Below 0, the track is fading out.
};

/// Keeps track of what should be heard. It is `audio` in scripts, and `world.System<Audio>()` in C++. It reads no file
/// and opens no device, so a game runs alike without them. The player, or a host with a mixer of its own, asks it after
/// each frame what to play. See docs/sound.md.
class Audio final : public System {
public:
    static constexpr float kLoudest = 4;  ///< The highest value of any volume.
    static constexpr float kLowestPitch = 0.01F;
    static constexpr float kHighestPitch = 10;

    explicit Audio(World& world) : world_(world) {}

    // These are for the game. They throw Error for an empty name, an unknown bus, and a number that is out of its range
    // or not finite. A fade may last up to an hour.

    /// Starts a short sound at a place in the world. SoundListeners in earshot hear it before the call returns, apart
    /// from those of `source`, the entity that made it. A `pitch` of 2 is twice as fast and an octave higher.
    void Play(std::string_view name, vec3 position, Entity source = {}, float volume = 1, float pitch = 1,
              std::string_view bus = "effects");
    /// Starts a short sound that has no place, such as a menu's click. It is in stereo, and no SoundListener hears it.
    void Play2D(std::string_view name, float volume = 1, float pitch = 1, std::string_view bus = "ui");

    /// Cross-fades to a piece of music over `fade` seconds. If that is the present piece it plays on, so this may be
    /// called in every frame.
    void PlayMusic(std::string_view name, double fade = 1, bool loop = true);
    /// Fades the music out over `fade` seconds.
    void StopMusic(double fade = 1);
    /// Returns the piece that was last asked for, or "" after StopMusic.
    [[nodiscard]] std::string music() const;

    /// Sets the volume of a bus, and so of all that is playing on it. Volumes are state, and are saved and rewound.
    void SetVolume(std::string_view bus, float volume);
    [[nodiscard]] float Volume(std::string_view bus) const;

    // These are for a host that plays the sound. An unknown bus throws Error here too.

    /// Returns what to multiply the amplitude of a bus's sounds by, which is its own volume times that of `master`.
    [[nodiscard]] float GainOf(std::string_view bus) const;
    /// Returns what to multiply the pitch of a bus's sounds by. That is 1 for a bus that runs while paused. For any
    /// other, it is 0 during a pause and otherwise the world's time scale.
    [[nodiscard]] float SpeedOf(std::string_view bus) const;
    /// Returns the music that should be heard, oldest first. It plays on the bus `music`.
    [[nodiscard]] const std::vector<MusicTrack>& tracks() const { return tracks_; }

    /// Returns the short sounds that the host should start after RunFrame. They are that frame's, in order, after any
    /// that were made just before it. The next frame replaces the list, and a load or a restore empties it.
    [[nodiscard]] const std::vector<SoundEvent>& sounds() const { return finished_; }

    /// Returns the ids of earlier sounds that the host should stop, because a rollback has undone them.
    [[nodiscard]] const std::vector<std::uint64_t>& stopped() const { return stopped_; }
    /// Replaces what sounds() and stopped() return. It is for code that runs frames more than once, as a rollback game
    /// does, and so knows which sounds are new.
    void Overrule(std::vector<SoundEvent> sounds, std::vector<std::uint64_t> stopped);

    /// Has `listener` called inside each Play from now on. It cannot be removed, so this is meant for a System to call
    /// from its constructor.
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
