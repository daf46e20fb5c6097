#pragma once

#include <cstdint>
#include <functional>

#include <Jolt/Physics/Collision/GroupFilter.h>

namespace tickwork::physics {

/// Asks `collide`, from any thread, about two groups. The first is one that has this filter.
JPH::Ref<JPH::GroupFilter> MakeGroupFilter(std::function<bool(std::uint32_t, std::uint32_t)> collide);

}  // namespace tickwork::physics
