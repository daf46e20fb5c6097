#pragma once

// What the scripts and their API declare. The checker makes these, and every later stage only reads them.

#include <any>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "script/model/scalar.h"
#include "script/syntax/source.h"
#include "tickwork/reflect/type.h"

namespace tickwork::script {

namespace syntax {
struct Expression;
}
namespace ir {
class Builder;
enum class Register : std::uint32_t;
using Registers = std::vector<Register>;
}  // namespace ir

class Machine;
struct DataType;
struct Function;
struct ResumePoint;

/// What all declarations have.
struct Symbol {
    std::string name;
    /// The namespace that it is in, such as `Foes::Melee`; "" at the top and for a member.
    std::string scope;
    Position position;
    Attributes attributes;
    bool is_injected = false;  ///< [Inject]
    bool is_test = false;      ///< [Test]

    [[nodiscard]] bool is_built_in() const { return position.is_built_in(); }
    [[nodiscard]] std::string QualifiedName() const { return scope.empty() ? name : scope + "::" + name; }
};

/// A Hidden member is storage that only the runtime knows of.
enum class Visibility : std::uint8_t { Public, Protected, Private, Hidden };

/// A field, or a global variable as a member of the object at kGlobals.
struct Member : Symbol {
    const DataType* type = nullptr;
    const DataType* owner = nullptr;  ///< The class that declares it, or that includes the mixin that does.
    std::uint32_t offset = 0;         ///< Bytes from the start of the object or the struct.
    Visibility visibility = Visibility::Public;
    bool is_const = false;
};

enum class TypeKind : std::uint8_t {
    Void,
    Error,  ///< Of what has a mistake in it. It fits anywhere, so that the mistake is reported once.
    Null,
    Any,  ///< Of a `?` parameter. It travels as a Variant that names the argument's own type and shares its object.

    // Values, which are copied.
    Bool,
    Integer,
    Float,
    Enum,
    String,
    Struct,   ///< vec3, quat, Entity, Timer and the structs of C++. Its scalars are those of its members, in order.
    Variant,  ///< `dictionaryValue`
    Handle,   ///< Has the scalars of its `element`, which are all zero for null.

    // What handles point at. The first five are a Ref to an object.
    Class,  ///< Also a C++ struct with an array in it, and what an anonymous function captures.
    Interface,
    Array,
    Dictionary,
    Funcdef,
    Proxy,      ///< A C++ component or service: its entity as an I64, and its key.
    Singleton,  ///< `world` and its kin: an I32 that is 1.
};

/// Functions that the library and the runtime call on a script's behalf; null where the type has none.
struct SpecialFunctions {
    /// `T()`, for a Class or a Struct. A Struct without one starts as zeros.
    const Function* make = nullptr;
    // For a Class. Each takes the other object, and then the receiver.
    const Function* copy = nullptr;     ///< A new object like the other. It has no receiver.
    const Function* assign = nullptr;   ///< `opAssign`, or else member by member. It has no result.
    const Function* equals = nullptr;   ///< `opEquals`, also for an Interface.
    const Function* compare = nullptr;  ///< `opCmp`, also for an Interface.
    const Function* destructor =
        nullptr;  ///< The class's own, which does not call its base's. It takes only the receiver.
};

/// There is one for each type, so they are compared by address.
struct DataType : Symbol {
    std::uint32_t id = 0;  ///< Its index in the program. Void has 0.
    TypeKind kind = TypeKind::Void;
    /// What it is in C++, if anything: for a Proxy a ComponentType, and for a system's Singleton a SystemType.
    const Type* described = nullptr;

    // A value of it, in a variable, a field or an item.
    std::vector<Part> parts;
    std::uint32_t size = 0;  ///< Bytes, a multiple of the alignment.
    std::uint32_t alignment = 1;
    bool is_signed = false;
    bool is_tuple = false;  ///< A Struct such as vec2, quat or mat4, whose members are written as a list.

