#pragma once

#include <string_view>

#include "world/runtime.h"

namespace tickwork::detail {

// These throw Error, with the nearest match, when there is no such thing.
const ComponentType& TypeNamed(const Runtime& runtime, std::string_view name);
const ComponentType& TypeFor(const Runtime& runtime, TypeKey key);
const Plan& PrefabNamed(const Runtime& runtime, std::string_view name);
const Plan& SceneNamed(const Runtime& runtime, std::string_view name);

}  // namespace tickwork::detail
