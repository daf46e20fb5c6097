// The requests, each as the protocol's specification has it.

#include <algorithm>
#include <ranges>

#include "base/files.h"
#include "base/text.h"
#include "cli/dap/adapter.h"

namespace tickwork::cli::dap {
namespace {

constexpr const char* kErrorFilter = "errors";
/// For a client that asks for all children of a long list at once.
constexpr std::size_t kMostVariables = 10'000;

Json SourceJson(const std::filesystem::path& path) {
    return {{"name", path.filename().string()}, {"path", path.string()}};
}

/// `value_key` differs between the responses that describe a variable.
Json VariableJson(const debug::Variable& variable, const char* value_key) {
    Json json{{value_key, variable.value}, {"variablesReference", variable.reference}};
    if (!variable.type.empty()) json["type"] = variable.type;
    if (variable.items > 0) json["indexedVariables"] = variable.items;
    return json;
}

}  // namespace

Adapter::Handler Adapter::HandlerOf(const std::string& command) {
    using enum debug::Motion::Kind;
    static const std::map<std::string, Handler> handlers{
        {"initialize", &Adapter::Initialize},
        {"launch", &Adapter::Launch},
        {"configurationDone", &Adapter::ConfigurationDone},
        {"terminate", &Adapter::Terminate},
        {"disconnect", &Adapter::Disconnect},
        {"setBreakpoints", &Adapter::SetBreakpoints},
        {"setExceptionBreakpoints", &Adapter::SetExceptionBreakpoints},
        {"dataBreakpointInfo", &Adapter::DataBreakpointInfo},
        {"setDataBreakpoints", &Adapter::SetDataBreakpoints},
        {"continue", &Adapter::Move<Continue>},
        {"next", &Adapter::Move<StepOver>},
        {"stepIn", &Adapter::Move<StepIn>},
        {"stepOut", &Adapter::Move<StepOut>},
        {"stepBack", &Adapter::Move<StepBack>},
        {"reverseContinue", &Adapter::Move<ReverseContinue>},
        {"pause", &Adapter::Pause},
        {"threads", &Adapter::Threads},
        {"stackTrace", &Adapter::StackTrace},
        {"scopes", &Adapter::Scopes},
        {"variables", &Adapter::Variables},
        {"evaluate", &Adapter::Evaluate},
        {"exceptionInfo", &Adapter::ExceptionInfo},
    };
    const auto found = handlers.find(command);
    if (found == handlers.end())
        Fail("there is no request '{}'{}", command.substr(0, 100), SuggestKey(command.substr(0, 100), handlers));
    return found->second;
}

debug::Debugger& Adapter::launched() {
    if (!debugger_) Fail("no game has been launched");
    return *debugger_;
}

debug::Debugger& Adapter::stopped() {
    if (!stop_) Fail("the game is not stopped");
    return *debugger_;
}

std::int64_t Adapter::ThreadIn(const Arguments& arguments) {
    const auto thread = arguments.Get<std::int64_t>("threadId");
    if (std::ranges::count(launched().Threads(), thread, &debug::Thread::id) == 0)
        Fail("there is no thread {}", thread);
    return thread;
}

// The session.

Json Adapter::Initialize(const Arguments& arguments) {
    if (is_initialized_) Fail("'initialize' may be sent only once");
    if (arguments.Get<std::string>("pathFormat", "path") != "path") Fail("'pathFormat' must be \"path\"");
    line_shift_ = arguments.Get("linesStartAt1", true) ? 0 : -1;
    column_shift_ = arguments.Get("columnsStartAt1", true) ? 0 : -1;
    is_initialized_ = true;
    later_events_.emplace_back("initialized", nullptr);
    const Json errors{{"filter", kErrorFilter},
                      {"label", "Script errors"},
                      {"description", "Stop at an error that no `catch` stops"},
                      {"default", true}};
    return {{"supportsConfigurationDoneRequest", true},
            {"supportsConditionalBreakpoints", true},
            {"supportsLogPoints", true},
            {"supportsDataBreakpoints", true},
            {"supportsStepBack", true},
            {"supportsEvaluateForHovers", true},
            {"supportsExceptionInfoRequest", true},
            {"supportsDelayedStackTraceLoading", true},
            {"supportsTerminateRequest", true},
            {"exceptionBreakpointFilters", Json::array({errors})}};
}

Json Adapter::Launch(const Arguments& arguments) {
    if (debugger_) Fail("a game has been launched already");
    const bool ignores_breakpoints = arguments.Get("noDebug", false);
    const bool has_window = arguments.Get("window", false);
    const debug::Launch launch{.project = arguments.Get<std::string>("project"),
                               .scene = arguments.Get<std::string>("scene", ""),
                               .frames = arguments.Find<std::int64_t>("frames"),
                               .load = arguments.Get<std::string>("load", ""),
                               .replay = arguments.Get<std::string>("replay", ""),
                               .test = arguments.Get<std::string>("test", ""),
                               .stop_on_entry = arguments.Get("stopOnEntry", false) && !ignores_breakpoints,
                               .stop_on_exit = arguments.Get("stopOnExit", false) && !ignores_breakpoints};
    auto debugger = std::make_unique<debug::Debugger>(types_, launch, static_cast<debug::Client&>(*this));
    if (has_window) {
        screen_ = OpenScreen(debugger->project(), console_, {.devices = launch.replay.empty() && launch.test.empty()});
    }
    debugger_ = std::move(debugger);
    folder_ = std::filesystem::absolute(launch.project).lexically_normal();
    ignores_breakpoints_ = ignores_breakpoints;
    debugger_->set_stops_on_errors(stops_on_errors_ && !ignores_breakpoints_);
    for (const Diagnostic& warning : debugger_->project().warnings())
        OnOutput(debug::Channel::Diagnostics, warning.ToString());
    PlaceEarlyBreakpoints();
    return nullptr;
}

Json Adapter::ConfigurationDone(const Arguments& /*arguments*/) {
    is_configured_ = true;
    return nullptr;
}

Json Adapter::Terminate(const Arguments& /*arguments*/) {
    if (!has_run_) later_events_.emplace_back("terminated", nullptr);
    is_quitting_ = has_run_ = true;
    if (debugger_) debugger_->Quit();
    return nullptr;
}

Json Adapter::Disconnect(const Arguments& /*arguments*/) {
    is_quitting_ = is_disconnected_ = true;
    if (debugger_) debugger_->Quit();
    return nullptr;
}

// Breakpoints.

std::vector<debug::Placement> Adapter::PlaceIn(const std::string& path,
                                               std::span<const debug::Breakpoint> breakpoints) {
    if (!debugger_) return debug::PlaceBreakpoints(path, breakpoints);
    std::string file;
    const std::filesystem::path& root = debugger_->project().folder();
    for (const char* folder : {"scripts", "tests"}) {
        for (std::string& script : ListFiles(root, folder, {".as"})) {
            if (std::error_code missing; std::filesystem::equivalent(root / script, path, missing))
                file = std::move(script);
        }
    }
    if (!ignores_breakpoints_) return debugger_->SetBreakpoints(file, breakpoints);
    std::vector<debug::Placement> placements;
    for (const debug::Breakpoint& each : breakpoints)
        placements.push_back({each.line, "this run is not being debugged"});
    return placements;
}

/// Those that came before the launch were placed by their file's text alone.
void Adapter::PlaceEarlyBreakpoints() {
    for (auto& [path, file] : breakpoints_) {
        const std::vector<debug::Placement> guessed = std::exchange(file.placed, PlaceIn(path, file.wanted));
        for (std::size_t i = 0; i < guessed.size(); ++i) {
            if (guessed[i].line == file.placed[i].line && guessed[i].problem == file.placed[i].problem) continue;
            later_events_.emplace_back(
                "breakpoint",
                Json{{"reason", "changed"}, {"breakpoint", BreakpointJson(path, file.wanted[i].id, file.placed[i])}});
        }
    }
}

Json Adapter::BreakpointJson(const std::string& path, int id, const debug::Placement& placement) const {
    Json json{{"id", id},
              {"verified", placement.problem.empty()},
              {"source", SourceJson(path)},
              {"line", placement.line + line_shift_}};
    if (!placement.problem.empty()) json["message"] = placement.problem;
    return json;
}

Json Adapter::SetBreakpoints(const Arguments& arguments) {
    const auto path = arguments.Get<Arguments>("source").Get<std::string>("path");
    FileBreakpoints file;
    const auto add = [&](int line, std::string condition, std::string message) {
        if (line < 0 || line == std::numeric_limits<int>::max()) Fail("'line' cannot be {}", line);
        file.wanted.push_back({next_breakpoint_++, line - line_shift_, std::move(condition), std::move(message)});
    };
    if (const auto listed = arguments.Find<std::vector<Arguments>>("breakpoints")) {
        for (const Arguments& each : *listed)
            add(each.Get<int>("line"), each.Get<std::string>("condition", ""), each.Get<std::string>("logMessage", ""));
    } else {
        for (const int line : arguments.Get<std::vector<int>>("lines", {})) add(line, "", "");
    }
    file.placed = PlaceIn(path, file.wanted);
    Json placed = Json::array();
    for (std::size_t i = 0; i < file.wanted.size(); ++i)
        placed.push_back(BreakpointJson(path, file.wanted[i].id, file.placed[i]));
    if (!debugger_) breakpoints_[path] = std::move(file);
    return {{"breakpoints", std::move(placed)}};
}

Json Adapter::SetExceptionBreakpoints(const Arguments& arguments) {
    const auto filters = arguments.Get<std::vector<std::string>>("filters");
    stops_on_errors_ = std::ranges::count(filters, kErrorFilter) > 0;
    if (debugger_) debugger_->set_stops_on_errors(stops_on_errors_ && !ignores_breakpoints_);
    Json placed = Json::array();
    for (const std::string& filter : filters) placed.push_back({{"verified", filter == kErrorFilter}});
    return {{"breakpoints", std::move(placed)}};
}

Json Adapter::DataBreakpointInfo(const Arguments& arguments) {
    const auto name = arguments.Get<std::string>("name");
    const int reference = arguments.Get("variablesReference", 0);
    const int frame = arguments.Get("frameId", 0);
    // An unknown id is the client's mistake, and anything else is an answer.
    debug::Debugger& debugger = stopped();
    if (reference != 0) static_cast<void>(debugger.AreItems(reference));
    if (reference == 0 && frame != 0) static_cast<void>(debugger.Scopes(frame));
    try {
        const debug::Field field =
            reference != 0 ? debugger.FindField(reference, name) : debugger.FindField(name, frame);
        return {{"dataId", field.id},
                {"description", field.description},
                {"accessTypes", {"write"}},
                {"canPersist", false}};
    } catch (const Error& error) {
        return {{"dataId", nullptr}, {"description", error.diagnostics().front().message}};
    }
}

Json Adapter::SetDataBreakpoints(const Arguments& arguments) {
    Json placed = Json::array();
    std::vector<debug::DataBreakpoint> wanted;
    for (const Arguments& each : arguments.Get<std::vector<Arguments>>("breakpoints")) {
        const auto field = each.Get<std::string>("dataId");
        const bool is_plain =
            each.Get<std::string>("accessType", "write") == "write" && each.Get<std::string>("condition", "").empty();
        wanted.push_back({next_breakpoint_++, is_plain ? field : ""});
        placed.push_back(
            {{"id", wanted.back().id},
             {"verified", false},
             {"message", is_plain ? "this run has no such field" : "only writes are watched, without a condition"}});
    }
    const std::vector<bool> known = debugger_ ? debugger_->SetDataBreakpoints(wanted) : std::vector<bool>();
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (known[i]) placed[i] = {{"id", wanted[i].id}, {"verified", true}};
    }
    return {{"breakpoints", std::move(placed)}};
}

