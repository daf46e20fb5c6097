#include "cli/dap/adapter.h"

#include <array>

#include "cli/command.h"

namespace tickwork::cli::dap {

void Adapter::Serve() {
    while (!is_disconnected_) {
        if (debugger_ && is_configured_ && !std::exchange(has_run_, true)) {
            RunGame();
        } else {
            HandleMessage(true);
        }
    }
}

bool Adapter::HandleMessage(bool waits) {
    Json response{{"type", "response"}, {"request_seq", 0}, {"command", ""}, {"success", true}};
    try {
        const std::optional<std::string> content = connection_.Read(waits);
        if (connection_.is_closed()) Disconnect(Arguments(nullptr));
        if (!content) return false;
        const Json message = Json::parse(*content);
        if (!message.is_object()) Fail("a message must be a JSON object");
        const Arguments request(&message);
        response["request_seq"] = request.Get<std::int64_t>("seq");
        const auto command = request.Get<std::string>("command");
        response["command"] = command;
        if (request.Get<std::string>("type") != "request") Fail("'type' must be \"request\"");
        if (Json body = Dispatch(command, request.Get("arguments", Arguments(nullptr))); !body.is_null())
            response["body"] = std::move(body);
    } catch (const std::exception& failure) {
        const auto* error = dynamic_cast<const Error*>(&failure);
        const bool is_plain =
            error != nullptr && error->diagnostics().size() == 1 && error->diagnostics()[0].place.file.empty();
        const std::string text = is_plain ? error->diagnostics()[0].message : failure.what();
        response["success"] = false;
        response["message"] = text;
        response["body"]["error"] = {{"id", 1}, {"format", text}, {"showUser", response["command"] == "launch"}};
    }
    Send(std::move(response));
    for (auto& [event, body] : std::exchange(later_events_, {})) SendEvent(event, std::move(body));
    return true;
}

Json Adapter::Dispatch(const std::string& command, const Arguments& arguments) {
    const Handler handler = HandlerOf(command);
    if (!is_initialized_ && command != "initialize" && command != "disconnect")
        Fail("'initialize' must come before '{}'", command);
    return (this->*handler)(arguments);
}

void Adapter::Send(Json message) {
    message["seq"] = next_seq_++;
    // A script's string can hold any bytes.
    connection_.Write(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Adapter::SendEvent(const char* event, Json body) {
    Json message{{"type", "event"}, {"event", event}};
    if (!body.is_null()) message["body"] = std::move(body);
    Send(std::move(message));
}

void Adapter::RunGame() {
    Status status = Status::Refused;
    try {
        status = debugger_->Run() ? Status::Fine : Status::GameFailed;
    } catch (const std::exception& error) {
        OnOutput(debug::Channel::Diagnostics, error.what());
    }
    screen_.reset();
    has_ended_ = true;
    if (is_disconnected_) return;
    SendEvent("exited", {{"exitCode", static_cast<int>(status)}});
    SendEvent("terminated");
}

debug::Motion Adapter::OnStop(const debug::Stop& stop) {
    constexpr std::array kReasons{"entry", "step", "breakpoint", "data breakpoint", "exception", "pause"};
    Json body{{"reason", kReasons.at(static_cast<std::size_t>(stop.reason))},
              {"threadId", stop.thread},
              {"allThreadsStopped", true}};
    if (!stop.description.empty()) body["description"] = body["text"] = stop.description;
    if (!stop.breakpoints.empty()) body["hitBreakpointIds"] = stop.breakpoints;
    SendEvent("stopped", std::move(body));
    for (stop_ = stop; stop_ && !is_quitting_;) HandleMessage(true);
    stop_.reset();
    return motion_;
}

void Adapter::Poll() {
    while (!is_quitting_ && HandleMessage(false)) continue;
}

void Adapter::OnOutput(debug::Channel channel, std::string_view text) {
    constexpr std::array kCategories{"stdout", "stderr", "console"};
    SendEvent("output",
              {{"category", kCategories.at(static_cast<std::size_t>(channel))}, {"output", std::string(text) + '\n'}});
}

void Adapter::BeforeFrame(World& world) {
    time_before_frame_ = world.unscaled_time();
    if (screen_ && !screen_->TakeInput(world)) debugger_->Quit();
}

void Adapter::AfterFrame(const World& world) {
    if (!screen_) return;
    // A load can set the clock to anything.
    const double longest = world.project().settings().max_frame_time;
    pace_.Advance(FromSeconds(std::clamp(world.unscaled_time() - time_before_frame_, 0.0, longest)));
    pace_.WriteOffLongLag();
    pace_.LeavesTimeToDraw() ? screen_->Show(world) : screen_->Skip(world);
    pace_.Wait();
}

}  // namespace tickwork::cli::dap
