// Compiled without RTTI, as Jolt is: with it, a class derived from one in Jolt's library does not link.

#include "physics/group_filter.h"

#include <Jolt/Physics/Collision/CollisionGroup.h>

namespace tickwork::physics {
namespace {

struct AskingFilter final : JPH::GroupFilter {
    [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
        return collide(a.GetGroupID(), b.GetGroupID());
    }

    std::function<bool(std::uint32_t, std::uint32_t)> collide;
};

}  // namespace

JPH::Ref<JPH::GroupFilter> MakeGroupFilter(std::function<bool(std::uint32_t, std::uint32_t)> collide) {
    auto* filter = new AskingFilter;
    filter->collide = std::move(collide);
    return filter;
}

}  // namespace tickwork::physics
