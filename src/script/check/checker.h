#pragma once

// Turns syntax into the checked tree. Only the checker's own files include this.
//
// A mistake gives a node of the Error type, and whatever is made of such a node is one too, without another report.

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "script/check/check.h"

namespace tickwork::script::check {

using Functions = std::vector<const Function*>;
using Nodes = std::vector<Node*>;

/// What a node that waits for its use may become.
struct Pending {
    const syntax::Expression* syntax = nullptr;
    std::string_view name;
    Functions functions;  ///< Overloads, or a Property's getters.
    Functions setters;
    std::vector<Global*> enumerators;
    const DataType* type = nullptr;  ///< Of a TypeName.
};

struct Argument {
    Node* value = nullptr;
    std::string_view name;
};
using Arguments = std::vector<Argument>;

/// Of the overloads that can take the arguments, that with the least sum of these is called.
namespace cost {
inline constexpr int kTieBreak = 1;
inline constexpr int kConst = 1000;
inline constexpr int kEnumOfSameSize = 2000;
inline constexpr int kEnum = 3000;
inline constexpr int kSize = 4000;
inline constexpr int kSign = 5000;
inline constexpr int kFraction = 6000;
inline constexpr int kAncestor = 7000;
inline constexpr int kMethod = 8000;
inline constexpr int kConstructor = 9000;
inline constexpr int kAny = 10'000;
inline constexpr int kFromVariant = 11'000;
inline constexpr int kDoubtful = 20'000;  ///< It is tried only for the sake of a precise error.
}  // namespace cost

class Checker {
public:
    explicit Checker(Declarations& declarations);

    void CheckConstants();
    void CheckCode();
    /// For a debugger, in debug/expression.cpp: a body that returns the expression. It sets the function's result.
    Body CheckAlone(const syntax::Expression& expression, Function& function, Context context, bool is_condition);

private:
    using Kind = Node::Kind;
    using Expression = syntax::Expression;
    using Statement = syntax::Statement;

    /// A loop or a switch around the statement being checked.
    struct Breakable {
        bool is_loop = false;
        bool is_left = false;  ///< By a `break` that can be reached.
        bool is_continued = false;
    };

    /// The function, initialiser or default argument being checked.
    struct Frame {
        Context context;
        Function* function = nullptr;  ///< Null outside one.
        Body* body = nullptr;
        bool has_this = false;
        bool is_this_const = false;
        bool is_trusted = false;        ///< The code is generated, and may call what is private.
        std::vector<Variable*> locals;  ///< Those in sight, innermost last.
        std::size_t block_start = 0;    ///< Where the innermost block's are among them.
        std::vector<Breakable> breakables;
        bool is_reachable = true;
        int lambdas = 0;
        Global* global = nullptr;  ///< Whose initialiser this is.

        Node* field_initializers = nullptr;  ///< In a constructor: what runs after the base's.
        bool calls_super = false;

        Frame* outer = nullptr;  ///< Of an anonymous function: the frame whose locals it can capture.
        Nodes captured;          ///< What each member of its closure starts as, in the outer frame.
    };

    /// Makes a frame the current one for a while.
    class Entering {
    public:
        Entering(Checker& checker, Frame& frame) : checker_(checker), before_(std::exchange(checker.frame_, &frame)) {}
        Entering(const Entering&) = delete;
        Entering& operator=(const Entering&) = delete;
        ~Entering() { checker_.frame_ = before_; }

    private:
        Checker& checker_;
        Frame* before_;
    };

    /// Bounds the recursion, and with it the depth of the tree.
    class Descent {
    public:
        Descent(Checker& checker, Position position, int levels = 1);
        Descent(const Descent&) = delete;
        Descent& operator=(const Descent&) = delete;
        ~Descent() { checker_.depth_ -= levels_; }

    private:
        Checker& checker_;
        int levels_;
    };
    /// Unwinds to the function or the global being checked. It has been reported.
    struct TooLarge {};

