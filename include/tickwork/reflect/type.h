#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/reflect/value.h"

namespace tickwork {

enum class Kind : std::uint8_t {
    Bool,
    Int,    ///< Signed, of `size` bytes.
    UInt,   ///< Unsigned, of `size` bytes.
    Float,  ///< Of `size` bytes.
    String,
    Vec3,
    Quat,
    Entity,
    Timer,
    Enum,
    Struct,
    Array,
    Reference,  ///< A handle to a component of type `element`.
    Any,        ///< A Value. With an `element` it must be a map, as for a script's dictionary.
    Opaque,     ///< Script state that is saved but cannot be written in a file, such as a delegate.
};

struct Range {
    double low = 0;
    double high = 0;
};

/// Where a method runs when it is called in a multiplayer game.
enum class Rpc : std::uint8_t { None, Server, Client };

/// What `[Category("Doors"), Range(0, 10)]` says in a script, for types, fields and methods alike.
struct Attributes {
    std::string description;
    std::string category;
    std::optional<Range> range;  ///< Applies to each part of a vector and each item of an array.
    std::vector<std::string> renamed_from;
    int version = 0;
    bool replicated = false;
    bool local = false;
    bool runs_while_paused = false;
    Rpc rpc = Rpc::None;
};

enum class Access : std::uint8_t {
    Public,    ///< Files and scripts may set it.
    ReadOnly,  ///< Saved; scripts may read it.
    Private,   ///< Saved, and nothing more.
};

struct Type;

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

/// How to handle a C++ object of a described type. All null for a script's types.
struct NativeOperations {
    void (*construct)(void* memory) = nullptr;
    void (*destroy)(void* object) = nullptr;               ///< Null when trivial.
    void (*assign)(void* to, const void* from) = nullptr;  ///< Null when not copyable.
    void (*relocate)(void* memory, void* from) = nullptr;  ///< Moves and destroys. Null when memcpy will do.
    Value (*read)(const void* object) = nullptr;           ///< For everything but structs, enums and arrays.
    void (*write)(void* object, const Value& from) = nullptr;
    std::size_t (*length)(const void* array) = nullptr;
    void (*resize)(void* array, std::size_t length) = nullptr;  ///< New items have their defaults.
    void* (*item)(void* array, std::size_t index) = nullptr;
};

/// The one description of a type, which drives loading, script binding, saves, hashes and the reference.
struct Type {
    Kind kind = Kind::Struct;
    std::string name;  ///< As scripts spell it.
    std::size_t size = 0;
    std::size_t alignment = 1;
    Attributes attributes;
    const Type* element = nullptr;
    std::vector<Enumerator> enumerators;
    std::vector<Field> fields;
    std::vector<Property> properties;
    std::vector<Method> methods;
    NativeOperations native;
    bool has_data = true;       ///< False for an empty C++ class.
    bool is_component = false;  ///< Or a service: then the world knows more of it.
    /// For a String that is the id of a row of data, or "" for none: the name of the row's class.
    std::string data_class;

    [[nodiscard]] const Field* FindField(std::string_view field_name) const;
    /// By its name, or else by a name it was renamed from.
    [[nodiscard]] const Field* FindFieldOrRenamed(std::string_view field_name) const;
    /// The same, throwing an Error with the nearest match if there is none.
    [[nodiscard]] const Field& RequireField(std::string_view field_name) const;
    /// An enumerator's number. Throws Error for an unknown one.
    [[nodiscard]] std::int64_t ValueOf(std::string_view enumerator) const;
};

/// The contents of a C++ object.
Value Read(const Type& type, const void* object);

/// Stores a value that Read or Convert gave. A struct keeps the fields that the value does not name.
void Write(const Type& type, void* object, const Value& value);

/// Checks a value that a caller wants to put in a field (type, range, access) and returns it in the form that
/// Write takes. Throws Error with the field's name and the cause.
Value Convert(const Field& field, const Value& value);

/// Fits a saved value to what its type has since become: renamed fields are followed and numbers widen. Whatever
/// no longer fits is left out and passed to `dropped`, with its path below `path`.
using Dropped = std::function<void(const std::string& path, const std::string& reason)>;
std::optional<Value> Migrate(const Type& type, const Value& saved, const std::string& path, const Dropped& dropped);
/// The same for one saved field of a struct, which comes back under its present name.
std::optional<Fields::value_type> MigrateField(const Type& owner, const Fields::value_type& saved,
                                               const std::string& path, const Dropped& dropped);

}  // namespace tickwork
