#include "physics/access.h"

#include <algorithm>

#include "base/fail.h"
#include "world/modules.h"

namespace tickwork::physics {
namespace {

class LiveChecker final : public Checker {
public:
    explicit LiveChecker(Self self) : self_(self) {}

    void Reject(std::string_view field, std::string message) override {
        if (field.empty()) throw Error(message);
        Fail("field '{}': {}", field, message);
    }
    [[nodiscard]] const Project& project() const override { return self_.world().project(); }

private:
    const void* FindSibling(detail::TypeKey type) override {
        const Component sibling = detail::First(self_.entity(), type, {});
        return sibling == Component() ? nullptr : detail::ReadAs(SelfOf(sibling), type);
    }

    Self self_;
};

}  // namespace

Entity EntityIn(const World& world, StoredEntity stored) {
    return stored.generation == 0 ? Entity() : Entity({&world.runtime(), stored.slot, stored.generation});
}

Self SelfOf(const Component& component) { return detail::Require(component); }

std::uint32_t OrderOf(Entity entity) { return detail::RowOf(entity); }

bool IsHeard(const World& world, Callback callback) {
    return std::ranges::any_of(world.project().data().types.component_types(), [&](const auto& type) {
        return type->thunks[static_cast<std::size_t>(callback)] != nullptr;
    });
}

void Vet(const Component& component) {
    const Self self = SelfOf(component);
    const detail::ComponentType& type = detail::TypeOf(self);
    const auto* object = static_cast<const char*>(detail::ReadObject(self));
    for (const Field& field : type.fields) {
        if (field.access == Access::Public) Convert(field, Read(*field.type, object + field.offset));
    }
    LiveChecker checker(self);
    if (type.check) type.check(object, checker);
}

void Report(const Component& component, std::string message) {
    detail::ReportError(SelfOf(component), {std::move(message)});
}

}  // namespace tickwork::physics
