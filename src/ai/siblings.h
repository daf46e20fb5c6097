#pragma once

#include "world/modules.h"

namespace tickwork::ai {

/// Finds the T beside a component in one pass and without a handle, for work that every agent does in every tick.
template <class T>
class Siblings {
public:
    explicit Siblings(const World& world) : type_(detail::TypeFor(world, detail::KeyOf<T>())) {}

    /// The first on the same entity that is enabled and passes `test(const T&)`, or null.
    template <class Test>
    T* Of(Self self, Test test) const {
        std::size_t position = 0;
        while (auto* object = static_cast<T*>(detail::NextSibling(self, type_, position))) {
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
