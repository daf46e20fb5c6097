#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "tickwork/view/camera.h"

namespace tickwork::view {

enum class SoundOutput : std::uint8_t {
    Device,    ///< The system's; silence if there is none.
    Loopback,  ///< Only through Speakers::Mix.
};

/// Plays a world's sound events, sources and music, from the files in its sounds/ folder. One at a time.
class Speakers {
public:
    static constexpr int kMixRate = 44'100;

    /// `report` hears once of each file that cannot be played.
    explicit Speakers(std::function<void(const Diagnostic&)> report = {}, SoundOutput output = SoundOutput::Device);
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;
    ~Speakers();

    /// Once after each frame: starts that frame's sounds, and brings all others in line with the world.
    void Play(const World& world, const Viewpoint& ears);
    /// Sources and music go on from their places at the next Play.
    void StopAll();

    /// The loopback's next samples, left and right in turn.
    void Mix(std::span<float> samples);

private:
    struct Mixer;

    std::unique_ptr<Mixer> mixer_;
};

}  // namespace tickwork::view
