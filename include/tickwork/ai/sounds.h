#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

namespace ai {
class BarkSystem;
}

/// A component that lets its entity hear the sounds of Audio::Play that sounds/ai_reaction_sounds.yaml lists. A sound
/// and a listener each have a radius, and the entity gets a Msg::SoundHeard if the two spheres meet. docs/senses.md
/// says what the message holds.
class SoundListener : public WithHandle {
public:
    /// Metres. Use set_radius, since a larger value written here may not count until the next frame.
    float radius = 0;
    int min_priority = 0;  ///< Sounds of a lower priority are not heard.
    /// The part of a sound's radius, from 0 to 1, that is lost when a static or kinematic body is in between.
    float muffling = 0;
    float ear_height = 1;  ///< Metres above the entity's origin from which walls are looked for.

    /// Changes `radius`, with effect from the very next sound. Throws Error if it is negative or not finite.
    void set_radius(float metres);

    void OnActivate(Self self) const;
    static void OnDeactivate(Self self);
};

/// The sounds that a BarkRandomizer picks from in one of its states.
struct BarkState {
    std::string name;
    std::vector<std::string> sounds;
    float min_pause = 3;  ///< The pause before each sound is drawn from between these two, in seconds.
    float max_pause = 8;
};

/// A component that plays barks, which are the coughs and remarks that a character makes now and then. It waits for a
/// random pause, plays one of the current state's sounds through Audio::Play, and waits again. It never plays a sound
/// twice running when there is a choice.
class BarkRandomizer {
public:
    std::vector<BarkState> states;
    std::string state;  ///< The name of the current state, or "" for silence.
    /// Whether `state` follows the state of the entity's first StateMachine, by name. It is then silent in the states
    /// that `states` lacks.
    bool follow_machine = false;

    /// Appends to `states`. Throws Error if a name is empty, the state exists already, or `min_pause` is not from 0 to
    /// `max_pause`.
    void AddState(std::string_view name, const std::vector<std::string>& sounds, float min_pause, float max_pause);
    /// Changes to the state of that name, or to silence for "". Throws Error for an unknown name.
    void SetState(std::string_view name);

private:
    friend class ai::BarkSystem;

    std::string waiting_in_;  ///< The state that the pause was drawn for.
    double pause_ = 0;        ///< Seconds left.
    std::string last_sound_;
};

}  // namespace tickwork