    // nodes.cpp: making nodes.
    Node* Make(Kind kind, const DataType& type, Nodes operands = {});
    Node* Duplicate(const Node& node);
    Node* Waiting(Kind kind, Pending pending, Node* receiver = nullptr);
    Node* Failed();
    Node* Fail(Position position, std::string message, std::string hint = "");
    Node* Constant(const DataType& type, Slot bits);
    Node* Zero(const DataType& type);
    Node* Retype(Node* value, const DataType& type);
    Node* Compute(Operation operation, const DataType& type, Node* left, Node* right = nullptr);
    Node* Not(Node* condition);
    Node* Select(Node* condition, Node* if_true, Node* if_false);
    Node* Sequence(Nodes steps);
    Node* Block(Nodes statements);
    Node* At(Position position, Node* node);
    Node* Support(const Function* function, const DataType& type, Nodes arguments);
    Node* TypeId(const DataType& type);
    Variable* NewVariable(const DataType& type, std::string_view name = "");
    Node* Local(Variable* variable);
    Node* Let(Variable* variable, Node* value);
    /// Adds a step that works the value out, and returns what gives it from then on.
    Node* Temporary(Node* value, Nodes& steps);
    Node* Store(Node* place, Node* value);
    Node* FieldOf(Node* object, const Member& member);

    // names.cpp
    Node* CheckName(const syntax::Name& name, bool is_called);
    [[nodiscard]] bool YieldsToGame(const Node& member, const syntax::Name& name, bool is_called) const;
    Node* FindLocal(Frame& frame, std::string_view name);
    Node* This(Frame& frame);
    /// A field, a property or methods; or null.
    Node* FindMember(Node* object, std::string_view name);
    Node* FindInScope(const Scope& scope, const syntax::Name& name);
    Node* FindInheritedMethod(const syntax::Name& name);
    Node* Property(std::string_view name, Functions getters, Functions setters, Node* receiver);
    Node* CheckMember(const Expression& expression);
    [[nodiscard]] bool CanReach(Visibility visibility, const DataType* owner) const;

    // hints.cpp: errors that say what was probably meant.
    Node* RefuseName(const syntax::Name& name);
    /// `world.name` or `entity.name`, if there is such a thing; or nothing.
    std::string PathTo(std::string_view name);
    Node* RefuseMember(const DataType& type, std::string_view name);
    Node* RefusePending(Node* node);
    Node* RefuseConversion(Node* from, const DataType& to);
    Node* RefuseCall(std::string_view name, const Functions& candidates, Node* receiver, const Arguments& arguments);
    Node* RefuseOperator(std::string_view symbol, Node* left, Node* right);
    Node* RefuseChange(const Node& place);
    Node* RefuseCallOf(const Expression& callee, Node* value, const Arguments& arguments);

    // expressions.cpp
    /// What it returns may still be waiting for its use.
    Node* Check(const Expression& expression, bool is_called = false);
    Node* CheckByKind(const Expression& expression, bool is_called);
    /// It calls getters, and refuses what has no value of its own.
    Node* Value(Node* node);
    /// The same, but the name of a function means a handle to it, as if it had an `@`.
    Node* ValueOrFunction(Node* node);
    /// As Value, and it follows a handle.
    Node* Object(Node* node);
    /// Of which a member is taken. It leaves a Property whose getter gives a copy, which may have to be put back.
    Node* Whole(Node* node);
    Node* CheckCondition(const Expression& expression);
    Node* CheckIndex(const Expression& expression);
    Node* CheckConditional(const Expression& expression);
    const DataType* CommonType(const Node& a, const Node& b);
    Node* CheckCast(const Expression& expression);
    Node* MakeList(const Expression& list, const DataType& type);
    Node* MakeDictionary(const Expression& list);

