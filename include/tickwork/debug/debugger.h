#pragma once

// A debugger for scripts that also runs backwards. `tickwork debug` puts the Debug Adapter Protocol in front of it. For
// a tool of your own, derive from Client, make a Debugger, set breakpoints and call Run. See docs/debugger.md.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/error.h"
#include "tickwork/world/provided.h"

namespace tickwork {
class Project;
class Registry;
class World;
}  // namespace tickwork

namespace tickwork::debug {

/// Says what a Debugger is to run. At most one of `load`, `replay` and `test` may be given.
struct Launch {
    std::filesystem::path project;       ///< The project's folder, which is the only required member.
    std::string scene;                   ///< A scene to start with, in place of the project's first.
    std::optional<std::int64_t> frames;  ///< If this is given, the run ends after so many frames.
    std::filesystem::path load;          ///< A save to resume.
    std::filesystem::path replay;        ///< A recording to run again.
    std::string test;                    ///< The name of a `[Test]` function.
    bool stop_on_entry = false;          ///< Whether to stop at the first statement.
    bool stop_on_exit = false;           ///< Whether to stop after the last frame, before anything is destroyed.
    ProvidedObjects provided;            ///< The game's own objects, as in WorldOptions. Its past uses them too.
};

/// The id of the thread that runs all callbacks. Each task is shown as a thread too, whose id is the task's plus this.
inline constexpr std::int64_t kGameThread = 1;

/// Tells the client why the game has stopped, and in which thread.
struct Stop {
    enum class Reason : std::uint8_t { Entry, Step, Breakpoint, DataBreakpoint, Error, Pause };

    Reason reason = Reason::Pause;
    std::string description;       ///< An error's message, or what changed. Otherwise it is mostly empty.
    std::vector<int> breakpoints;  ///< The ids of the breakpoints that were hit.
    std::int64_t thread = kGameThread;
};

/// The client's answer to a stop, which says how the game is to go on.
struct Motion {
    enum class Kind : std::uint8_t { Continue, StepIn, StepOver, StepOut, StepBack, ReverseContinue };

    Kind kind = Kind::Continue;
    std::int64_t thread = kGameThread;  ///< The thread to step.
};

/// Says where a line of output comes from.
enum class Channel : std::uint8_t {
    Game,         ///< What the game prints.
    Diagnostics,  ///< Its errors and warnings.
    Debugger,     ///< Log messages, and what the debugger itself has to say.
};

/// The interface of whatever drives a Debugger, such as an editor. Its methods are called from inside Debugger::Run, on
/// that thread, and must not throw.
class Client {
public:
    /// Is called when the game has stopped, and should return only when the user goes on. Until then, the client may
    /// ask the debugger for call stacks and variables.
    virtual Motion OnStop(const Stop& stop) = 0;
    /// Is called about once a millisecond while the game runs, so that the client can pause it or change breakpoints.
    virtual void Poll() = 0;
    /// Is given output to show, which is one line or several, without the last line end.
    virtual void OnOutput(Channel channel, std::string_view text) = 0;
    /// These are called around each frame the first time that it runs, for a client that has a window. BeforeFrame may
    /// set the input.
    virtual void BeforeFrame(World& /*world*/) {}
    virtual void AfterFrame(const World& /*world*/) {}

protected:
    ~Client() = default;
};

/// A breakpoint on a line of a script.
struct Breakpoint {
    int id = 0;             ///< A number of the client's choice, which comes back in Stop::breakpoints.
    int line = 0;           ///< Lines count from 1.
    std::string condition;  ///< An expression that must be true for a hit, or "" for always.
    /// If this is given, a hit prints it instead of stopping. An expression in braces is replaced by its value.
    std::string log_message;
};

/// A breakpoint that stops the game when a field changes.
struct DataBreakpoint {
    int id = 0;
    std::string field;  ///< The id of a Field that Debugger::FindField gave.
};

/// Says on which line a breakpoint was really set.
struct Placement {
    int line = 0;
    std::string problem;  ///< Why it will never be hit, or "" if all is well.
};

/// The game's callbacks or one task, each of which has a call stack of its own. They are not threads of the process.
struct Thread {
    std::int64_t id = kGameThread;
    std::string name;
};

// The ids of stack frames and the references of variables are never 0, and are valid until the game goes on.

/// One call of a call stack.
struct StackFrame {
    int id = 0;
    std::string name;
    Place place;  ///< It has no file if no script is running.
};

/// A node in the tree of what can be seen at a stop. Its value and its type are text for people to read.
struct Variable {
    std::string name;
    std::string value;
    std::string type;
    int reference = 0;      ///< What to pass to Debugger::Children, or 0 if it has no children.
    std::size_t items = 0;  ///< How many children it has, if they are a list that is best read in pages.
};

/// Something that a data breakpoint can be set on. Its id is valid for the whole run.
struct Field {
    std::string id;
    std::string description;
};

/// Runs one game once, on the calling thread, and stops it where the client asks. Nothing that the client asks changes
/// that run. Once Run has begun, call the other methods only from the client's callbacks. They throw Error for a bad id
/// or expression, and those that need a stop throw Error at any other time.
class Debugger {
public:
    /// Loads the project, and throws Error if it or the launch has a mistake. `client` must outlive the debugger.
    Debugger(const Registry& types, Launch launch, Client& client);
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;
    ~Debugger();

