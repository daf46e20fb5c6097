#include "debug/call_stack.h"

#include <algorithm>
#include <cassert>
#include <ranges>

namespace tickwork::debug {

std::size_t CallStack::DepthIn(std::uint64_t task) const {
    const auto inward = calls() | std::views::reverse;
    return static_cast<std::size_t>(
        std::ranges::find_if(inward, [task](const Call& call) { return call.task != task; }) - inward.begin());
}

void CallStack::Unwind(const script::Slot* frame) {
    while (size_ > 0 && calls_[size_ - 1].frame >= frame) --size_;
}

void CallStack::Enter(const script::Probe& probe, const script::Slot* frame, std::span<const script::Slot> values,
                      std::uint64_t task, std::size_t level, const Progress& progress) {
    assert(top() == nullptr || top()->frame < frame);
    const bool is_outermost = top() == nullptr || top()->level != level;
    const Moment line = is_outermost ? progress.last_outermost_line : top()->line;
    if (size_ == calls_.size()) calls_.emplace_back();
    Call& call = calls_[size_++];
    call = {frame, &probe, std::move(call.values), task, level, is_outermost, progress.now, 0, line, line};
    call.values.assign(values.begin(), values.end());
}

void CallStack::Resume(const Progress& progress) {
    assert(size_ > 0);
    Call& call = calls_[size_ - 1];
    call.statement = progress.now;
    call.line = call.previous_line = 0;
}

bool CallStack::Advance(const script::Probe& probe, std::span<const script::Slot> values, Progress& progress) {
    assert(size_ > 0);
    Call& call = calls_[size_ - 1];
    const bool starts_line =
        call.statement == 0 || probe.starts_turn || probe.position.line != call.probe->position.line;
    call.probe = &probe;
    call.values.assign(values.begin(), values.end());
    call.statement = progress.now;
    if (starts_line) call.previous_line = std::exchange(call.line, progress.now);
    if (starts_line && call.is_outermost) progress.last_outermost_line = progress.now;
    return starts_line;
}

void CallStack::AddRoots(std::vector<script::Offset>& roots) const {
    for (const Call& call : calls()) {
        auto value = call.values.begin();
        for (const script::Param& variable : call.probe->variables) {
            for (const script::Part& part : variable.type->parts) {
                const script::Slot scalar = *value++;
                if (part.storage == script::Storage::Ref) roots.push_back(script::FromSlot<script::Offset>(scalar));
            }
        }
    }
}

}  // namespace tickwork::debug
