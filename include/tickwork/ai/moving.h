#pragma once

// Components that take an entity somewhere. They run in each tick between OnTick and physics, path finders before
// movers. See docs/navigation.md.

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

/// A named set of speeds, such as those for running, that CharMover::SetGait switches to. The units are CharMover's.
struct Gait {
    std::string name;
    float max_speed = 1;
    float acceleration = 0;  ///< At 0, the mover keeps the acceleration that it has.
    float turn_rate = 0;     ///< At 0, the mover keeps the turn rate that it has.
};

/// A component that walks its entity to a point, and steers round small obstacles on the way. For a longer way round,
/// add a PathFinder. The entity needs a Character. The mover sets its `wanted_velocity` and turns the entity, and
/// leaves both alone while it has nowhere to go. A point that is not finite throws Error.
class CharMover : public WithHandle {
public:
    float max_speed = 3;            ///< Metres a second.
    float acceleration = 0;         ///< Metres a second squared, also for braking. 0 takes a third of a second.
    float turn_rate = 540;          ///< Degrees a second.
    float arrive_distance = 0.25F;  ///< Metres from the goal within which it stops.
    /// Seconds without getting nearer after which it sends Msg::Stuck. While it is still moving, as when it goes round
    /// something, it waits four times as long.
    float stuck_time = 1;
    bool avoid = true;  ///< Whether it steers round walls, loose bodies and characters.
    std::vector<Gait> gaits{{"walk", 1.5F}, {"run", 4.5F}};

    // The clips that it plays if the entity has an Animator. An empty name is skipped, and so is a default name that
    // the model lacks.
    std::string idle_clip = "Idle";
    std::string walk_clip = "Walk";
    std::string run_clip = "Run";
    float walk_clip_speed = 1.5F;  ///< Metres a second at which the clip's feet do not slide.
    float run_clip_speed = 4.5F;

    /// Walks towards a place in the world until it is there or is stopped. It keeps trying after a Msg::Stuck. This
    /// cancels a TurnTo.
    void MoveTo(vec3 position);
    /// Turns to face a place in the world as soon as it stands still, and then sends Msg::TurningDone.
    void TurnTo(vec3 position);
    /// Ends both walking and turning at once.
    void Stop();
    /// Takes on the speeds of one of `gaits`. Throws Error for an unknown name.
    void SetGait(std::string_view name);

    [[nodiscard]] bool moving() const { return moving_; }
    [[nodiscard]] bool turning() const { return turning_; }
    /// Is true from a Msg::Stuck until the mover gets nearer, has another goal or is stopped.
    [[nodiscard]] bool stuck() const { return stuck_; }
    [[nodiscard]] vec3 goal() const { return goal_; }
    /// Returns the name that was last given to SetGait, or "".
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

/// One stop on a PathFinder's route.
struct PatrolStop {
    Entity place;      ///< An entity to go to, or none.
    vec3 position{0};  ///< An offset from `place` along the world's axes, or without one a place in the world.
    float wait = 0;    ///< Seconds to stay there.
};

/// What a patrol does after its last stop: start again at the first, go back the way it came, or end.
enum class PatrolMode : std::uint8_t { Loop, BackAndForth, Once };

/// A component that takes its entity to a goal anywhere in the level, or on a patrol. It asks Navigation for a path,
/// and leads the entity's CharMover along it. Without a mover it only shows the next `waypoint`, and the game takes the
/// entity there by any means. A point that is not finite throws Error.
class PathFinder : public WithHandle {
public:
    float arrive_distance = 0.25F;  ///< It has arrived when it has stopped within this many metres.
    float give_up_time = 5;         ///< It gives up after this many seconds without progress along the path.
    std::vector<PatrolStop> route;  ///< The stops of a patrol. One that is created with a route starts by itself.
    PatrolMode patrol_mode = PatrolMode::Loop;

    /// Sets out for a place in the world, and breaks off any patrol. The path is found in the next tick. Unless it is
    /// replaced or stopped, the walk ends in exactly one Msg::EndOfPath, whose `value` is 1 if the entity arrived and 0
    /// if it gave up.
    void MoveTo(vec3 position);
    /// Ends the walk and any patrol at once, without a message.
    void Stop();

    /// Appends a place in the world to `route`, with a wait in seconds. It does not start the patrol.
    void AddStop(vec3 position, float wait = 0);
    /// Starts along `route`, or goes on from where the patrol broke off. Each leg ends in a Msg::EndOfPath with the
    /// stop's index as its `amount`. Throws Error if the route is empty.
    void Patrol();

    [[nodiscard]] bool moving() const { return moving_; }
    [[nodiscard]] bool patrolling() const { return patrolling_; }
    [[nodiscard]] vec3 goal() const { return goal_; }
    /// Returns the point to head for now. If there is no path, it is where the entity is.
    [[nodiscard]] vec3 waypoint() const;
    /// Returns the points of the path that are still to come, beginning with the waypoint.
    [[nodiscard]] std::vector<vec3> path() const { return {ahead_.rbegin(), ahead_.rend()}; }
    /// Returns the metres that are left along the path, without counting height.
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