    // The object that a Ref leads to.
    std::uint32_t object_size = 0;           ///< Bytes, with the header.
    std::vector<std::uint32_t> object_refs;  ///< The offsets of all Refs in it.

    const DataType* element = nullptr;  ///< Of a Handle or an Array.
    bool points_to_const = false;       ///< `const T@`
    const DataType* handle = nullptr;   ///< `T@`, for whatever handles can point at.
    const DataType* const_handle = nullptr;

    std::vector<Member> members;  ///< Of a Class or Struct, with the base's first.
    std::vector<Enumerator> enumerators;
    const Function* signature = nullptr;    ///< Of a Funcdef.
    const DataType* declared_in = nullptr;  ///< The class that a Funcdef is a part of, if any.

    const DataType* base = nullptr;          ///< Of a Class or a Proxy.
    std::vector<const DataType*> ancestors;  ///< All bases and interfaces, direct or not, nearest first.
    std::vector<const Function*> methods;    ///< Its own and its mixins', in the order of declaration.
    std::vector<const Function*> constructors;
    std::vector<const Function*> statics;  ///< Built-in functions that are called as `T::Name`.
    SpecialFunctions special;

    /// A Struct that is put back into the property on which one of its methods is called. A generator of random numbers
    /// that is not would give the same number for ever.
    bool is_put_back = false;
    bool is_abstract = false;
    bool is_final = false;
    bool is_managed = false;  ///< A Class that is Component, Service or EntityService, or derives from one.
    /// A Class that is Data or derives from it. Only the runtime makes its objects, and all handles to them are const.
    bool is_data = false;
    /// For the Class that holds what an anonymous function captures: that function.
    const Function* closure_of = nullptr;
    /// For the Class of a waiting function's frames: where it waits.
    const ResumePoint* frame_at = nullptr;

    [[nodiscard]] bool is_number() const { return kind == TypeKind::Integer || kind == TypeKind::Float; }
    [[nodiscard]] bool is_primitive() const { return kind >= TypeKind::Bool && kind <= TypeKind::Enum; }
    /// Whether handles can point at it.
    [[nodiscard]] bool is_reference() const { return kind >= TypeKind::Class; }
    /// Whether a value of it is a Ref to an object.
    [[nodiscard]] bool is_object() const { return kind >= TypeKind::Class && kind <= TypeKind::Funcdef; }
    /// Whether a Variant needs a buffer to hold one.
    [[nodiscard]] bool is_boxed() const;
    /// What a handle points at, or else the type itself.
    [[nodiscard]] const DataType& target() const { return kind == TypeKind::Handle ? *element : *this; }
    /// Whether it is `other` or has that among its ancestors.
    [[nodiscard]] bool IsA(const DataType& other) const;

    [[nodiscard]] const Member* FindMember(std::string_view member_name) const;
    /// The methods of that name that an object of it has, without those that are overridden.
    [[nodiscard]] std::vector<const Function*> FindMethods(std::string_view method_name) const;
    /// What runs when `method`, which is its own or an ancestor's, is called on an object of exactly this type.
    [[nodiscard]] const Function* Implementation(const Function& method) const;

