#include "view/visibility.h"

#include <algorithm>

#include "world/schedule/dispatch.h"
#include "world/system_tools.h"

namespace tickwork::view {
namespace {

constexpr std::uint64_t kRunning = detail::Header::kActive | detail::Header::kStarted;

}  // namespace

Visibility::Visibility(World& world) : world_(world) {
    for (const auto& type : world.runtime().data().types.component_types()) {
        if (type->role == detail::Role::Component && type->thunks[detail::Index(Callback::Visible)] != nullptr)
            listening_types_.push_back(type->id);
    }
}

void Visibility::Run(Stage stage) {
    if (stage != Stage::Visibility || listening_types_.empty()) return;
    frustums_.clear();
    ForEachActive<Camera>(world_, [&](Self /*self*/, Camera& camera) { frustums_.emplace_back(camera.viewpoint()); });
    if (frustums_.empty()) return;

    // What is seen is settled before the first callback can move anything.
    FindListeners();
    std::erase_if(rows_, [&](detail::Row row) { return !IsSeen(row); });
    for (const detail::Row row : rows_) detail::Tell(world_.runtime(), row, Callback::Visible, nullptr, kRunning);
}

void Visibility::FindListeners() {
    const detail::Pools& pools = world_.runtime().pools;
    rows_.clear();
    for (const detail::ClassId type : listening_types_) {
        const detail::Pool& pool = pools.by_type[type];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            if (const detail::Header& header = pools[pool.At(i)]; header.Is(kRunning)) rows_.push_back(header.row);
        }
    }
    std::ranges::sort(rows_);
    rows_.erase(std::ranges::unique(rows_).begin(), rows_.end());
}

bool Visibility::IsSeen(detail::Row row) const {
    try {
        const Entity entity = world_.runtime().EntityAt(row);
        return std::ranges::any_of(frustums_, [&](const Frustum& frustum) { return frustum.Meets(entity); });
    } catch (const Error&) {
        detail::ReportException(world_.runtime());
        return false;
    }
}

}  // namespace tickwork::view
