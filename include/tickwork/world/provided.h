#pragma once

#include <map>

#include "tickwork/reflect/describe.h"

namespace tickwork {

/// The objects that one world uses in place of those that were given to Registry::Provide, which all other worlds of
/// the project share. It holds only pointers, so each object must outlive the world and the worlds made from it.
class ProvidedObjects {
public:
    /// Makes `object` the world's T, where T is exactly the type that Registry::Provide was given. For an object of a
    /// derived class, write `Set<Base>(object)`. A World's constructor throws Error if no such type was provided.
    template <class T>
    ProvidedObjects& Set(T& object) {
        objects_[detail::KeyOf<T>()] = &object;
        return *this;
    }

    /// Adds the objects of `other` for the types that have none here.
    void Inherit(const ProvidedObjects& other) { objects_.insert(other.objects_.begin(), other.objects_.end()); }

    /// Returns the objects by their type. It is for the runtime's own modules.
    [[nodiscard]] const std::map<detail::TypeKey, void*>& by_type() const { return objects_; }

private:
    std::map<detail::TypeKey, void*> objects_;
};

}  // namespace tickwork
