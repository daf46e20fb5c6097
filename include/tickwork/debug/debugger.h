#pragma once

// A debugger for scripts that also runs backwards. `tickwork debug` puts the Debug Adapter Protocol in front of it.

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

namespace tickwork {
class Project;
class Registry;
class World;
}  // namespace tickwork

namespace tickwork::debug {

/// What to run. At most one of `load`, `replay` and `test` may be given.
struct Launch {
    std::filesystem::path project;
    std::string scene;                   ///< In place of the project's first.
    std::optional<std::int64_t> frames;  ///< The run ends after so many.
    std::filesystem::path load;          ///< A save to resume.
    std::filesystem::path replay;        ///< A recording to run again.
    std::string test;                    ///< The name of a `[Test]` function.
    bool stop_on_entry = false;          ///< At the first statement.
    bool stop_on_exit = false;           ///< After the last frame, before anything is destroyed.
};

/// The thread of all callbacks. That of a task is the task's id plus this.
inline constexpr std::int64_t kGameThread = 1;

struct Stop {
    enum class Reason : std::uint8_t { Entry, Step, Breakpoint, DataBreakpoint, Error, Pause };

    Reason reason = Reason::Pause;
    std::string description;       ///< An error's message, or what changed; otherwise mostly empty.
    std::vector<int> breakpoints;  ///< The ids of those that were hit.
    std::int64_t thread = kGameThread;
};

/// How to go on from a stop.
struct Motion {
    enum class Kind : std::uint8_t { Continue, StepIn, StepOver, StepOut, StepBack, ReverseContinue };

    Kind kind = Kind::Continue;
    std::int64_t thread = kGameThread;  ///< The one to step.
};

enum class Channel : std::uint8_t {
    Game,         ///< What the game prints.
    Diagnostics,  ///< Its errors and warnings.
    Debugger,     ///< Log messages, and what the debugger itself has to say.
};

/// Whoever drives a debugger. It is called from inside Debugger::Run, and must not throw.
class Client {
public:
    /// Waits until the user goes on. The debugger can be asked for calls and variables meanwhile.
    virtual Motion OnStop(const Stop& stop) = 0;
    /// Called about once a millisecond while the game runs, so that the client can pause it or change breakpoints.
    virtual void Poll() = 0;
    /// One line or several, without the last line end.
    virtual void OnOutput(Channel channel, std::string_view text) = 0;
    /// These stand around each frame the first time that it runs, for a window. The first may set the input.
    virtual void BeforeFrame(World& /*world*/) {}
    virtual void AfterFrame(const World& /*world*/) {}

protected:
    ~Client() = default;
};

struct Breakpoint {
    int id = 0;  ///< The client's choice.
    int line = 0;
    std::string condition;
    /// With one, it logs instead of stopping. An expression in braces is replaced by its value.
    std::string log_message;
};

struct DataBreakpoint {
    int id = 0;
    std::string field;  ///< Field::id
};

/// Where a breakpoint went.
struct Placement {
    int line = 0;
    std::string problem;  ///< Why it will never be hit, or nothing.
};

struct Thread {
    std::int64_t id = kGameThread;
    std::string name;
};

// The ids of stack frames and the references of variables are never 0, and hold until the game goes on.

struct StackFrame {
    int id = 0;
    std::string name;
    Place place;  ///< Without a file where no script is running.
};

/// A node in the tree of what can be seen at a stop.
struct Variable {
    std::string name;
    std::string value;
    std::string type;
    int reference = 0;      ///< For Debugger::Children, or 0 if it has none.
    std::size_t items = 0;  ///< How many children it has, if they are a list that is best read in pages.
};

/// Something that a data breakpoint can be set on. Its id holds for the whole run.
struct Field {
    std::string id;
    std::string description;
};

/// Runs one game once, on the calling thread. Nothing that it is asked changes that run. What takes an id or an
/// expression throws Error for a bad one, and what needs a stop throws Error at any other time.
class Debugger {
public:
    /// Loads the project, and throws Error if it or the launch has a mistake.
    Debugger(const Registry& types, Launch launch, Client& client);
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;
    ~Debugger();

    [[nodiscard]] const Project& project() const;

    /// Runs the game to its end or until Quit. Returns whether it had no error. Throws Error if it cannot start.
    bool Run();
    /// Stops at the next statement, or between frames if no script runs.
    void Pause();
    /// Ends the run without its last callbacks, as soon as the client returns.
    void Quit();

    /// Replaces those of a file, which is named as in a Place. Each moves down to the next line that has a statement.
    std::vector<Placement> SetBreakpoints(std::string_view file, std::span<const Breakpoint> breakpoints);
    /// Replaces all. Returns for each whether its field is known.
    std::vector<bool> SetDataBreakpoints(std::span<const DataBreakpoint> breakpoints);
    /// Whether to stop at an error that no `catch` will stop. It starts on.
    void set_stops_on_errors(bool on);

    /// The game's, and then those of the first thousand tasks.
    [[nodiscard]] std::vector<Thread> Threads() const;

    // These need a stop.

    /// The innermost first.
    [[nodiscard]] std::vector<StackFrame> StackTrace(std::int64_t thread);
    /// The roots of the tree, as seen from a stack frame.
    [[nodiscard]] std::vector<Variable> Scopes(int frame);
    [[nodiscard]] std::vector<Variable> Children(int reference, std::size_t first, std::size_t count);
    /// Whether they are those that Variable::items counts.
    [[nodiscard]] bool AreItems(int reference) const;
    /// With `frame` 0, only global names can be used.
    [[nodiscard]] Variable Evaluate(std::string_view expression, int frame);
    /// A child of a variable. Throws Error if it cannot be watched, as a local cannot.
    [[nodiscard]] Field FindField(int reference, std::string_view name);
    /// The same for an expression such as `hp` or `target.stats.hp`.
    [[nodiscard]] Field FindField(std::string_view expression, int frame);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Where a breakpoint in a script would go, for a client that must say so before there is a project.
[[nodiscard]] std::vector<Placement> PlaceBreakpoints(const std::filesystem::path& file,
                                                      std::span<const Breakpoint> breakpoints);

}  // namespace tickwork::debug
