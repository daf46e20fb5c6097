#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/dap/arguments.h"
#include "cli/dap/connection.h"
#include "cli/pace.h"
#include "cli/screen.h"
#include "tickwork/debug/debugger.h"

namespace tickwork::cli::dap {

/// One session of the Debug Adapter Protocol, in front of a debug::Debugger. All of it is on one thread: while the game
/// runs or is stopped, requests are handled from inside the debugger's calls to its client.
class Adapter final : private debug::Client {
public:
    explicit Adapter(const Registry& types) : types_(types) {}
    Adapter(const Adapter&) = delete;
    Adapter& operator=(const Adapter&) = delete;
    ~Adapter() = default;

    /// Until the client disconnects or goes.
    void Serve();

private:
    /// Returns the body of the response, or null for none. An Error makes the response a failure.
    using Handler = Json (Adapter::*)(const Arguments& arguments);

    /// The breakpoints of one file, and what the client was last told of each.
    struct FileBreakpoints {
        std::vector<debug::Breakpoint> wanted;
        std::vector<debug::Placement> placed;
    };

    // adapter.cpp: messages, and the game's side.
    /// Returns whether there was one.
    bool HandleMessage(bool waits);
    Json Dispatch(const std::string& command, const Arguments& arguments);
    void Send(Json message);
    void SendEvent(const char* event, Json body = nullptr);
    void RunGame();
    debug::Motion OnStop(const debug::Stop& stop) override;
    void Poll() override;
    void OnOutput(debug::Channel channel, std::string_view text) override;
    void BeforeFrame(World& world) override;
    void AfterFrame(const World& world) override;

    // requests.cpp
    static Handler HandlerOf(const std::string& command);
    Json Initialize(const Arguments& arguments);
    Json Launch(const Arguments& arguments);
    Json ConfigurationDone(const Arguments& arguments);
    Json Terminate(const Arguments& arguments);
    Json Disconnect(const Arguments& arguments);
    Json SetBreakpoints(const Arguments& arguments);
    Json SetExceptionBreakpoints(const Arguments& arguments);
    Json DataBreakpointInfo(const Arguments& arguments);
    Json SetDataBreakpoints(const Arguments& arguments);
    template <debug::Motion::Kind kKind>
    Json Move(const Arguments& arguments);
    Json Pause(const Arguments& arguments);
    Json Threads(const Arguments& arguments);
    Json StackTrace(const Arguments& arguments);
    Json Scopes(const Arguments& arguments);
    Json Variables(const Arguments& arguments);
    Json Evaluate(const Arguments& arguments);
    Json ExceptionInfo(const Arguments& arguments);

    /// These two throw Error at any other time.
    debug::Debugger& launched();
    debug::Debugger& stopped();
    std::int64_t ThreadIn(const Arguments& arguments);
    std::vector<debug::Placement> PlaceIn(const std::string& path, std::span<const debug::Breakpoint> breakpoints);
    void PlaceEarlyBreakpoints();
    [[nodiscard]] Json BreakpointJson(const std::string& path, int id, const debug::Placement& placement) const;

    const Registry& types_;
    Connection connection_;
    std::int64_t next_seq_ = 1;
    /// Events that must follow the response to the request under way.
    std::vector<std::pair<const char*, Json>> later_events_;

    bool is_initialized_ = false;
    bool is_configured_ = false;
    bool has_run_ = false;
    bool has_ended_ = false;
    bool is_quitting_ = false;
    bool is_disconnected_ = false;
    /// What to add to a line or a column for the client: -1 if it counts from 0.
    int line_shift_ = 0;
    int column_shift_ = 0;

    std::map<std::string, FileBreakpoints> breakpoints_;  ///< Those that came before the launch, by the client's path.
    int next_breakpoint_ = 1;
    bool stops_on_errors_ = true;
    bool ignores_breakpoints_ = false;

    Console console_;
    std::unique_ptr<Screen> screen_;
    Pace pace_;
    double time_before_frame_ = 0;  ///< Seconds of game time.
    std::unique_ptr<debug::Debugger> debugger_;
    std::filesystem::path folder_;  ///< The project's, as the client spells it.
    std::optional<debug::Stop> stop_;
    debug::Motion motion_;  ///< What ended the last stop.
};

}  // namespace tickwork::cli::dap
