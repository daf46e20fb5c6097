// A mover's velocity always points where it is heading, and its facing catches up. So no turning circle exists that it
// could orbit a goal on; it slows for a turn instead.

#include <algorithm>
#include <cmath>
#include <functional>

#include "ai/steering.h"
#include "base/fail.h"
#include "base/text.h"
#include "nav/terrain.h"
#include "physics/for_modules.h"
#include "physics/limits.h"
#include "tickwork/ai/moving.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/model/model.h"

namespace tickwork {
namespace {

constexpr float kStandingSpeed = 0.05F;  // metres a second
constexpr float kHair = 0.001F;          // metres

enum Pace : std::uint8_t { Unknown, Idle, Walking, Running };

/// Apart from what the ground and gravity give it.
float OwnSpeedOf(const Character& character) {
    const vec3 own = character.velocity - character.drift;
    return glm::length(character.gravity_scale == 0 ? own : nav::Flat(own));
}

/// Turns by `degrees` at most, and returns the cosine of the angle that is left, which is exactly 1 if none is.
float TurnTowards(Entity entity, vec3 direction, float degrees) {
    direction = nav::Flat(direction);
    if (glm::length(direction) < kHair) return 1;
    const vec3 forward = entity.forward();
    const float along = glm::dot(forward, direction);
    const float across = glm::cross(forward, direction).y;
    if (along > 0 && std::abs(across) < along * kHair) return 1;
    const float angle = ai::DegreesAboutUp(forward, direction);
    const float turn = std::clamp(angle, -degrees, degrees);
    entity.Rotate(AngleAxis(turn, nav::kUp));
    return turn == angle ? 1 : std::min(static_cast<float>(Cos(glm::radians(angle - turn))), 1 - kHair);
}

/// The most from which braking in ticks of `dt` ends within `distance`.
float StoppingSpeed(float distance, float braking, float dt) {
    const float lag = braking * dt / 2;
    return std::min(std::sqrt((lag * lag) + (2 * braking * distance)) - lag, distance / dt);
}

}  // namespace

void CharMover::MoveTo(vec3 position) {
    const StandardFloatMode float_mode;
    Aim(physics::Checked(position, physics::kFarthest, "a goal"), 0, -1);
    turning_ = false;
}

void CharMover::TurnTo(vec3 position) {
    facing_point_ = physics::Checked(position, physics::kFarthest, "a point to face");
    turning_ = true;
}

void CharMover::Stop() {
    Halt();
    moving_ = turning_ = stuck_ = false;
}

void CharMover::SetGait(std::string_view name) {
    const auto found = std::ranges::find(gaits, name, &Gait::name);
    if (found == gaits.end()) Fail("unknown gait '{}'{}", name, Suggest(name, gaits, std::mem_fn(&Gait::name)));
    gait_ = name;
    max_speed = found->max_speed;
    if (found->acceleration > 0) acceleration = found->acceleration;
    if (found->turn_rate > 0) turn_rate = found->turn_rate;
}

void CharMover::OnDeactivate() {
    Halt();
    pace_ = Pace::Unknown;
}

void CharMover::Aim(vec3 position, float beyond, float within) {
    constexpr float kSameGoal = 0.5F;  // metres; a goal that moves less is being followed, and is not a new one
    beyond_ = beyond;
    within_ = within;
    if (moving_ && position == goal_) return;
    const vec3 feet = entity().position();
    const float distance = glm::distance(feet, position);
    if (moving_ && glm::distance(position, goal_) < kSameGoal) {
        nearest_ += distance - glm::distance(feet, goal_);
    } else {
        nearest_ = distance;
        stalled_ = look_in_ = detour_ = 0;
        stuck_ = false;
    }
    goal_ = position;
    moving_ = true;
}

void CharMover::Halt() {
    if (!moving_) return;
    velocity_ = vec3(0);
    if (const Ref<Character> character = Of<Character>(entity())) character->wanted_velocity = velocity_;
}

void CharMover::Step(Entity owner, Animator* animator, float dt) {
    Character* character = physics::EditCharacter(owner);
    if (character == nullptr) {
        if (!Of<Character>(owner)) Fail("a CharMover needs a Character on its entity");
        return;
    }
    if (animator != nullptr) Animate(*animator, OwnSpeedOf(*character), dt);
    if (moving_) {
        Walk(owner, *character, dt);
    } else if (turning_ && TurnTowards(owner, facing_point_ - owner.position(), turn_rate * dt) == 1) {
        turning_ = false;
        owner.Send({.id = Msg::TurningDone, .sender = owner, .position = facing_point_});
    }
}

ai::Course CharMover::CourseFrom(vec3 feet, const Character& character) const {
    // Once stuck it goes straight, so that it does not circle a goal that is inside something.
    return {.way = nav::Flat(goal_ - feet),
            .beyond = beyond_,
            .speed = max_speed,
            .detour = detour_,
            .round_bodies = !stuck_,
            .squeezing = stalled_ > stuck_time / 4,
            .jammed = OwnSpeedOf(character) < glm::length(velocity_) / 2};
}

void CharMover::Walk(Entity owner, Character& character, float dt) {
    constexpr float kMargin = 0.2F;  // metres inside the arrival distance at which it aims to stop
    const vec3 offset = goal_ - owner.position();
    const vec3 way = character.gravity_scale == 0 ? offset : nav::Flat(offset);
    const float distance = glm::length(way);
    const float within = within_ < 0 ? arrive_distance : within_;
    const float actual_speed = OwnSpeedOf(character);
    if (beyond_ == 0 && distance <= std::max(within, 2 * kHair) && actual_speed < kStandingSpeed) {
        character.wanted_velocity = velocity_ = vec3(0);
        moving_ = stuck_ = false;
        return;
    }

    look_in_ -= dt;
    if (look_in_ < dt / 2) {
        const bool steers = avoid && max_speed > 0 && glm::length(nav::Flat(way)) > within + kHair;
        const auto course_of = [](Entity other) -> std::optional<ai::Course> {
            const auto mover = Of<const CharMover>(other);
            const Character* body = physics::PeekCharacter(other);
            if (!mover || !mover.active() || !mover->moving_ || body == nullptr) return std::nullopt;
            return mover->CourseFrom(other.position(), *body);
        };
        const ai::Detour detour =
            steers ? ai::ChooseDetour(owner, character, CourseFrom(owner.position(), character), course_of)
                   : ai::Detour();
        detour_ = detour.degrees;
        look_in_ = detour.seconds;
    }
    vec3 heading = distance > kHair ? way / distance : vec3(0);
    if (detour_ != 0) heading = AngleAxis(detour_, nav::kUp) * heading;
    const float alignment = TurnTowards(owner, heading, turn_rate * dt);

    const float carried = std::max(glm::dot(velocity_, heading), 0.0F);
    const float rate = acceleration > 0 ? acceleration : 3 * std::max({max_speed, carried, 2.0F});
    const float left = std::max(distance + beyond_ - std::max(within - kMargin, 0.0F), 0.0F);
    const float wanted = max_speed * std::max(alignment, 0.0F);
    const float speed = std::clamp(wanted, carried - (rate * dt), carried + (rate * dt));
    velocity_ = heading * std::min({speed, StoppingSpeed(left, rate, dt), distance / dt});
    character.wanted_velocity = velocity_;

    // Turning on the spot is no sign of being stuck, and nor is having no speed to go at.
    if (wanted > 0 && NoteProgress(owner, glm::length(offset), actual_speed, dt))
        owner.Send({.id = Msg::Stuck, .sender = owner, .position = goal_});
}

bool CharMover::NoteProgress(Entity owner, float distance, float speed, float dt) {
    constexpr float kDetourAllowance = 4;
    // Walking up to what it could not get round does not free it.
    const float headway = stuck_ ? ai::LookAhead(max_speed) : std::min(0.05F, max_speed * stuck_time / 4);
    if (distance < nearest_ - headway) {
        nearest_ = distance;
        stalled_ = 0;
        stuck_ = false;
    }
    stalled_ += speed > glm::length(velocity_) / 4 ? dt / kDetourAllowance : dt;
    if (stalled_ >= stuck_time && !stuck_) {
        // A queue is not stuck while anyone in it is getting on.
        for (const Entity other : ai::CrowdAround(owner)) {
            const auto mover = Of<const CharMover>(other);
            if (mover && mover.active() && mover->moving_) stalled_ = std::min(stalled_, mover->stalled_ + dt);
        }
    }
    return stalled_ >= stuck_time && !std::exchange(stuck_, true);
}

void CharMover::Animate(Animator& animator, float speed, float dt) {
    constexpr float kSettling = 0.08F;  // seconds
    constexpr float kFade = 0.2F;
    shown_speed_ += (speed - shown_speed_) * std::min(dt / kSettling, 1.0F);
    if (shown_speed_ < kHair) shown_speed_ = 0;

    // A pace holds a little past its bounds, so that a speed right at one does not flicker.
    const float to_walk = walk_clip_speed * (pace_ > Pace::Idle ? 0.05F : 0.1F);
    const float to_run = (walk_clip_speed + run_clip_speed) * (pace_ == Pace::Running ? 0.45F : 0.5F);
    Pace pace = shown_speed_ > to_walk ? Pace::Walking : Pace::Idle;
    if (shown_speed_ > to_run && animator.HasClip(run_clip)) pace = Pace::Running;

    const std::string* clip = &idle_clip;
    float rate = 1;
    if (pace != Pace::Idle) {
        clip = pace == Pace::Running ? &run_clip : &walk_clip;
        rate = std::min(shown_speed_ / (pace == Pace::Running ? run_clip_speed : walk_clip_speed), Animator::kTopSpeed);
    }
    if (clip->empty()) {
        pace_ = pace;
        return;
    }
    // Only a change of pace changes the clip, so a game may play one of its own in between.
    const int before = std::exchange(pace_, pace);
    if (pace != before && animator.HasClip(*clip)) {
        animator.Play(*clip, before == Pace::Unknown ? 0 : kFade);
        animator.loop = true;
    } else if (pace != before && pace == Pace::Idle && before != Pace::Unknown &&
               (animator.clip == walk_clip || animator.clip == run_clip)) {
        animator.Stop(kFade);
    }
    if (animator.clip == *clip) animator.speed = rate;
}

}  // namespace tickwork