    [[nodiscard]] const Project& project() const;

    /// Runs the game to its end or until Quit, and returns whether it had no error. Throws Error if the game cannot
    /// start, or has been run before.
    bool Run();
    /// Has the game stop at the next statement, or between two frames if no script runs.
    void Pause();
    /// Ends the run as soon as the client returns, without the last callbacks such as OnDestroy.
    void Quit();

    /// Replaces the breakpoints of one file, whose path is relative to the project. Each moves down to the next line
    /// that has a statement. Returns where each one went, in the same order.
    std::vector<Placement> SetBreakpoints(std::string_view file, std::span<const Breakpoint> breakpoints);
    /// Replaces all data breakpoints. Returns for each one whether its field is known.
    std::vector<bool> SetDataBreakpoints(std::span<const DataBreakpoint> breakpoints);
    /// Chooses whether to stop at an error that no `catch` will handle. This is on at first.
    void set_stops_on_errors(bool on);

    /// Returns the game's thread, followed by those of the first thousand tasks.
    [[nodiscard]] std::vector<Thread> Threads() const;

    // These may be called only while the game is stopped, which is inside Client::OnStop.

    /// Returns a thread's call stack, with the innermost call first.
    [[nodiscard]] std::vector<StackFrame> StackTrace(std::int64_t thread);
    /// Returns the roots of the tree of variables, such as the locals and the globals, as a stack frame sees them.
    [[nodiscard]] std::vector<Variable> Scopes(int frame);
    /// Returns up to `count` children of a variable, beginning at the index `first`.
    [[nodiscard]] std::vector<Variable> Children(int reference, std::size_t first, std::size_t count);
    /// Returns whether a variable's children are the items of a list, which Variable::items counts.
    [[nodiscard]] bool AreItems(int reference) const;
    /// Works out an expression as a stack frame sees it. With a `frame` of 0, it can use only global names.
    [[nodiscard]] Variable Evaluate(std::string_view expression, int frame);
    /// Returns the child `name` of a variable, for a data breakpoint. Throws Error if it cannot be watched, as a local
    /// cannot.
    [[nodiscard]] Field FindField(int reference, std::string_view name);
    /// Does the same for an expression such as `hp` or `target.stats.hp`.
    [[nodiscard]] Field FindField(std::string_view expression, int frame);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Returns where the breakpoints in a script file would go, for a client that must answer before a project is loaded.
[[nodiscard]] std::vector<Placement> PlaceBreakpoints(const std::filesystem::path& file,
                                                      std::span<const Breakpoint> breakpoints);

}  // namespace tickwork::debug
