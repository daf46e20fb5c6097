#include "physics/access.h"

#include <algorithm>

#include "base/fail.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/runtime.h"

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
        return sibling == Component() ? nullptr : Peek(SelfOf(sibling), type);
    }

    Self self_;
};

}  // namespace

void* Peek(Self self, detail::TypeKey type) {
    detail::Runtime& runtime = self.runtime();
    const detail::ComponentType& own = runtime.pools.TypeOf(self.address());
    char* object = static_cast<char*>(runtime.pools.EditObject(self.address()));
    return own.ancestors.empty() ? object : object + OffsetOfBase(own, *runtime.data().types.FindComponentType(type));
}

Self SelfOf(const Component& component) { return detail::Require(component); }

std::uint32_t OrderOf(Entity entity) { return detail::Located(entity.handle()).row; }

bool IsReadable(Entity entity) {
    return entity.handle().runtime != nullptr && entity.handle().runtime->Holds(entity.handle());
}

std::vector<Entity> PendingDestruction(const World& world) {
    detail::Runtime& runtime = world.runtime();
    std::vector<Entity> entities;
    for (const detail::DestroyRequest& request : runtime.destroy_queue) {
        const detail::Row root = runtime.entities.slots[request.target.slot].row;
        for (detail::Row row = root; row != detail::kNoRow; row = runtime.entities.NextDown(row, root)) {
            entities.push_back(runtime.EntityAt(row));
            if (!request.whole_entity) break;
        }
    }
    return entities;
}

bool IsHeard(const World& world, Callback callback) {
    return std::ranges::any_of(world.project().data().types.component_types(), [&](const auto& type) {
        return type->thunks[static_cast<std::size_t>(callback)] != nullptr;
    });
}

void Vet(const Component& component) {
    const Self self = SelfOf(component);
    const detail::ComponentType& type = detail::TypeOf(self);
    const auto* object = static_cast<const char*>(self.runtime().pools.ObjectOf(self.address()));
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