// Going on, and stopping.

template <debug::Motion::Kind kKind>
Json Adapter::Move(const Arguments& arguments) {
    stopped();
    motion_ = {kKind, ThreadIn(arguments)};
    stop_.reset();
    return kKind == debug::Motion::Kind::Continue ? Json{{"allThreadsContinued", true}} : Json();
}

Json Adapter::Pause(const Arguments& arguments) {
    // Any task may have ended since the client heard of it, and all threads stop together.
    if (arguments.Get<std::int64_t>("threadId") < debug::kGameThread) Fail("there is no such thread");
    if (has_ended_) Fail("the game has ended");
    if (!stop_) launched().Pause();
    return nullptr;
}

// Looking around.

Json Adapter::Threads(const Arguments& /*arguments*/) {
    Json threads = Json::array();
    if (debugger_) {
        for (const auto& [id, name] : debugger_->Threads()) threads.push_back({{"id", id}, {"name", name}});
    }
    return {{"threads", std::move(threads)}};
}

Json Adapter::StackTrace(const Arguments& arguments) {
    const std::vector<debug::StackFrame> trace = stopped().StackTrace(arguments.Get<std::int64_t>("threadId"));
    const auto first = arguments.Get<std::uint32_t>("startFrame", 0);
    const auto levels = arguments.Get<std::uint32_t>("levels", 0);
    Json frames = Json::array();
    for (const auto& [id, name, place] : trace | std::views::drop(first)) {
        if (levels != 0 && frames.size() == levels) break;
        Json frame{{"id", id}, {"name", name}, {"line", 0}, {"column", 0}};
        if (!place.file.empty()) {
            frame.update({{"source", SourceJson(folder_ / place.file)},
                          {"line", place.line + line_shift_},
                          {"column", place.column + column_shift_}});
        }
        frames.push_back(std::move(frame));
    }
    return {{"stackFrames", std::move(frames)}, {"totalFrames", trace.size()}};
}

