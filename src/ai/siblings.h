#pragma once

#include "world/backend.h"
#include "world/components/objects.h"
#include "world/project/lookup.h"

namespace tickwork::ai {

/// Finds the T beside a component in one pass and without a handle, for work that every agent does in every tick.
template <class T>
class Siblings {
public:
    explicit Siblings(const World& world) : type_(detail::TypeFor(world.runtime(), detail::KeyOf<T>())) {}

    /// The first on the same entity that is enabled and passes `test(const T&)`, or null.
    template <class Test>
    T* Of(Self self, Test test) const {
        using detail::Header;
        detail::Runtime& runtime = self.runtime();
        for (const detail::Address address : runtime.entities.ComponentsOf(runtime.pools[self.address()].row)) {
            const detail::ComponentType& own = runtime.pools.TypeOf(address);
            if (&own != &type_ && (own.ancestors.empty() || !IsA(own, type_))) continue;
            if (!runtime.pools[address].Is(Header::kAlive | Header::kBuilt | Header::kEnabled)) continue;
            auto* object = static_cast<T*>(ObjectAs(Self(&runtime, address), type_));
            if (test(*object)) return object;
        }
        return nullptr;
    }

    T* Of(Self self) const {
        return Of(self, [](const T& /*any*/) { return true; });
    }

private:
    const detail::ComponentType& type_;
};

}  // namespace tickwork::ai
