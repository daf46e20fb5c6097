#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

namespace ai {
class BarkSystem;
}

/// Gets its entity a Msg::SoundHeard for each sound whose sphere meets its own.
class SoundListener : public WithHandle {
public:
    float radius = 0;  ///< Metres. A plain write that widens it may take until the next frame; see set_radius.
    int min_priority = 0;
    float muffling = 0;    ///< The part of a sound's radius that static bodies in between take away, from 0 to 1.
    float ear_height = 1;  ///< Metres above the entity's origin from which walls are looked for.

    void set_radius(float metres);

    void OnActivate(Self self) const;
    static void OnDeactivate(Self self);
};

struct BarkState {
    std::string name;
    std::vector<std::string> sounds;
    float min_pause = 3;  ///< Seconds before each sound.
    float max_pause = 8;
};

/// Plays one of the current state's sounds now and then.
class BarkRandomizer {
public:
    std::vector<BarkState> states;
    std::string state;            ///< "" for silence.
    bool follow_machine = false;  ///< Takes the name of the StateMachine's state, and is silent in those it lacks.

    void AddState(std::string_view name, const std::vector<std::string>& sounds, float min_pause, float max_pause);
    /// Throws Error for an unknown one.
    void SetState(std::string_view name);

private:
    friend class ai::BarkSystem;

    std::string waiting_in_;  ///< The state that the pause was drawn for.
    double pause_ = 0;        ///< Seconds left.
    std::string last_sound_;
};

}  // namespace tickwork