Json Adapter::Scopes(const Arguments& arguments) {
    Json scopes = Json::array();
    for (const debug::Variable& scope : stopped().Scopes(arguments.Get<int>("frameId"))) {
        Json json{{"name", scope.name}, {"variablesReference", scope.reference}, {"expensive", false}};
        if (scope.name == "Locals") json["presentationHint"] = "locals";
        if (scope.items > 0) json["indexedVariables"] = scope.items;
        scopes.push_back(std::move(json));
    }
    return {{"scopes", std::move(scopes)}};
}

Json Adapter::Variables(const Arguments& arguments) {
    const int reference = arguments.Get<int>("variablesReference");
    const auto filter = arguments.Get<std::string>("filter", "");
    const auto first = arguments.Get<std::size_t>("start", 0);
    const auto count = arguments.Get<std::size_t>("count", 0);
    if (!filter.empty() && filter != "indexed" && filter != "named") Fail("'filter' must be \"indexed\" or \"named\"");
    Json variables = Json::array();
    if (filter != (stopped().AreItems(reference) ? "named" : "indexed")) {
        for (const debug::Variable& child : stopped().Children(reference, first, count != 0 ? count : kMostVariables))
            variables.emplace_back(VariableJson(child, "value"))["name"] = child.name;
    }
    return {{"variables", std::move(variables)}};
}

Json Adapter::Evaluate(const Arguments& arguments) {
    const auto expression = arguments.Get<std::string>("expression");
    return VariableJson(stopped().Evaluate(expression, arguments.Get("frameId", 0)), "result");
}

Json Adapter::ExceptionInfo(const Arguments& arguments) {
    stopped();
    if (ThreadIn(arguments) != stop_->thread || stop_->reason != debug::Stop::Reason::Error)
        Fail("this thread has not stopped at an error");
    return {{"exceptionId", "error"}, {"description", stop_->description}, {"breakMode", "unhandled"}};
}

}  // namespace tickwork::cli::dap
