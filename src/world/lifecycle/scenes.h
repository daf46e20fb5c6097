#pragma once

#include "world/runtime.h"

namespace tickwork::detail {

/// Creates a scene's entities and announces it.
void EnterScene(Runtime& runtime, const std::string& name);

/// The scene change that LoadScene asked for, if any.
void RunSceneChange(Runtime& runtime);

}  // namespace tickwork::detail
