#include "python/shared_world.h"

#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "python/errors.h"

namespace tickwork::python {

SharedWorld::SharedWorld(ProjectObject its_project, Reporting its_reporting, const Factory& make)
    : project(std::move(its_project)), reporting(its_reporting) {
    WorldOptions options;
    options.print = [this](std::string_view line) {
        if (!reporting.quiet) printed_.append(line).push_back('\n');
    };
    options.report = [this](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::Warning || !reporting.raise_errors) warnings_.push_back(diagnostic);
    };
    WithoutGil([&] { world_ = make(std::move(options)); });
}

SharedWorld::~SharedWorld() {
    recorder.reset();
    if (world_) world_->Abandon();
    world_.reset();  // While what it prints to is still there.
}

void SharedWorld::StopRecording() {
    if (const std::unique_ptr<Recorder> finished = std::move(recorder)) finished->CatchUp();
}

void SharedWorld::Close() {
    if (closed()) return;
    Lease lease(*this);
    StopRecording();
    world_->End();
    std::vector<Diagnostic> errors = lease.TakeErrors();
    world_.reset();
    lease.Flush();
    if (!errors.empty()) throw CallbackError(std::move(errors));
}

Lease::Lease(SharedWorld& shared) : shared_(shared) {
    if (shared.leased_) Fail("this world is in use by another call; use each world from one thread at a time");
    if (shared.closed()) Fail("this world has been closed");
    shared.leased_ = true;
}

bool Lease::HasErrors() const {
    return shared_.reporting.raise_errors &&
           !std::ranges::equal(world().errors(), shared_.raised_counts_, {}, &ReportedError::count);
}

std::vector<Diagnostic> Lease::TakeErrors() {
    if (!HasErrors()) return {};
    const std::vector<ReportedError>& errors = world().errors();
    shared_.raised_counts_.resize(errors.size());
    std::vector<Diagnostic> raised;
    for (std::size_t i = 0; i < errors.size(); ++i) {
        const std::int64_t before = std::exchange(shared_.raised_counts_[i], errors[i].count);
        if (before == errors[i].count) continue;
        raised.push_back(errors[i].diagnostic);
        if (before > 0) raised.back().notes.emplace_back("that was the first time, and it has now happened again");
    }
    return raised;
}

void Lease::Flush() {
    if (!shared_.printed_.empty()) WriteToStdout(std::exchange(shared_.printed_, {}));
    for (const Diagnostic& warning : std::exchange(shared_.warnings_, {})) WarnOf(warning);
}

void Lease::Finish() {
    Flush();
    if (HasErrors()) throw CallbackError(TakeErrors());
}

}  // namespace tickwork::python
