#pragma once

// How scripts hold components and services: a script's as its own object, a C++ one through a Proxy.

#include <optional>

#include "script/shape.h"
#include "world/modules.h"

namespace tickwork::script {

/// What a script's handle to a C++ component or service points at. There is one for each, however many handles.
class Proxy {
public:
    /// With a reference for the caller.
    static Proxy* For(Vm& vm, const Component& component);
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;

    [[nodiscard]] const Component& component() const { return component_; }
    /// Whether it can be used as a `type`. A dead one can be anything, since every use of it is an error.
    [[nodiscard]] bool Is(const Type& type) const;
    void AddRef() { ++references_; }
    void Release();

private:
    Proxy(Vm& vm, const Component& component) : vm_(vm), component_(component) {}
    ~Proxy() = default;

    Vm& vm_;
    Component component_;
    int references_ = 0;
};

struct Class;

/// What the world stores for a script's component or service.
struct Cell {
    asIScriptObject* object = nullptr;
    const Class* type = nullptr;
};

bool IsA(const detail::ComponentType& type, const Type& base);

/// Whether a handle to this shape can stand for a component or service.
bool CanBeManaged(const Shape& shape);

/// The component or service that a script's object or a Proxy stands for. Nothing for a script's object once it has
/// been released, or if it never was one.
std::optional<Component> ComponentOf(const Shape& actual, void* object);

/// Points a handle of shape `handle` at a component or service. Returns false, and leaves it, if the types differ.
bool PointAt(const Shape& handle, void* address, Self self);

/// `array<T@>` of components, with a reference for the caller.
void* NewArrayOf(const Shape& array, const std::vector<Self>& components);

}  // namespace tickwork::script
