#include "script/bind/memory.h"

#include <algorithm>

#include <fmt/core.h>

#include "script/bind/handles.h"
#include "script/debug/debug_info.h"
#include "script/run/collector.h"
#include "script/state/weight.h"

namespace tickwork::script {
namespace {

constexpr std::uint64_t kTestsPerLimit = 16;
constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20U;

}  // namespace

MemoryManager::MemoryManager(Vm& vm, std::int64_t limit)
    : vm_(vm), limit_(std::min(static_cast<std::uint64_t>(limit), kMebibyte) * kMebibyte) {
    // The globals are the only objects that nothing was charged for.
    weight_ = vm.program().image.size();
    BeginFrame();
}

void MemoryManager::BeginFrame() {
    next_test_ = vm_.machine().charged() + (limit_ / kTestsPerLimit);
    SetCheckpoint();
}

void MemoryManager::Checkpoint() {
    if (const std::uint64_t charged = vm_.machine().charged(); charged >= next_test_) {
        next_test_ = charged + (limit_ / kTestsPerLimit);
        // A world that is being filled is in no state to be weighed.
        if (!detail::IsRestoring(vm_.runtime())) EnforceLimit();
    }
    CollectIfDue();
}

void MemoryManager::EndFrame() {
    if (!vm_.world().HasQuit() && EnforceLimit()) detail::ReportError(vm_.runtime(), {Complaint()});
    CollectIfDue();
    BeginFrame();  // What a host does between frames has its tests too.
}

void MemoryManager::CollectIfDue() {
    if (vm_.heap().bytes_until_collection() == 0 && pauses_ == 0 && vm_.machine().can_collect()) {
        std::vector<Offset> roots = Roots();
        roots.insert(roots.end(), pins_.begin(), pins_.end());
        for (const Referent& loaded : vm_.loaded) roots.push_back(loaded.object());
        if (const auto& debug = vm_.program().debug; debug && debug->listener) debug->listener->AddRoots(roots);
        CollectGarbage(vm_.heap(), roots);
    }
    SetCheckpoint();
}

std::uint64_t MemoryManager::weight_bound() const { return weight_ + (vm_.machine().charged() - weighed_at_); }

void MemoryManager::set_weight_bound(std::uint64_t bytes) {
    weight_ = bytes;
    weighed_at_ = vm_.machine().charged();
}

std::vector<Offset> MemoryManager::Roots() const {
    std::vector<Offset> roots = ManagedObjects(vm_);
    const std::span<const Offset> running = vm_.machine().roots();
    roots.insert(roots.end(), running.begin(), running.end());
    roots.push_back(vm_.kept);
    roots.insert(roots.end(), vm_.rows.objects().begin(), vm_.rows.objects().end());
    return roots;
}

bool MemoryManager::EnforceLimit() {
    if (weight_bound() <= limit_) return false;
    const std::uint64_t weight = Weigh(vm_.machine(), Roots());
    // What a native holds while it waits for a script was not on the scales, and may be stored later at no charge.
    if (pauses_ == 0 && vm_.machine().can_collect()) set_weight_bound(weight);
    if (weight <= limit_) return false;
    vm_.machine().Halt(Complaint());
    detail::ForceQuit(vm_.world());
    return true;
}

void MemoryManager::SetCheckpoint() {
    // A block can take several times the bytes that it was charged for.
    constexpr std::uint64_t kSlack = 4;
    constexpr std::uint64_t kLeastInterval = 64U << 10U;
    const std::uint64_t interval = std::max(vm_.heap().bytes_until_collection() / kSlack, kLeastInterval);
    vm_.machine().SetCheckpoint(std::min(next_test_, vm_.machine().charged() + interval));
}

std::string MemoryManager::Complaint() const {
    return fmt::format("scripts hold more than their memory limit of {} MiB (script_memory_limit), so the run ends",
                       limit_ / kMebibyte);
}

}  // namespace tickwork::script
