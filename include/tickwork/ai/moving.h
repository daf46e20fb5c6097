#pragma once

// Components that take an entity somewhere. They run in each tick between OnTick and physics, finders first.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

class Animator;
class Character;

namespace ai {
class MovementSystem;
struct Course;
}  // namespace ai

/// A named set of a CharMover's speeds.
struct Gait {
    std::string name;
    float max_speed = 1;
    float acceleration = 0;  ///< At 0, this and the next leave the mover's own as they are.
    float turn_rate = 0;
};

/// Walks its entity's Character to a point, round what is in the way. While it has nowhere to go it leaves the
/// Character alone. A point that is not finite throws Error.
class CharMover : public WithHandle {
public:
    float max_speed = 3;            ///< Metres a second.
    float acceleration = 0;         ///< Metres a second squared, also for braking. 0 takes a third of a second.
    float turn_rate = 540;          ///< Degrees a second.
    float arrive_distance = 0.25F;  ///< Metres from the goal within which it stops.
    float stuck_time = 1;           ///< Seconds; four times as long while it is going round something.
    bool avoid = true;
    std::vector<Gait> gaits{{"walk", 1.5F}, {"run", 4.5F}};

    // For an Animator. "" leaves it alone, and so does a default that the model lacks.
    std::string idle_clip = "Idle";
    std::string walk_clip = "Walk";
    std::string run_clip = "Run";
    float walk_clip_speed = 1.5F;  ///< Metres a second at which the clip's feet do not slide.
    float run_clip_speed = 4.5F;

    /// Until it is there or stopped; it goes on trying after a Msg::Stuck. It cancels a TurnTo.
    void MoveTo(vec3 position);
    /// Faces a point as soon as it stands still, and then sends Msg::TurningDone.
    void TurnTo(vec3 position);
    /// Ends a move and a turn at once.
    void Stop();
    /// Takes on the speeds of one of `gaits`. Throws Error for an unknown one.
    void SetGait(std::string_view name);

    [[nodiscard]] bool moving() const { return moving_; }
    [[nodiscard]] bool turning() const { return turning_; }
    /// Since Msg::Stuck, until it gets nearer or has another goal.
    [[nodiscard]] bool stuck() const { return stuck_; }
    [[nodiscard]] vec3 goal() const { return goal_; }
    /// The last one set.
    [[nodiscard]] const std::string& gait() const { return gait_; }

    void OnDeactivate();

private:
    friend class ai::MovementSystem;
    friend class PathFinder;

    /// `beyond` is the length of the way on from there, which it need not brake for.
    void Aim(vec3 position, float beyond, float within);
    void Halt();
    void Step(Entity owner, Animator* animator, float dt);
    [[nodiscard]] ai::Course CourseFrom(vec3 feet, const Character& character) const;
    void Walk(Entity owner, Character& character, float dt);
    /// Returns whether it has just become stuck.
    bool NoteProgress(Entity owner, float distance, float speed, float dt);
    void Animate(Animator& animator, float speed, float dt);

    bool moving_ = false;
    vec3 goal_{0};
    float beyond_ = 0;
    float within_ = 0;  ///< What stands for `arrive_distance`; below 0, that itself.
    vec3 velocity_{0};  ///< What it last asked of the Character.
    bool turning_ = false;
    vec3 facing_point_{0};
    std::string gait_;

    float detour_ = 0;   ///< Degrees to the left of the goal in which it is heading.
    float look_in_ = 0;  ///< Seconds until it next looks for obstacles.
    float nearest_ = 0;  ///< That it has been to the goal.
    float stalled_ = 0;  ///< Seconds since, towards `stuck_time`.
    bool stuck_ = false;

    int pace_ = 0;           ///< Which of the clips it last chose.
    float shown_speed_ = 0;  ///< Smoothed, so that steps and bumps do not change the clip.
};

struct PatrolStop {
    Entity place;
    vec3 position{0};  ///< From `place`, along the world's axes, or without one in the world.
    float wait = 0;    ///< Seconds.
};

enum class PatrolMode : std::uint8_t { Loop, BackAndForth, Once };

/// Finds the way to a point and follows it: with its entity's CharMover, or else by showing the next `waypoint`.
class PathFinder : public WithHandle {
public:
    float arrive_distance = 0.25F;  ///< Metres.
    float give_up_time = 5;         ///< Seconds without progress along the path.
    std::vector<PatrolStop> route;  ///< With one from the start, it begins on patrol.
    PatrolMode patrol_mode = PatrolMode::Loop;

    /// Unless it is replaced or stopped, it ends in exactly one Msg::EndOfPath, with the value 1 for arrived and 0 for
    /// given up. The path is found in the next tick. It breaks off a patrol.
    void MoveTo(vec3 position);
    void Stop();

    void AddStop(vec3 position, float wait = 0);
    /// Goes on along `route` from where it broke off. Each leg ends in a Msg::EndOfPath with the stop's index as
    /// `amount`. Throws Error if there is no route.
    void Patrol();

    [[nodiscard]] bool moving() const { return moving_; }
    [[nodiscard]] bool patrolling() const { return patrolling_; }
    [[nodiscard]] vec3 goal() const { return goal_; }
    /// Where to head now; without a path, where the entity is.
    [[nodiscard]] vec3 waypoint() const;
    /// The points still to come.
    [[nodiscard]] std::vector<vec3> path() const { return {ahead_.rbegin(), ahead_.rend()}; }
    /// Metres along them.
    [[nodiscard]] float remaining() const;

    void OnCreate();
    void OnDeactivate();
    void OnTransformReset() { ahead_.clear(); }

private:
    friend class ai::MovementSystem;

    void Begin(vec3 position);
    void StopMover() const;
    void Step(Entity owner, CharMover* mover, float dt);
    void WaitInQueue(Entity owner, float dt);
    /// Returns whether it is time for the next leg, and has begun it.
    bool ResumePatrol(float dt);
    bool Plan(Entity owner);
    void NextWaypoint();
    void Reconsider(Entity owner, bool stuck);
    void Finish(Entity owner, bool arrived);

    bool moving_ = false;
    vec3 goal_{0};
    std::vector<vec3> ahead_;  ///< From the end of the path back to the waypoint; empty until it is planned.
    float beyond_ = 0;         ///< Metres from the waypoint to the end.
    float least_remaining_ = 0;
    double stalled_ = 0;  ///< Seconds since that last fell.
    float reconsider_in_ = 0;
    int setbacks_ = 0;  ///< New paths that were longer than the old.

    bool patrolling_ = false;
    int stop_ = 0;  ///< The one that it is going to, or will go to after the wait.
    bool backwards_ = false;
    double wait_ = 0;
};

}  // namespace tickwork
