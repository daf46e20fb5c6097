#pragma once

// Descriptions of types, and what can be done with an object that one describes. describe.h makes descriptions.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/reflect/value.h"

namespace tickwork {

/// What sort of thing a type is, which decides the form of its Value.
enum class Kind : std::uint8_t {
    Bool,
    Int,    ///< Signed, of `size` bytes.
    UInt,   ///< Unsigned, of `size` bytes.
    Float,  ///< Of `size` bytes.
    String,
    Vec3,
    Quat,
    Time,  ///< A Duration: a double of seconds, or `{units: N}` if that would not be exact. `element` is int64.
    Entity,
    Timer,
    Enum,       ///< An enumerator's name, or a number that has none. `element` is the underlying type.
    Struct,     ///< A map by the names of `fields`.
    Array,      ///< A list of `element`.
    Optional,   ///< Null, or an `element`.
    Map,        ///< A map of `element`, with each `key` as text.
    Adapted,    ///< The `element` that stands for it.
    Reference,  ///< A handle to a component of type `element`.
    Any,        ///< A Value. With an `element` it must be a map, as for a script's dictionary.
    Opaque,     ///< Script state that is saved but cannot be written in a file, such as a delegate.
};

/// The numbers that a field accepts, both ends included.
struct Range {
    double low = 0;
    double high = 0;
};

/// Where a method runs when it is called in a multiplayer game.
enum class Rpc : std::uint8_t { None, Server, Client };

/// What `[Category("Doors"), Range(0, 10)]` says in a script, for types, fields and methods alike. TypeBuilder has a
/// call for each.
struct Attributes {
    std::string description;
    std::string category;
    std::optional<Range> range;  ///< Applies to each part of a vector and each item of a container.
    std::vector<std::string> renamed_from;
    int version = 0;
    bool replicated = false;
    bool local = false;
    bool runs_while_paused = false;
    Rpc rpc = Rpc::None;
};

/// Who may use a field. Every field is saved.
enum class Access : std::uint8_t {
    Public,    ///< Files and scripts may set it.
    ReadOnly,  ///< Scripts may read it.
    Private,   ///< Only its own code sees it.
};

struct Type;

/// A member that is part of the state.
struct Field {
    std::string name;
    const Type* type = nullptr;
    std::size_t offset = 0;  ///< Bytes into a C++ object.
    Access access = Access::Public;
    Attributes attributes;
};

struct Parameter {
    std::string name;  ///< May end in a default for scripts: "repeat = false".
    const Type* type = nullptr;
};

/// A function that scripts, timers and remote calls reach by its name.
struct Method {
    /// `context` points at the Self of a component's method. Each argument points at an object of its parameter's
    /// type, and the result is constructed at `result`.
    using Invoke = std::function<void(void* object, const void* context, const void* const* arguments, void* result)>;

    std::string name;
    std::vector<Parameter> parameters;
    const Type* result = nullptr;  ///< Null for void.
    bool is_const = false;
    Invoke invoke;
    std::string identity;  ///< The bytes of the member pointer, by which a timer finds the method's name.
    Attributes attributes;
};

/// A computed value that scripts use like a field. It is not saved, and in scripts it hides a field of the same name.
struct Property {
    std::string name;
    Method getter;
    std::optional<Method> setter;
    Attributes attributes;
};

struct Enumerator {
    std::string name;
    std::int64_t value = 0;
};

/// How to handle a C++ object of a described type. All are null for a script's types.
struct NativeOperations {
    void (*construct)(void* memory) = nullptr;
    void (*destroy)(void* object) = nullptr;               ///< Null when trivial.
    void (*relocate)(void* memory, void* from) = nullptr;  ///< Moves and destroys. Null when memcpy will do.
    // For everything but structs, enums, arrays and optionals.
    std::function<Value(const void* object)> read;
    std::function<void(void* object, const Value& from)> write;
    // For an array, whose items lie side by side, and for an optional as an array of at most one.
    std::size_t (*length)(const void* array) = nullptr;
    void (*resize)(void* array, std::size_t length) = nullptr;  ///< New items have defaults. Null for a fixed length.
    void* (*item)(void* array, std::size_t index) = nullptr;
};

/// The one description of a type, which drives loading, script binding, saves, hashes and the reference. It belongs to
/// a TypeTable or a Project, and does not change once a project has been loaded with it.
struct Type {
    Kind kind = Kind::Struct;
    std::string name;      ///< As errors and the reference spell it.
    std::size_t size = 0;  ///< Bytes of a C++ object.
    std::size_t alignment = 1;
    Attributes attributes;
    const Type* element = nullptr;
    const Type* key = nullptr;     ///< Of a Map.
    std::size_t fixed_length = 0;  ///< Of an Array; 0 if its length can change.
    /// Whether it is an Array that scripts have as a value with the members x, y, z and w, such as vec2 or mat4.
    bool is_tuple = false;
    std::vector<Enumerator> enumerators;
    std::vector<Field> fields;
    std::vector<Property> properties;
    std::vector<Method> methods;
    NativeOperations native;
    bool has_data = true;       ///< False for an empty C++ class.
    bool is_component = false;  ///< Or a service: then the world knows more of it.
    /// For a String that is the id of a row of data, or "" for none: the name of the row's class.
    std::string data_class;

    /// Whether all that it holds is of the type `element`.
    [[nodiscard]] bool is_container() const { return kind >= Kind::Array && kind <= Kind::Adapted; }
    /// The type that stands for an Adapted one, and any other itself.
    [[nodiscard]] const Type& StandIn() const { return kind == Kind::Adapted ? element->StandIn() : *this; }
    /// What lies inside all of its containers: `int` for an array of optional ints, and for `int` itself.
    [[nodiscard]] const Type& Innermost() const { return is_container() ? element->Innermost() : *this; }

    /// The field of that name, or null.
    [[nodiscard]] const Field* FindField(std::string_view field_name) const;
    /// The field of that name, or else the one that was renamed from it, or null.
    [[nodiscard]] const Field* FindFieldOrRenamed(std::string_view field_name) const;
    /// The same, throwing an Error with the nearest match if there is none.
    [[nodiscard]] const Field& RequireField(std::string_view field_name) const;
    /// An enumerator's number. Throws Error for an unknown one.
    [[nodiscard]] std::int64_t ValueOf(std::string_view enumerator) const;
};

/// Returns the contents of the C++ object of that type.
Value Read(const Type& type, const void* object);

/// Stores a value that Read or Convert gave. A struct keeps the fields that the value does not name. The items of a
/// container are made anew, so they have defaults in such fields.
void Write(const Type& type, void* object, const Value& value);

/// Checks a value that a caller wants to put in a field (type, range, access) and returns it in the form that
/// Write takes. Throws Error with the field's name and the cause.
Value Convert(const Field& field, const Value& value);

using Dropped = std::function<void(const std::string& path, const std::string& reason)>;
/// Fits a saved value to what its type has since become: renamed fields are followed and numbers widen. Whatever
/// no longer fits is left out and passed to `dropped`, with its path below `path`.
std::optional<Value> Migrate(const Type& type, const Value& saved, const std::string& path, const Dropped& dropped);
/// The same for one saved field of a struct, which comes back under its present name.
std::optional<Fields::value_type> MigrateField(const Type& owner, const Fields::value_type& saved,
                                               const std::string& path, const Dropped& dropped);

}  // namespace tickwork
