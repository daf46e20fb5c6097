// How a system that has only Save and Load takes part in snapshots.

#include "world/rewind/field_codec.h"
#include "world/runtime.h"

namespace tickwork {
namespace {

struct SavedSystem final : SystemSnapshot {
    Value state;
};

}  // namespace

void System::Snapshot(std::unique_ptr<SystemSnapshot>& into) {
    Value state = Save({});
    if (state.is_null() && !into) return;
    if (!into) into = std::make_unique<SavedSystem>();
    static_cast<SavedSystem&>(*into).state = std::move(state);
}

void System::Restore(const SystemSnapshot* from, const Restoration& restoration) {
    const StateScope scope{.dropped = [](const std::string& /*path*/, const std::string& /*reason*/) {}};
    Load(from == nullptr ? Value() : restoration.Rebind(static_cast<const SavedSystem*>(from)->state), scope);
}

bool Restoration::Touched(detail::TypeKey type) const {
    const detail::ComponentType* base = runtime_->data().types.FindComponentType(type);
    return base != nullptr &&
           std::ranges::any_of(runtime_->LinksOf(*base).family, [this](detail::ClassId id) { return (*touched_)[id]; });
}

Entity Restoration::Rebind(Entity entity) const {
    return entity == Entity() ? entity : Entity({runtime_, entity.handle().slot, entity.handle().generation});
}

Value Restoration::Rebind(Value value) const {
    detail::Rebind(value, runtime_);
    return value;
}

}  // namespace tickwork