    // conversions.cpp
    enum class Mode : std::uint8_t {
        Standard,  ///< Without a call of a script's.
        Implicit,
        Explicit,
    };
    struct Conversion {
        int cost = 0;
        std::function<Node*(Node*)> apply;
    };
    using MaybeConversion = std::optional<Conversion>;
    /// `to.is_const` says whether a const object will do.
    MaybeConversion FindConversion(const Node& from, Typed to, Mode mode);
    MaybeConversion FindForPending(const Node& from, const DataType& to);
    MaybeConversion FindForPrimitive(const DataType& from, const DataType& to, Mode mode);
    MaybeConversion FindForReference(const Node& from, Typed to);
    MaybeConversion FindByMethod(const Node& from, Typed to, std::initializer_list<std::string_view> names);
    MaybeConversion FindByConstructor(const Node& from, const DataType& to);
    Node* Convert(Node* from, Typed to, Mode mode = Mode::Implicit);
    Node* ConvertPrimitive(Node* from, const DataType& to);
    /// What `entry = value` stores, or with `keeps_handles` what `@entry = value` and a list do.
    Node* ToVariant(Node* value, bool keeps_handles);
    Node* FromVariant(Node* variant, const DataType& to, const Function* reader = nullptr);
    /// Looks for the mistakes in what will not be used.
    Node* Discard(Node* node);

    // operators.cpp
    Node* CheckPrefix(const Expression& expression);
    Node* CheckHandleOf(Node* operand);
    Node* Binary(std::string_view symbol, Node* left, Node* right);
    Node* SettleName(Node* operand, const Node& other);
    Node* Logical(std::string_view symbol, Node* left, Node* right);
    Node* Identity(Node* left, Node* right, std::string_view symbol = "is");
    /// Null if no method fits.
    Node* Overloaded(std::string_view symbol, Node* left, Node* right);
    Node* CallOperator(std::string_view name, std::string_view reversed_name, Node* left, Node* right,
                       bool& is_reversed);
    Node* OnVariant(std::string_view symbol, Node* left, Node* right);
    Node* AsPrimitive(Node* operand, const Node& other);
    const DataType& ArithmeticType(const Node& left, const Node& right);
    Node* Arithmetic(std::string_view symbol, Node* left, Node* right);
    Node* Comparison(std::string_view symbol, Node* left, Node* right);
    Node* Bitwise(std::string_view symbol, Node* left, Node* right);
    Node* Power(Node* base, Node* exponent, const DataType& type);

    // assignments.cpp
    using Change = std::function<Node*(Node* place)>;
    Node* Assign(Node* left, Node* right);
    Node* AssignPlace(Node* place, Node* value);
    Node* AssignObject(Node* object, Node* right);
    Node* AssignMemberwise(Node* to, Node* from);
    Node* CompoundAssign(std::string_view symbol, Node* left, Node* right);
    Node* Increment(std::string_view symbol, Node* operand, bool gives_old_value);
    /// Gives `change` a place that it can use any number of times. For a property that is a copy, which is put back.
    Node* Modify(Node* place, const Change& change);
    /// The same place, with all that leads to it worked out in `steps`.
    Node* Pin(Node* place, Nodes& steps);
    Node* Rebase(Node* place, Node* root);
    Node* CallSetter(Node* property, Node* value);

    // calls.cpp
    struct Match {
        const Function* function = nullptr;
        int cost = 0;
        Nodes arguments;  ///< For each parameter; null where it has its default.
        bool is_ambiguous = false;
    };
    Node* CheckCall(const Expression& expression);
    Arguments CheckArguments(const std::vector<syntax::Argument>& arguments);
    Node* CallValue(const Expression& callee, Node* value, const Arguments& arguments);
    Functions MethodsOf(const DataType& type, std::string_view name);
    std::optional<int> CostOfPassing(const Node& argument, const Param& parameter);
    std::optional<Match> TryOverload(const Function& function, const Node* receiver, const Arguments& arguments);
    std::optional<Match> BestOverload(const Functions& candidates, const Node* receiver, const Arguments& arguments);
    Node* CallBest(std::string_view name, const Functions& candidates, Node* receiver, const Arguments& arguments,
                   bool is_virtual = true);
    Node* Call(const Match& match, Node* receiver, bool is_virtual = true);
    Node* Pass(Node* argument, const Param& parameter, const Function& function);
    Node* DefaultArgument(const Param& parameter, const Function& function);
    Node* TakeOutputs(Node* call, Node* result, const Nodes& targets);

