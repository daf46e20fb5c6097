#include "editor/call_log.h"

#include "base/scoped.h"

namespace tickwork::editor {

CallLog::CallLog(World& world) : world_(world), host_(world.options().profiler) { world.set_profiler(this); }

CallLog::~CallLog() { world_.set_profiler(host_); }

void CallLog::Record(std::int64_t frame, const std::function<void()>& run) {
    const detail::Scoped recording(recording_, &calls_[frame]);
    recording_->clear();
    run();
}

void CallLog::Trim(std::int64_t first, std::int64_t end) {
    calls_.erase(calls_.begin(), calls_.lower_bound(first));
    calls_.erase(calls_.lower_bound(end), calls_.end());
}

std::span<const TimelineCall> CallLog::CallsOf(std::int64_t frame) const {
    const auto found = calls_.find(frame);
    return found == calls_.end() ? std::span<const TimelineCall>() : found->second;
}

void CallLog::Begin(const Span& span) {
    if (host_ != nullptr) host_->Begin(span);
    if (recording_ == nullptr) return;
    const std::size_t index = recording_->size();
    if (index < Timeline::kMostCalls) {
        const Entity entity = span.component == Component() ? Entity() : span.component.entity();
        recording_->push_back({Kept(span.name), span.type != nullptr ? Kept(span.type->name) : "",
                               entity == Entity() ? 0 : entity.id(), static_cast<int>(open_.size())});
    }
    open_.push_back({index, Clock::now()});
}

void CallLog::End() {
    if (host_ != nullptr) host_->End();
    if (recording_ == nullptr) return;
    const auto [index, start] = open_.back();
    if (index < Timeline::kMostCalls)
        (*recording_)[index].seconds = std::chrono::duration<float>(Clock::now() - start).count();
    open_.pop_back();
}

std::string_view CallLog::Kept(std::string_view text) {
    const auto found = texts_.find(text);
    return found != texts_.end() ? *found : *texts_.emplace(text).first;
}

}  // namespace tickwork::editor
