#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <angelscript.h>

#include "tickwork/reflect/type.h"

namespace tickwork::script {

using namespace AngelScript;  // Its names all start with `as`.

class Vm;
struct ClassDeclaration;
struct Shape;

enum class Form : std::uint8_t {
    Native,  ///< Laid out as the C++ type `described`: numbers, strings, vectors, entities, structs.
    Enum,
    Array,
    Dictionary,
    Variant,  ///< A dictionary's value.
    Object,   ///< Of a script class or interface.
    Proxy,    ///< Stands for a C++ component or service.
    Function,
    Handle,  ///< A counted pointer to an `element`, or null.
    Other,   ///< Holds nothing to read or save. If it has handles, as `world` does, they point at the Vm.
};

/// A field of a script class.
struct Member {
    std::string name;
    const Shape* shape = nullptr;
    std::size_t offset = 0;
    bool indirect = false;  ///< Whether the object holds a pointer to it, without it being a handle.
    bool is_public = true;
    bool injected = false;
    std::span<const std::string> renamed_from;

    /// Null for a part that a failed constructor never made.
    [[nodiscard]] void* In(void* object) const {
        void* address = static_cast<char*>(object) + offset;
        return indirect ? *static_cast<void**>(address) : address;
    }
};

/// Room for one value of any shape: a number or handle in place, anything else by an owning pointer.
union Slot {
    std::uint64_t bits = 0;
    void* pointer;
};

/// One of a Vm's types, with all that is slow to ask the engine. An "address" of a value is what AngelScript passes
/// by reference: for a handle it points at the pointer, and otherwise at the value itself.
struct Shape {
    Vm* vm = nullptr;
    int id = 0;
    Form form = Form::Other;
    std::size_t size = 0;   ///< Of a value that is not counted.
    bool in_place = false;  ///< Whether a Slot holds it directly.
    bool counted = false;   ///< Whether handles can point at it.
    bool nests = false;     ///< Whether an object can hold another of its class without a handle, to any depth.
    asITypeInfo* info = nullptr;
    const Type* described = nullptr;
    const Shape* element = nullptr;  ///< Of an array or handle.
    const ClassDeclaration* declaration = nullptr;
    std::vector<Member> members;  ///< Without the runtime's own.

    /// As a script would write it from outside the game's namespace.
    [[nodiscard]] std::string Name() const;
    /// The shape of the very object that a pointer to this shape points at.
    [[nodiscard]] const Shape& Actual(void* object) const;
    /// Whether a handle to this shape may point at `object`, whose shape is `actual`.
    [[nodiscard]] bool Accepts(const Shape& actual, void* object) const;
    /// Whether it is a script class that derives from Component or a kind of Service.
    [[nodiscard]] bool IsManaged() const;
    [[nodiscard]] bool IsNumber() const { return id > asTYPEID_BOOL && id <= asTYPEID_DOUBLE; }

    [[nodiscard]] void* In(const Slot& slot) const { return in_place ? const_cast<Slot*>(&slot) : slot.pointer; }
    // These may run a script's constructors and operators, and throw Error if one fails.
    [[nodiscard]] Slot New() const;
    [[nodiscard]] Slot Copy(const void* address) const;
    void Assign(void* to, const void* from) const;
    /// As New, but with a script object's fields all zero or empty, and no script run.
    [[nodiscard]] Slot NewBlank() const;
    void Release(Slot slot) const;
    /// Makes `pointer` point at `object` of this shape, or at nothing, and keeps the counts.
    void Point(void*& pointer, void* object) const;
    /// Tells the garbage collector what the slot holds.
    void Enumerate(Slot slot) const;
};

}  // namespace tickwork::script