    /// As a script writes it: `array<Foes::Guard@>`. `game_prefix` goes before each name that is not built in.
    [[nodiscard]] std::string Spelling(std::string_view game_prefix = "") const;
};

enum class Passing : std::uint8_t { Value, In, Out, InOut };

struct Param {
    std::string name;
    const DataType* type = nullptr;
    Passing passing = Passing::Value;
    bool is_const = false;
    const syntax::Expression* default_value = nullptr;
    std::string_view default_text;
};

/// A function in C++. `slots` holds the arguments and gets the results: see Function. What it throws is a script error.
using NativeFunction = void (*)(Machine& machine, const Function& function, Slot* slots);
/// A function that is written out in place of its calls. It turns the arguments, which it must not change, into
/// results.
using Intrinsic = std::function<ir::Registers(ir::Builder& builder, std::span<const ir::Register> arguments)>;

enum class FunctionKind : std::uint8_t {
    Global,     ///< Also a built-in type's constructor, which returns the value, and a static.
    Method,     ///< Also a script class's constructor and destructor, and an anonymous function that captures.
    Signature,  ///< Of a funcdef, or an interface's method. It has no code.
};

/// Every function takes and gives a row of scalars, whatever implements it.
///
/// The arguments are those of the parameters in order, and then the receiver's. An `&out` parameter has none, except
/// that
/// `? &out` has an I32, the id of the type that is wanted. An object that is not passed as a handle is never null.
///
/// The results are those of the returned value, then those of each `&out` parameter, and then the receiver's if that is
/// a value and the method is not const. A returned reference is a Ref and an I32 of bytes into that block, unless it is
/// const or to an object, which need only their own scalars.
///
/// A resumable function has one Ref more before its arguments, and one after its results: see resume_point.h.
struct Function : Symbol {
    std::uint32_t id = 0;  ///< Its index in the program. None has 0.
    FunctionKind kind = FunctionKind::Global;
    const DataType* owner = nullptr;  ///< Of a method, a constructor or a static.
    std::vector<Param> parameters;
    const DataType* result = nullptr;
    bool result_is_const = false;
    bool returns_reference = false;

    Visibility visibility = Visibility::Public;
    bool is_const = false;
    bool is_property = false;
    bool is_final = false;
    bool is_explicit = false;
    bool is_constructor = false;
    bool is_generated = false;  ///< By the compiler, so a call stack leaves it out.

    // What is built in has one of these two.
    NativeFunction native = nullptr;
    Intrinsic intrinsic;
    std::any data;  ///< For `native`.
    /// It never runs a script, and changes no block that exists, so what was loaded before a call still holds after it.
    bool is_leaf = false;
    /// It asks for Machine::caller.
    bool reads_caller = false;
    /// A built-in method that does not keep its class's methods from seeing a global name of the game.
    bool yields_to_game = false;

    /// If it can wait, the twin that tasks call in its place.
    const Function* resumable = nullptr;
    bool is_resumable = false;  ///< It is such a twin.

    /// For an RPC: a native with the same arguments that runs first, and returns true if the body is not to run.
    const Function* forwarder = nullptr;
    /// Its value in the image, if it has no receiver and the scripts take a handle to it.
    Offset constant = 0;

    // For an anonymous function, whose name is made of `enclosing`'s and of a hash of its own text.
    const Function* enclosing = nullptr;  ///< Null in the initialiser of a global.
    int ordinal = -1;                     ///< Among those directly in `enclosing`, in the order of checking.

    [[nodiscard]] bool is_anonymous() const { return ordinal >= 0; }
    [[nodiscard]] bool has_receiver() const { return owner != nullptr && kind != FunctionKind::Global; }
    [[nodiscard]] bool returns_receiver() const { return has_receiver() && !owner->is_reference() && !is_const; }
    [[nodiscard]] bool returns_place() const {
        return returns_reference && !result_is_const && !result->is_reference();
    }
    [[nodiscard]] std::vector<Scalar> ArgumentScalars() const;
    [[nodiscard]] std::vector<Scalar> ResultScalars() const;
    [[nodiscard]] bool HasParametersOf(const Function& other) const;
    /// The same, and the result too.
    [[nodiscard]] bool HasSignatureOf(const Function& other) const;
    /// Whether no call could tell the two apart. Only conversions differ by their results.
    [[nodiscard]] bool Overrides(const Function& other) const;

    struct Style {
        bool with_owner = true;
        bool with_names = false;  ///< Of the parameters, and their defaults.
        std::string_view game_prefix;
    };
    /// `void Main::OnUpdate(float)`
    [[nodiscard]] std::string Declaration(Style style) const;
};

}  // namespace tickwork::script