    // objects.cpp
    Node* Construct(const DataType& type, const Arguments& arguments);
    Node* CallConstructor(const DataType& type, const Arguments& arguments);
    Node* DefaultValue(const DataType& type);
    /// A value that shares no object with the given one.
    Node* Copy(Node* value);
    /// The same, but it takes over a new object.
    Node* Own(Node* value);
    /// What a variable starts as. It gives an `auto` its type.
    Node* InitialValue(const syntax::Variable& variable, Typed& typed);
    Typed Deduce(const syntax::TypeName& written, const Node& value);
    Node* InitialValueFrom(Node* value, const DataType& type);
    void DeclareSpecials(DataType& type);
    void DefineSpecial(const Function& function);
    Node* MakeMemberwise(const DataType& type);
    Node* MakeCopy(Node* other);
    Node* AssignMembers(Node* to, Node* from);

    // closures.cpp
    std::optional<int> CostOfLambda(const Expression& lambda, const Function& signature);
    Node* MakeLambda(const Expression& lambda, const DataType& funcdef);
    std::string NameOfLambda(const Expression& lambda, const Function& function);
    /// A local of an outer frame, or `this`, as the anonymous function of `frame` sees it; or null.
    Node* Capture(Frame& frame, std::string_view name);
    Node* FunctionValue(const Function& function, const DataType& funcdef, Node* receiver);
    Node* MakeDelegate(Node* methods, const DataType& funcdef);

    // statements.cpp
    Node* CheckStatement(const Statement& statement);
    Node* CheckByKind(const Statement& statement);
    /// Locals that `check` declares are out of sight afterwards.
    Node* InBlock(const std::function<Node*()>& check);
    Node* CheckStatements(std::span<const Statement* const> statements);
    Node* CheckInner(const Statement& statement);
    Node* DeclareLocal(const syntax::Variable& declared, Typed typed, Node* value);
    Node* CheckVariables(const Statement& statement);
    Node* CheckBranches(const Statement& statement);
    Node* CheckJump(const Statement& statement);
    Node* CheckReturn(const Statement& statement);
    Node* ReturnedReference(Node* value);

    // loops.cpp
    Node* CheckLoop(const Statement& statement);
    Node* Loop(Kind kind, Node* condition, const std::function<Node*()>& body, Node* next);
    /// How a `foreach` goes through one container.
    struct Iteration {
        Node* condition = nullptr;
        Node* skip = nullptr;  ///< Whether to leave this turn out; or null.
        Node* next = nullptr;
        Nodes values;
    };
    Node* CheckForeach(const Statement& statement);
    Iteration IterateByIndex(Node* container, Nodes& steps);
    Iteration IterateByMethods(Node* container, std::size_t count, Nodes& steps);
    Node* CheckSwitch(const Statement& statement);
    Node* CheckLabel(const Expression& label, const DataType& type);

    // functions.cpp
    /// Goes on after a TooLarge.
    void Guarded(const std::function<void()>& check);
    Body& StartBody(Frame& frame, Function& function);
    void CheckDefinition(const Definition& definition);
    void CheckBody(const Statement& code);
    Node* InitializeFields(bool those_with_values);
    Node* CallSuper(const Arguments& arguments);

    // globals.cpp
    Node* UseGlobal(Global& global);
    void CheckGlobal(Global& global);
    void CheckEnumerator(Global& enumerator);
    void CheckInitializer(Global& global);
    void Allocate(Global& global);
    void DefineInitializer();

    Declarations& declarations_;
    Program& program_;
    const CoreTypes& core_;
    Reporter& reporter_;
    Frame* frame_ = nullptr;
    Position position_;  ///< Of the innermost syntax being checked that a script wrote.
    int depth_ = 0;
    std::size_t defaults_ = 0;  ///< Brought in by the outermost default argument under way.
    std::deque<Pending> pendings_;
    Functions generated_;  ///< The special functions that the checker writes.
};

/// Notes that the local which holds the place, if one does, changes.
void MarkWritten(const Node& place);
/// Whether a const variable with this value can be replaced by it.
[[nodiscard]] inline bool IsFoldable(const Node& value) {
    return value.kind == Node::Kind::Text || (value.kind == Node::Kind::Constant && value.type->is_primitive());
}
/// Whether the object that the node is, or points at, cannot be changed through it.
[[nodiscard]] inline bool IsObjectConst(const Node& node) {
    return node.type->kind == TypeKind::Handle ? node.type->points_to_const : node.is_const;
}

}  // namespace tickwork::script::check
