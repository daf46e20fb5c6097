#include <algorithm>

#include "ai/parts.h"
#include "ai/steering.h"
#include "base/fail.h"
#include "nav/terrain.h"
#include "physics/for_modules.h"
#include "physics/limits.h"
#include "tickwork/ai/moving.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/world/world.h"

namespace tickwork {
namespace {

constexpr float kCornerRadius = 0.12F;       // metres from a waypoint at which a mover turns to the next
constexpr float kHeadway = 0.02F;            // metres that count as progress
constexpr float kReconsiderInterval = 0.2F;  // seconds
constexpr float kRetryInterval = 0.5F;
constexpr int kMostSetbacks = 8;

float GroundDistance(vec3 from, vec3 to) { return glm::length(nav::Flat(to - from)); }

bool IsFalling(Entity entity) {
    const Character* character = physics::PeekCharacter(entity);
    return character != nullptr && !character->on_ground && character->gravity_scale > 0;
}

}  // namespace

void PathFinder::MoveTo(vec3 position) {
    const StandardFloatMode float_mode;
    Begin(physics::Checked(position, physics::kFarthest, "a goal"));
    patrolling_ = false;
}

void PathFinder::Stop() {
    StopMover();
    moving_ = patrolling_ = false;
    ahead_.clear();
}

void PathFinder::AddStop(vec3 position, float wait) {
    route.push_back({.position = physics::Checked(position, physics::kFarthest, "a stop"),
                     .wait = physics::Checked(wait, 0, ai::kLargest, "a wait")});
}

void PathFinder::Patrol() {
    if (route.empty()) Fail("there is no route to patrol; set `route` or call AddStop");
    if (patrolling_) return;
    Stop();
    patrolling_ = true;
    wait_ = 0;
}

vec3 PathFinder::waypoint() const { return ahead_.empty() ? entity().position() : ahead_.back(); }

float PathFinder::remaining() const {
    const StandardFloatMode float_mode;
    return ahead_.empty() ? 0 : GroundDistance(entity().position(), ahead_.back()) + beyond_;
}

void PathFinder::OnCreate() { patrolling_ = patrolling_ || (!route.empty() && !moving_); }

void PathFinder::OnDeactivate() {
    StopMover();
    ahead_.clear();
}

void PathFinder::Begin(vec3 position) {
    goal_ = position;
    moving_ = true;
    ahead_.clear();
    stalled_ = 0;
    setbacks_ = 0;
    if (const Ref<CharMover> mover = Of<CharMover>(entity())) mover->turning_ = false;
}

void PathFinder::StopMover() const {
    const Ref<CharMover> mover = moving_ ? Of<CharMover>(entity()) : Ref<CharMover>();
    if (!mover) return;
    const bool turning = mover->turning_;
    mover->Stop();
    mover->turning_ = turning;
}

void PathFinder::Step(Entity owner, CharMover* mover, float dt) {
    if (!moving_ && !ResumePatrol(dt)) return;
    stalled_ += dt;
    if (ahead_.empty()) {
        if (!Plan(owner)) {
            // There may be a way from where it lands.
            if (!IsFalling(owner) || stalled_ >= give_up_time) Finish(owner, false);
            return;
        }
        least_remaining_ = remaining();
    }

    reconsider_in_ = std::max(reconsider_in_ - dt, 0.0F);
    // Without a mover, standing still is the only sign of trouble.
    const bool stuck = mover != nullptr ? mover->stuck_ : stalled_ > 1;
    if (reconsider_in_ == 0 && (stuck || (mover != nullptr && mover->detour_ != 0))) Reconsider(owner, stuck);

    const vec3 position = owner.position();
    const float corner = mover != nullptr ? kCornerRadius : std::max(arrive_distance, kCornerRadius);
    while (ahead_.size() > 1 && GroundDistance(position, ahead_.back()) <= corner) NextWaypoint();
    const float distance = GroundDistance(position, ahead_.back());
    const bool stands = mover == nullptr || !mover->moving_;
    if (stands && ahead_.size() == 1 && distance <= std::max(arrive_distance, kHeadway) &&
        std::abs(position.y - ahead_.back().y) <= owner.world().project().Settings<NavSettings>().height) {
        return Finish(owner, true);
    }

    if (distance + beyond_ < least_remaining_ - kHeadway) {
        least_remaining_ = distance + beyond_;
        stalled_ = 0;
    }
    if (stalled_ >= give_up_time) WaitInQueue(owner, dt);
    if (stalled_ >= give_up_time) return Finish(owner, false);
    if (mover != nullptr) mover->Aim(ahead_.back(), beyond_, ahead_.size() == 1 ? arrive_distance : 0);
}

/// A walker that is held up in a crowd has been stalled only for as long as all the others in it.
void PathFinder::WaitInQueue(Entity owner, float dt) {
    for (const Entity other : ai::CrowdAround(owner)) {
        const auto finder = Of<const PathFinder>(other);
        if (finder && finder.active() && finder->moving_) stalled_ = std::min(stalled_, finder->stalled_ + dt);
    }
}

bool PathFinder::ResumePatrol(float dt) {
    patrolling_ = patrolling_ && !route.empty();
    if (!patrolling_) return false;
    wait_ -= dt;
    if (wait_ > dt / 2) return false;
    stop_ = std::clamp(stop_, 0, static_cast<int>(route.size()) - 1);
    const PatrolStop& stop = route[static_cast<std::size_t>(stop_)];
    if (stop.place == Entity() || stop.place.alive()) {
        Begin(stop.position + (stop.place.alive() ? stop.place.position() : vec3(0)));
    } else {
        Finish(entity(), false);
    }
    return moving_;
}

bool PathFinder::Plan(Entity owner) {
    const Path path = owner.world().System<Navigation>().FindPath(owner.position(), goal_);
    if (!path.found) return false;
    ahead_.assign(path.points.rbegin(), path.points.rend());
    beyond_ = 0;
    for (std::size_t i = 1; i < ahead_.size(); ++i) beyond_ += GroundDistance(ahead_[i - 1], ahead_[i]);
    if (ahead_.size() > 1) NextWaypoint();
    return true;
}

void PathFinder::NextWaypoint() {
    const vec3 passed = ahead_.back();
    ahead_.pop_back();
    beyond_ = ahead_.size() == 1 ? 0 : std::max(beyond_ - GroundDistance(passed, ahead_.back()), 0.0F);
}

/// For when it is held up or has been steered off its path.
void PathFinder::Reconsider(Entity owner, bool stuck) {
    reconsider_in_ = kReconsiderInterval;
    auto& navigation = owner.world().System<Navigation>();
    const vec3 position = owner.position();
    if (ahead_.size() > 1 && navigation.CanWalk(position, ahead_[ahead_.size() - 2])) return NextWaypoint();
    if (stalled_ < kRetryInterval) return;
    const bool cut_off = !navigation.CanWalk(position, ahead_.back());
    if (!stuck && !cut_off) return;
    reconsider_in_ = 2 * kRetryInterval;  // A new path gets time to prove itself.
    if (!Plan(owner)) return;
    // A longer way round a wall is measured afresh, but only so often, so that every move does end.
    constexpr float kSetback = 1;  // metres
    if (cut_off && remaining() > least_remaining_ + kSetback && ++setbacks_ <= kMostSetbacks)
        least_remaining_ = remaining();
}

void PathFinder::Finish(Entity owner, bool arrived) {
    StopMover();
    moving_ = false;
    ahead_.clear();
    Message message{.id = Msg::EndOfPath, .value = arrived ? 1 : 0, .sender = owner, .amount = -1, .position = goal_};
    if (patrolling_ && !route.empty()) {
        const int last = static_cast<int>(route.size()) - 1;
        stop_ = std::clamp(stop_, 0, last);
        message.amount = static_cast<float>(stop_);
        // It does not search in every tick for stops that cannot be reached.
        wait_ = arrived ? route[static_cast<std::size_t>(stop_)].wait : kRetryInterval;
        patrolling_ = patrol_mode != PatrolMode::Once || stop_ < last;
        backwards_ = patrol_mode == PatrolMode::BackAndForth && stop_ > 0 && (backwards_ || stop_ == last);
        stop_ = backwards_ ? stop_ - 1 : (stop_ + 1) % (last + 1);
    }
    owner.Send(message);
}

}  // namespace tickwork
