#pragma once

// The checked tree. Every name is resolved, every conversion and copy is written out, and operators, properties and
// constructors have become calls. A statement is a node without a value.

#include <deque>
#include <string_view>
#include <vector>

#include "script/model/operation.h"
#include "script/model/symbols.h"

namespace tickwork::script::check {

struct Node;
struct Pending;

/// A local, a parameter or a temporary.
struct Variable {
    std::string_view name;  ///< A temporary has none.
    const DataType* type = nullptr;
    bool is_const = false;
    bool is_borrowed = false;        ///< An `&inout` parameter: the object is somebody else's.
    bool is_written = false;         ///< After it got its first value.
    const Node* constant = nullptr;  ///< Its value, if that is known and never changes.
    const Node* initial = nullptr;   ///< Its first value, if that is known.
};

struct Node {
    /// `a`, `b` and `c` are the operands, which are evaluated in order unless it says otherwise.
    enum class Kind : std::uint8_t {
        Constant,  ///< `scalars`
        Text,      ///< `text`

        // Places, which can also be assigned.
        Local,     ///< `variable`
        Global,    ///< At `offset` in the globals.
        Field,     ///< At `offset` in the object `a`.
        Part,      ///< At `offset` in the struct `a`. It is a place if that is one.
        Item,      ///< Of the array `a`, at index `b`.
        Referent,  ///< What the call `a` returns a reference to.

        Retype,       ///< The scalars of `a`.
        Dereference,  ///< What the handle `a` points at, or an error.
        Convert,      ///< The primitive `a` as another.
        Cast,         ///< The handle `a` if it points at this node's type, or else null.
        Box,          ///< `a` in a Variant.
        Unbox,        ///< From the Variant `a`, which names this node's type.
        Operation,    ///< `operation` on `a` and `b`. A Local on the left is read after the right has run.
        Same,         ///< Whether the handles `a` and `b` are equal.
        Not,
        Select,  ///< `a ? b : c`, also for `if`, `&&` and `||`.

        /// Of `function`. The operands are the arguments, evaluated from the last to the first, and then `receiver`.
        /// Its `&out` parameters go to `outputs`, and a receiver that it changes is put back.
        Call,
        CallValue,  ///< The same, of the function value in `receiver`, which has the signature `function`.
        New,        ///< An object of zeros.
        List,       ///< A new array of the operands.
        Function,   ///< A function value of `function`, and of `receiver` if that is a method.

        Let,        ///< Starts `variable` as `a`, which is also its value unless its type is void.
        Alias,      ///< Makes `variable` stand for the place `a`.
        Assign,     ///< Evaluates `b`, and then puts it in the place `a`.
        Sequence,   ///< All operands, with the value of the last. The temporaries that they start end with it.
        Scope,      ///< `a`. The named variables that it starts end with it.
        At,         ///< `a`, whose errors are reported at `position`.
        Statement,  ///< The same for one statement as it was written, with its fingerprint in `scalars`.

        While,    ///< While `a`, does `b` and then `c`, where `continue` goes.
        DoWhile,  ///< The same, but it starts with `b`.
        Switch,   ///< On `a`. The other operands are Cases, each of which runs on into the next.
        Case,     ///< `a`, entered for the value in `scalars`, or if `b` holds, or with neither by default.
        Break,
        Continue,
        Return,  ///< With `a`, if there is one; its place, if the function returns one.
        Try,     ///< `a`, and after an error `b`.

        // These wait for their use to give them a meaning, and none is left in a finished tree.
        Property,   ///< A pair of accessors, on `receiver` and with the index `a` if there are those.
        Overloads,  ///< The name of functions, or of methods of `receiver`.
        TypeName,
        Enumerators,  ///< A name that several enums have.
        Lambda,
        Braces,   ///< A list whose type is not told.
        Ignored,  ///< `void`
    };

    Kind kind = Kind::Constant;
    const DataType* type = nullptr;
    Position position;
    std::vector<Node*> operands;
    Node* receiver = nullptr;

    bool is_const = false;            ///< The place cannot be assigned, or the object cannot be changed.
    bool is_explicit_handle = false;  ///< It is written with `@`.
    bool is_fresh = false;            ///< Nothing else holds its object, so it need not be copied.
    bool in_property = false;         ///< It is a Property, or lies in the copy that one gives.
    bool is_virtual = false;          ///< `function` stands for the receiver's implementation of it.
    bool is_receiver_first = false;   ///< The receiver is an operator's left operand.
    bool is_mirrored = false;         ///< `b` is the Operation's left operand as it was written.

    Operation operation{};
    std::uint32_t offset = 0;  ///< Bytes.
    std::vector<Slot> scalars;
    std::string_view text;
    Variable* variable = nullptr;
    const Function* function = nullptr;
    std::vector<Variable*> outputs;
    const Pending* pending = nullptr;

    [[nodiscard]] bool is_error() const { return type->kind == TypeKind::Error; }
    [[nodiscard]] bool is_pending() const { return kind > Kind::Property; }
    [[nodiscard]] bool is_place() const {
        return kind == Kind::Part ? operands[0]->is_place() : kind >= Kind::Local && kind <= Kind::Referent;
    }
};

/// The code of a function.
struct Body {
    const Function* function = nullptr;
    std::vector<Variable*> parameters;
    Variable* receiver = nullptr;
    Node* code = nullptr;
};

/// Owns all checked code.
struct Tree {
    std::deque<Body> bodies;
    std::deque<Node> nodes;
    std::deque<Variable> variables;
};

}  // namespace tickwork::script::check
