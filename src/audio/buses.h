#pragma once

#include <string_view>

#include "tickwork/audio/audio.h"
#include "tickwork/world/project.h"

namespace tickwork::audio {

inline constexpr std::string_view kMaster = "master";
inline constexpr std::string_view kMusic = "music";

/// Null if the project has no such bus.
const SoundBus* FindBus(const Project& project, std::string_view name);
/// Throws Error with the nearest match instead.
const SoundBus& RequireBus(const Project& project, std::string_view name);

/// Registers the `audio` section of the settings.
void DescribeBuses(Registry& types);

}  // namespace tickwork::audio
