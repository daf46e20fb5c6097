#pragma once

// Runs the game and decides where it stops.
//
// A stop is a wait inside a probe, with the game's whole stack below it. To go back, the real world stays waiting there
// while a twin runs the past on top of it. When the twin catches up with the present it is halted, and the real world
// goes on. So the real world runs once, straight through, and it alone prints, plays and saves.

#include <chrono>
#include <optional>
#include <vector>

#include "debug/breakpoints.h"
#include "debug/call_stack.h"
#include "debug/goal.h"
#include "debug/inspector.h"
#include "debug/timeline.h"
#include "debug/watchpoints.h"

namespace tickwork::debug {

class Controller final : private script::ProbeListener {
public:
    Controller(const Launcher& launcher, Client& client);
    Controller(const Controller&) = delete;
    Controller& operator=(const Controller&) = delete;
    ~Controller() = default;

    /// As Debugger's.
    bool Run();
    void Pause();
    void Quit() { is_quitting_ = true; }

    [[nodiscard]] Standpoint standpoint() const { return {pass_.world, &pass_.stack}; }

    Breakpoints breakpoints;
    Watchpoints watchpoints;
    Inspector inspector;
    bool stops_on_errors = true;

private:
    class FrameFollower;

    /// What happens at a moment.
    struct Event {
        enum class Kind : std::uint8_t {
            Check,  ///< Something has run, so the watched fields are looked at. One comes before each of the others.
            Statement,  ///< The innermost call has come to one.
            Resume,     ///< It goes on from a wait.
            Error,
            Frame,  ///< One is about to start.
            End,    ///< The world is about to.
        };

        Kind kind = Kind::Check;
        /// Of a Statement: the one before it on the same visit to the line, or null if it starts the visit.
        const script::Probe* previous = nullptr;
        const script::RaisedError* error = nullptr;
    };

    /// One world's way through the run.
    struct Pass {
        World* world = nullptr;  ///< Null until it shows itself.
        CallStack stack;
        Progress progress;
        std::size_t calls_below_frame = 0;  ///< Those of a test, while it runs a frame.
        bool is_dropped = false;            ///< A twin that is of no more use, and is on its way out.
    };

    // controller.cpp: following a world from moment to moment.
    void Play(Game& game);
    void OnProbe(script::Machine& machine, const script::Probe& probe, const script::Slot* frame,
                 std::span<const script::Slot> values) override;
    void OnError(script::Machine& machine, const script::RaisedError& error) override;
    void AddRoots(std::vector<script::Offset>& roots) const override { pass_.stack.AddRoots(roots); }
    /// Whether what the machine runs is a part of the run, and still of interest.
    bool Follows(script::Machine& machine);
    void Meet(World& world);
    [[nodiscard]] bool is_over() const { return is_quitting_ || pass_.is_dropped; }
    void HaltWorld() const;
    void Check() { Announce({Event::Kind::Check}); }
    void Announce(const Event& event);
    /// The same, once the moment has been counted.
    void Arrive(const Event& event);
    void PollClient(const Event& event);

    // judging.cpp
    [[nodiscard]] std::optional<Stop> Judge(const Event& event);
    /// When the statement began that is to blame for what a Check finds, or 0 if the engine is.
    [[nodiscard]] Moment Culprit() const;
    [[nodiscard]] std::optional<Stop> FindHit(const Event& event, bool logs);
    [[nodiscard]] std::optional<Stop> FindGoal(const Event& event);
    [[nodiscard]] bool EndsStep(const Step& step) const;
    [[nodiscard]] bool EndsStepInTask(const Step& step) const;
    void Note(Search& search, const Event& event);

    // moving.cpp
    void Wait(Stop stop, const Event& event);
    [[nodiscard]] Goal GoalFor(Motion motion, const Event& event);
    [[nodiscard]] Step StepForward(Motion motion, const Event& event) const;
    [[nodiscard]] Goal StepBack();
    [[nodiscard]] Seek SeekStart() const;
    /// Runs twins until one reaches the present. Returns the stop that is due there, if any.
    std::optional<Stop> VisitPast();
    /// Returns where the twin started.
    Moment RunTwinUpTo(Moment moment);

    const Launcher& launcher_;
    Client& client_;
    Timeline timeline_;
    Pass pass_;  ///< Of the world that is running.
    Goal goal_;
    bool is_quitting_ = false;
    bool has_failed_ = false;

    Moment first_statement_ = 0;
    /// The statement that the game last went on from, if the user knows of its changes already.
    Moment seen_statement_ = 0;
    /// Where each of the last steps forward began, so that a step back undoes one.
    std::vector<Moment> trail_;

    /// Where the real world waits while a twin runs, or 0.
    Moment present_ = 0;
    bool has_caught_up_ = false;
    std::optional<Stop> stop_at_present_;

    int moments_until_poll_ = 0;
    std::chrono::steady_clock::time_point next_poll_;
};

}  // namespace tickwork::debug
