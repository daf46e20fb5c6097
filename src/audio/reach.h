#pragma once

#include <string_view>

#include "tickwork/world/project.h"

namespace tickwork::audio {

/// Whether sounds/ai_reaction_sounds.yaml has listeners hear a sound of that name.
[[nodiscard]] bool ReachesListeners(const Project& project, std::string_view name);

}  // namespace tickwork::audio
