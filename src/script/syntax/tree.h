#pragma once

// The syntax tree: what the scripts say, before any name in them has a meaning.

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "script/model/symbols.h"

namespace tickwork::script::syntax {

struct Expression;
struct Statement;
struct TypeName;

/// `name`, `Foes::name`, `::name` or `array<int>::name`.
struct Name {
    Position position;
    std::string_view text;
    std::vector<std::string_view> scopes;
    bool is_rooted = false;           ///< It starts with `::`.
    const TypeName* owner = nullptr;  ///< The array type before `::`.

    [[nodiscard]] bool is_plain() const { return scopes.empty() && !is_rooted && owner == nullptr; }
};

struct TypeName {
    enum class Suffix : std::uint8_t { Array, Handle, ConstHandle };  ///< `[]`, `@` and `@ const`

    Name name;
    bool is_const = false;
    const TypeName* argument = nullptr;  ///< The `T` of `array<T>`.
    std::vector<Suffix> suffixes;

    [[nodiscard]] bool is_auto() const { return name.text == "auto"; }
};

struct Parameter {
    Position position;
    const TypeName* type = nullptr;  ///< An anonymous function may leave it out.
    Passing passing = Passing::Value;
    std::string_view name;
    const Expression* default_value = nullptr;
    std::string_view default_text;
};

struct Argument {
    std::string_view name;  ///< Of the parameter, in `name: value`.
    const Expression* value = nullptr;
};

struct Expression {
    enum class Kind : std::uint8_t {
        Number,       ///< `bits`, of the type named `text`.
        Bool,         ///< `bits`
        Text,         ///< `text`
        Null,         ///< `null`
        Void,         ///< `void`, for an output that is not wanted.
        Name,         ///< `name`
        Member,       ///< `first.text`
        Index,        ///< `first[arguments]`
        Call,         ///< `first(arguments)`, where `first` may turn out to name a type.
        Construct,    ///< `type(arguments)`
        Cast,         ///< `cast<type>(first)`
        List,         ///< `{arguments}`, or `type = {arguments}`
        Prefix,       ///< `text first`
        Postfix,      ///< `first text`
        Binary,       ///< `first text second`, with `and`, `or` and `xor` as their symbols.
        Assign,       ///< `first text second`, where `text` is `=`, `+=` and so on.
        Conditional,  ///< `first ? second : third`
        Function,     ///< `function(parameters) body`, with a hash of its tokens in `bits`.
    };

    Kind kind = Kind::Null;
    Position position;  ///< Of the operator or the member's name, if there is one.
    std::string_view text;
    const Expression* first = nullptr;
    const Expression* second = nullptr;
    const Expression* third = nullptr;
    Slot bits = 0;
    Name name;
    const TypeName* type = nullptr;
    std::vector<Argument> arguments;
    std::vector<Parameter> parameters;
    const Statement* body = nullptr;
};

/// A local, a field or a global. Its Symbol has the name, the position and the attributes.
struct Variable {
    Symbol symbol;
    const TypeName* type = nullptr;
    Visibility visibility = Visibility::Public;
    const Expression* value = nullptr;               ///< `T name = value`
    std::optional<std::vector<Argument>> arguments;  ///< `T name(arguments)`
};

struct Statement {
    enum class Kind : std::uint8_t {
        Invalid,     ///< It has a mistake, which has been reported.
        Block,       ///< `{children}`, and the empty statement.
        Variables,   ///< `variables;`
        Expression,  ///< `value;`
        If,          ///< `if (value) body else other`
        While,       ///< `while (value) body`
        DoWhile,     ///< `do body while (value);`
        For,         ///< `for (other value; children) body`
        Foreach,     ///< `foreach (variables : value) body`
        Switch,      ///< `switch (value) {children}`, which are Cases.
        Case,        ///< `case value: children`, or `default:` without a value.
        Break,
        Continue,
        Return,  ///< `return value;`
        Try,     ///< `try body catch other`
    };

    Kind kind = Kind::Invalid;
    Position position;
    const Expression* value = nullptr;
    const Statement* body = nullptr;
    const Statement* other = nullptr;
    std::vector<const Statement*> children;
    std::vector<Variable> variables;
    /// A hash of its tokens, or of its first keyword and the brackets after that. A Block has none.
    std::uint64_t fingerprint = 0;
};

/// A function, a method or a funcdef. A property with `get` and `set` blocks has become two of these.
struct Routine {
    Symbol symbol;                     ///< A destructor's name starts with `~`.
    const TypeName* result = nullptr;  ///< Null for a constructor, a destructor and a `set` block.
    bool returns_reference = false;
    std::vector<Parameter> parameters;
    const Statement* body = nullptr;
    Visibility visibility = Visibility::Public;
    bool is_constructor = false;
    bool is_const = false;
    bool is_override = false;
    bool is_final = false;
    bool is_explicit = false;
    bool is_property = false;
};

struct Class {
    enum class Kind : std::uint8_t { Class, Interface, Mixin };

    Symbol symbol;
    Kind kind = Kind::Class;
    bool is_abstract = false;
    bool is_final = false;
    bool has_mistake = false;  ///< A member could not be read, so it may have more than these.
    std::vector<Name> bases;
    std::vector<Variable> fields;
    std::vector<Routine> methods;
    std::vector<Routine> funcdefs;
};

struct Enum {
    Symbol symbol;
    std::vector<Variable> values;  ///< Without types.
};

struct Typedef {
    Symbol symbol;
    const TypeName* type = nullptr;
};

/// All scripts together, each list in the order of the source. A Symbol's `scope` is the namespace that it was in.
struct Tree {
    std::deque<Class> classes;
    std::deque<Enum> enums;
    std::deque<Typedef> typedefs;
    std::deque<Routine> funcdefs;
    std::deque<Routine> functions;
    std::deque<Variable> globals;

    /// The names in expressions.
    std::set<std::string_view> mentions;
    /// The names in what had to be skipped. It may have declared any of them, so their uses are no further mistakes.
    std::set<std::string_view> skipped;

    // These own what the nodes point at, apart from the Sources.
    std::deque<TypeName> type_names;
    std::deque<Expression> expressions;
    std::deque<Statement> statements;
    std::deque<std::string> texts;
};

}  // namespace tickwork::script::syntax
