#include "tickwork/debug/debugger.h"

#include "base/fail.h"
#include "base/files.h"
#include "debug/controller.h"
#include "tickwork/base/float_mode.h"

namespace tickwork::debug {

class Debugger::Impl {
public:
    Impl(const Registry& types, Launch launch, Client& client)
        : launcher(types, std::move(launch)), controller(launcher, client) {}

    Launcher launcher;
    Controller controller;
    bool has_run = false;
};

Debugger::Debugger(const Registry& types, Launch launch, Client& client)
    : impl_(std::make_unique<Impl>(types, std::move(launch), client)) {}

Debugger::~Debugger() = default;

const Project& Debugger::project() const { return impl_->launcher.project(); }

bool Debugger::Run() {
    const StandardFloatMode float_mode;
    if (std::exchange(impl_->has_run, true)) Fail("a debugger runs its game only once");
    return impl_->controller.Run();
}

void Debugger::Pause() { impl_->controller.Pause(); }
void Debugger::Quit() { impl_->controller.Quit(); }

std::vector<Placement> Debugger::SetBreakpoints(std::string_view file, std::span<const Breakpoint> breakpoints) {
    return impl_->controller.breakpoints.Set(file, breakpoints);
}

std::vector<bool> Debugger::SetDataBreakpoints(std::span<const DataBreakpoint> breakpoints) {
    return impl_->controller.watchpoints.Set(breakpoints, impl_->controller.standpoint().world);
}

void Debugger::set_stops_on_errors(bool on) { impl_->controller.stops_on_errors = on; }

std::vector<Thread> Debugger::Threads() const { return ThreadsAt(impl_->controller.standpoint()); }

std::vector<StackFrame> Debugger::StackTrace(std::int64_t thread) {
    return impl_->controller.inspector.StackTrace(thread);
}

std::vector<Variable> Debugger::Scopes(int frame) { return impl_->controller.inspector.Scopes(frame); }

std::vector<Variable> Debugger::Children(int reference, std::size_t first, std::size_t count) {
    return impl_->controller.inspector.Children(reference, {first, first + std::min(count, ~first)});
}

bool Debugger::AreItems(int reference) const { return impl_->controller.inspector.AreItems(reference); }

Variable Debugger::Evaluate(std::string_view expression, int frame) {
    const StandardFloatMode float_mode;
    return impl_->controller.inspector.Evaluate(expression, frame);
}

Field Debugger::FindField(int reference, std::string_view name) {
    Controller& controller = impl_->controller;
    return controller.watchpoints.Register(std::string(name), controller.inspector.FindField(reference, name));
}

Field Debugger::FindField(std::string_view expression, int frame) {
    Controller& controller = impl_->controller;
    return controller.watchpoints.Register(std::string(expression), controller.inspector.FindField(expression, frame));
}

std::vector<Placement> PlaceBreakpoints(const std::filesystem::path& file, std::span<const Breakpoint> breakpoints) {
    std::vector<int> lines;
    if (std::error_code unreadable; std::filesystem::is_regular_file(file, unreadable))
        lines = script::StatementLines(ReadText(file));
    std::vector<Placement> placements;
    for (const Breakpoint& breakpoint : breakpoints) placements.push_back(PlaceAmong(lines, breakpoint));
    return placements;
}

}  // namespace tickwork::debug
