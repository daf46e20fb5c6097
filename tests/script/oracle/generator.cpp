#include "script/oracle/generator.h"

#include <array>
#include <random>
#include <span>
#include <vector>

#include <fmt/format.h>

namespace tickwork::test {
namespace {

enum class Kind : std::uint8_t {
    Int8,
    Int16,
    Int,
    Int64,
    Uint8,
    Uint16,
    Uint,
    Uint64,
    Float,
    Double,
    Bool,
    Text,
    Node
};
constexpr std::array kKindNames{"int8",   "int16", "int",    "int64", "uint8",  "uint16", "uint",
                                "uint64", "float", "double", "bool",  "string", "Node@"};

constexpr bool IsInteger(Kind kind) { return kind <= Kind::Uint64; }
constexpr bool IsNumber(Kind kind) { return kind <= Kind::Double; }
const char* NameOf(Kind kind) { return kKindNames.at(static_cast<std::size_t>(kind)); }

/// What every script starts with. `Note` shows when it is evaluated, `Vary` keeps a value from being a constant,
/// and `Fit` keeps a fraction within any integer.
constexpr std::string_view kPreamble = R"(
enum Mood { Calm, Wary = 3, Angry }
funcdef int Step(int);
int Note(int n) { ShowInt(n); return n; }
bool Vary(bool b) { return b; }
uint64 Vary(uint64 n) { return n; }
int Halve(int n) { return n / 2; }
int Twice(Step@ step, int n = 5) { return step(step(n)); }
double Fit(double x) { return x > 0 && x < 100 ? x : 1.5; }
string Cut(const string &in text) { return text.substr(0, 20); }
void Swap(int a, int b, int &out c, int &out d) { c = b; d = a; }
interface Valued { int Value(int n); }
class Pair {
    int a = 1;
    double b = 2;
    Pair() {}
    Pair(int a, double b) { this.a = a; this.b = b; }
    Pair opAdd(const Pair &in other) const { return Pair(a + other.a, b + other.b); }
    Pair opMul_r(int n) const { return Pair(a * n, b * n); }
    Pair@ opSubAssign(int n) { a -= n; return this; }
    bool opEquals(const Pair &in other) const { return a == other.a; }
    int opCmp(const Pair &in other) const { return a < other.a ? -1 : a > other.a ? 1 : 0; }
}
)";

/// Each piece of text is made in a statement of its own, or in a braced list, so that the order of the random numbers
/// does not depend on the C++ compiler.
class ScriptGenerator {
public:
    explicit ScriptGenerator(std::uint32_t seed) : random_(seed) {}

    std::string Run() {
        text_ = kPreamble;
        for (int i = 0; i < 6; ++i) Declare(AnyValueKind(), "g");
        text_ += "array<int> list = {3, 1, 4, 1};\narray<array<int16>> grid(3, array<int16>(3, 7));\nPair pair;\n";
        WriteClasses();
        for (int i = 0; i < 4; ++i) WriteFunction();
        for (int i = 0; i < 4; ++i) WriteTest(i);
        return text_;
    }

private:
    using Parts = std::initializer_list<std::string>;

    struct Variable {
        std::string name;
        Kind kind;
        bool is_writable = true;
    };
    struct Signature {
        std::string name;
        Kind result;
        std::vector<Kind> parameters;
    };

    static std::string Join(Parts parts) { return fmt::to_string(fmt::join(parts, "")); }
    void Line(Parts parts) { text_ += Join(parts) + "\n"; }

    std::size_t Below(std::size_t count) { return random_() % count; }
    std::string Digit(std::size_t count) { return std::to_string(Below(count)); }
    std::string OneOf(std::initializer_list<const char*> choices) { return choices.begin()[Below(choices.size())]; }
    Kind AnyInteger() { return Below(2) == 0 ? Kind::Int : static_cast<Kind>(Below(8)); }
    Kind AnyNumber() { return Below(4) != 0 ? AnyInteger() : static_cast<Kind>(8 + Below(2)); }
    Kind AnyValueKind() { return Below(5) != 0 ? AnyNumber() : static_cast<Kind>(10 + Below(2)); }

    const Variable* FindVariable(Kind kind, bool to_write) {
        std::vector<const Variable*> found;
        for (const Variable& variable : scope_) {
            if (variable.kind == kind && (variable.is_writable || !to_write)) found.push_back(&variable);
        }
        return found.empty() ? nullptr : found[Below(found.size())];
    }

    std::string Literal(Kind kind) {
        if (kind == Kind::Bool) return OneOf({"true", "false"});
        if (kind == Kind::Text) return OneOf({R"("")", R"("ab")", R"('c\x41')", R"("long enough")"});
        if (kind == Kind::Node) return OneOf({"Node()", "Leaf()", "Twig()"});
        if (kind == Kind::Float) return OneOf({"0.5f", "3.0f", "-1.25f", "0.1f", "1e10f"});
        if (kind == Kind::Double) return OneOf({"0.5", "7.0", "-2.5", "100.5", "3e9", "1e15"});
        if (Below(3) != 0) return Join({NameOf(kind), "(", std::to_string(1 + Below(12)), ")"});
        return Join({NameOf(kind), "(",
                     OneOf({"0", "-1", "-7", "127", "0xFF", "0b101", "40000", "2147483647", "0x80000001",
                            "123456789012", "Angry"}),
                     ")"});
    }

    /// An expression of exactly that type.
    std::string Value(Kind kind, int depth) {
        if (depth <= 0 || Below(8) == 0) {
            const Variable* variable = Below(5) == 0 ? nullptr : FindVariable(kind, false);
            return variable != nullptr ? variable->name : Literal(kind);
        }
        if (kind == Kind::Node) return Value(kind, 0);
        const std::size_t choice = Below(10);
        if (choice == 0)
            return Join({"(Vary(", Value(Kind::Bool, depth - 1), ") ? ", Value(kind, depth - 1), " : ",
                         Value(kind, depth - 1), ")"});
        if (choice == 1) return CallOf(kind, depth - 1);
        if (kind == Kind::Bool) return Condition(depth - 1);
        if (kind == Kind::Text) return Text(depth - 1);
        return Join({NameOf(kind), "(", IsInteger(kind) ? Whole(depth - 1) : Fraction(depth - 1), ")"});
    }

    /// Of some integer type, which the rules of the language decide.
    std::string Whole(int depth) {
        const auto operand = [&] {
            return depth > 0 && Below(2) == 0 ? "(" + Whole(depth - 1) + ")" : Value(AnyInteger(), depth);
        };
        switch (Below(12)) {
            case 0:
                return Join({operand(), OneOf({" / ", " % "}), "(", operand(), " | 1)"});
            case 1:
                return Join({operand(), OneOf({" << ", " >> ", " >>> "}), "(", operand(), " & 7)"});
            case 2:
                return Join({OneOf({"~", "-"}), "(", Value(Below(2) == 0 ? Kind::Int : Kind::Int64, depth), ")"});
            case 3:
                return Join({"int(Fit(", Fraction(depth), "))"});
            case 4:
                return Join({operand(), OneOf({" / ", " % "}), OneOf({"2", "3", "7", "16", "1000"})});
            case 5:
            case 6:
                return FromObject(depth);
            default:
                return Join({operand(), OneOf({" + ", " - ", " * ", " & ", " | ", " ^ "}), operand()});
        }
    }

    std::string Index(int depth, std::string_view length) {
        return Join({"uint(", Value(AnyInteger(), depth), ") % ", std::string(length)});
    }

    std::string FromObject(int depth) {
        if (!has_objects_) return Value(AnyInteger(), depth);
        switch (Below(8)) {
            case 0:
                return Join({"list[", Index(depth, "4"), "]"});
            case 1:
                return Join({"grid[", Index(depth, "3"), "][", Index(depth, "3"), "]"});
            case 2:
                return Join({"Note(", Value(Kind::Int, depth), ")"});
            case 3:
                return Join({Value(Kind::Text, depth), OneOf({".length()", R"(.findFirst("b"))"})});
            case 4:
                return Join({"(pair + ", Value(Kind::Int, 0), " * Pair(", Value(Kind::Int, depth), ", 1)).a"});
            case 5:
                return Join({"Twice(", OneOf({"Halve", "Note", "function(n) { return n * 3 + 1; }"}),
                             OneOf({")", ", 9)", ", n: -4)"})});
            default:
                break;
        }
        if (!has_nodes_) return "list.find(1)";
        return Below(2) == 0 ? Join({Value(Kind::Node, 0), OneOf({".weight", ".size", ".pair.a"})})
                             : Join({Value(Kind::Node, 0), ".Value(", Value(Kind::Int, depth), ")"});
    }

    std::string Fraction(int depth) {
        const Kind kind = Below(2) == 0 ? Kind::Float : Kind::Double;
        const auto number = [&] {
            const Kind any = AnyNumber();
            return any == Kind::Uint64 ? "Vary(" + Value(any, depth) + ")" : Value(any, depth);
        };
        switch (Below(6)) {
            case 0:
                return number();
            case 1:
                return Join({Value(kind, depth), OneOf({" / ", " % "}), Literal(kind)});
            case 2:
                return Join({"-(", Value(kind, depth), ")"});
            default:
                return Join({Value(kind, depth), OneOf({" + ", " - ", " * "}), number()});
        }
    }

    std::string Condition(int depth) {
        const std::string comparison = OneOf({" < ", " <= ", " > ", " >= ", " == ", " != "});
        switch (Below(8)) {
            case 0:
                return Join({"!", Value(Kind::Bool, depth)});
            case 1:
            case 2:
                return Join({"(", Value(Kind::Bool, depth), OneOf({" && ", " || ", " ^^ ", " == "}),
                             Value(Kind::Bool, depth), ")"});
            case 3:
                return Join({"(", Value(Kind::Text, depth), comparison, Value(Kind::Text, depth), ")"});
            case 4:
                return Join({"(Fit(", Fraction(depth), ")", comparison, Literal(Kind::Double), ")"});
            case 5:
                if (has_nodes_)
                    return Join({"(cast<Leaf>(", Value(Kind::Node, 0), ") ", OneOf({"is", "!is"}), " null)"});
                return Join({"(Pair(2, 0)", comparison, "Pair(", Value(Kind::Int, depth), ", 0))"});
            default: {
                const std::string left = Value(AnyInteger(), depth);
                return Join({"((Vary(true) ? ", left, " : ", left, ")", comparison, Value(AnyInteger(), depth), ")"});
            }
        }
    }

    std::string Text(int depth) {
        const std::array kinds{Kind::Text, Kind::Bool, AnyInteger()};
        return Join({"Cut(", Value(Kind::Text, depth), " + ", Value(kinds.at(Below(3)), depth), ")"});
    }

    /// An integer argument may be of any integer type.
    std::string CallOf(Kind kind, int depth) {
        const Signature* callee = functions_.empty() ? nullptr : &functions_[Below(functions_.size())];
        if (callee == nullptr || (callee->result != kind && !(IsInteger(callee->result) && IsNumber(kind))))
            return Value(kind, depth);
        std::vector<std::string> arguments;
        for (const Kind parameter : callee->parameters)
            arguments.push_back(Value(IsInteger(parameter) ? AnyInteger() : parameter, depth));
        return fmt::format("{}({}({}))", IsNumber(kind) ? NameOf(kind) : "", callee->name, fmt::join(arguments, ", "));
    }

    void Declare(Kind kind, std::string_view prefix, int depth = 0) {
        const std::string name = fmt::format("{}{}", prefix, names_++);
        Line({NameOf(kind), " ", name, " = ", Value(kind, depth), ";"});
        scope_.push_back({name, kind});
    }

    void Show(const Variable& variable) {
        const Kind kind = variable.kind;
        if (kind == Kind::Node) {
            Line({"ShowInt(", variable.name, ".weight + ", variable.name, ".pair.a);"});
        } else if (!IsNumber(kind)) {
            Line({"ShowText(\"\" + ", variable.name, ");"});
        } else {
            Line({!IsInteger(kind) ? "ShowReal(" : kind < Kind::Uint8 ? "ShowInt(" : "ShowUint(", variable.name, ");"});
        }
    }

    void Assign() {
        const Kind kind = AnyValueKind();
        const Variable* variable = FindVariable(kind, true);
        if (variable == nullptr) {
            Declare(kind, "v", 3);
        } else if (!IsNumber(kind)) {
            Line({variable->name, " = ", Value(kind, 3), ";"});
        } else if (Below(6) == 0) {
            Line({variable->name, OneOf({"++;", "--;"})});
        } else if (IsInteger(kind)) {
            Line({variable->name, OneOf({" = ", " = ", " += ", " -= ", " *= ", " ^= ", " |= "}), Whole(2), ";"});
        } else {
            Line({variable->name, OneOf({" = ", " += ", " -= ", " *= "}), Fraction(2), ";"});
        }
    }

    /// Only the tests change what is shared, so that no expression does.
    void ChangeObject() {
        const Variable* node = FindVariable(Kind::Node, true);
        const Variable* number = FindVariable(Kind::Int, true);
        const std::string assign = OneOf({" = ", " += ", " ^= "});
        switch (Below(node != nullptr && number != nullptr ? 10 : 5)) {
            case 0:
                Line({"list[", Index(1, Below(8) == 0 ? "5" : "4"), "]", assign, Value(Kind::Int, 2), ";"});
                break;
            case 1:
                Line({"grid[", Index(1, "3"), "][", Index(1, "3"), "]", assign, Value(Kind::Int16, 2), ";"});
                break;
            case 2:
                Line({OneOf({"list.reverse();", "list.sortAsc();", "list.insertLast(9); list.removeAt(0);",
                             "grid[0] = grid[2];"})});
                break;
            case 3:
                Line({"pair -= ", Value(Kind::Int, 2), ";"});
                break;
            case 4:
                Declare(Kind::Node, "n");
                break;
            case 5:
                if (const std::string other = Value(Kind::Node, 0); other != node->name)
                    Line({"@", node->name, " = ", other, ";"});
                break;
            case 6:
                Line({node->name, OneOf({".weight", ".pair.a"}), assign, Value(Kind::Int, 2), ";"});
                break;
            case 7:
                Line({node->name, ".size = ", Value(Kind::Int, 2), ";"});
                break;
            case 8:
                Line({node->name, ".pair = pair;"});
                break;
            default:
                Line({"Swap(", Value(Kind::Int, 1), ", ", Value(Kind::Int, 1), ", ", number->name, ", ", node->name,
                      ".weight);"});
        }
    }

    void Block(int depth) {
        const std::size_t outer = scope_.size();
        text_ += "{\n";
        for (std::size_t count = 1 + Below(4); count > 0; --count) Statement(depth);
        scope_.resize(outer);
        text_ += "}\n";
    }

    void Loop(int depth) {
        const std::string counter = fmt::format("i{}", names_++);
        const std::string turns = Digit(5);
        const bool tests_last = Below(3) == 0;
        Line({tests_last ? Join({"{ int ", counter, " = 0; do"})
                         : Join({"for (int ", counter, " = 0; ", counter, " < ", turns, "; ", counter, "++)"})});
        scope_.push_back({counter, Kind::Int, false});
        ++loops_;
        Block(depth);
        --loops_;
        scope_.pop_back();
        if (tests_last) Line({"while (++", counter, " < ", turns, "); }"});
    }

    void Switch(int depth) {
        Line({"switch (int(", Whole(1), ") % 5) {"});
        for (const char* label : {"case -1:", "case Calm:", "case 1: case 2:", "case Angry:", "default:"}) {
            if (std::string_view(label) != "case 1: case 2:" && Below(3) == 0) continue;
            text_ += label;
            Block(depth);
            if (Below(3) != 0) text_ += "break;\n";
        }
        text_ += "}\n";
    }

    void Statement(int depth) {
        const std::size_t choice = Below(depth > 0 ? 14 : 8);
        if (choice < 4 || (choice < 6 && !is_in_test_)) {
            Assign();
        } else if (choice < 6) {
            ChangeObject();
        } else if (choice == 6) {
            Show(scope_[Below(scope_.size())]);
        } else if (choice == 7) {
            if (loops_ > 0) Line({"if (", Value(Kind::Bool, 2), ") ", OneOf({"break;", "continue;"})});
        } else if (choice < 10) {
            Line({"if (", Value(Kind::Bool, 3), ")"});
            Block(depth - 1);
            text_ += "else\n";
            Block(depth - 1);
        } else if (choice == 10) {
            Switch(depth - 1);
        } else if (choice == 11 && loops_ == 0) {
            text_ += "try {\n";
            Block(depth - 1);
            Line({"ShowInt(100 / (", Value(Kind::Int, 0), " % 2 + list[0] * 0));\n} catch"});
            Block(depth - 1);
        } else {
            Loop(depth - 1);
        }
    }

    /// Statements and a `return`, in which only the parameters and the locals can change.
    void Body(const std::vector<Variable>& visible, Kind result, int depth) {
        const std::vector<Variable> outer = scope_;
        for (Variable& variable : scope_) variable.is_writable = false;
        scope_.insert(scope_.end(), visible.begin(), visible.end());
        text_ += "{\n";
        for (std::size_t count = Below(4); count > 0; --count) Statement(depth);
        Line({"return ", Value(result, 3), ";\n}"});
        scope_ = outer;
    }

    void WriteClasses() {
        has_objects_ = true;
        const std::vector<Variable> visible{{"n", Kind::Int}, {"weight", Kind::Int, false}, {"size", Kind::Int, false}};
        Line({"class Node : Valued {\nint weight = ", Digit(9), ";\nPair pair;\nprivate int half = 2;"});
        text_ += "int size { get const { return half * 2; } set { half = value / 2; } }\nint Value(int n)\n";
        Body(visible, Kind::Int, 0);
        Line({"}\nclass Leaf : Node {\nLeaf() { weight += ", Digit(9), "; }\nint Value(int n) override"});
        Body(visible, Kind::Int, 1);
        text_ += "}\nclass Twig : Leaf { int Value(int n) { return Leaf::Value(n) - Node::Value(weight); } }\n";
        has_nodes_ = true;
    }

    void WriteFunction() {
        Signature signature{fmt::format("F{}", functions_.size()), AnyValueKind()};
        std::vector<Variable> parameters;
        std::vector<std::string> declarations;
        for (std::size_t count = Below(4); count > 0; --count) {
            const Kind kind = signature.parameters.emplace_back(AnyValueKind());
            const bool by_value = Below(4) != 0;
            parameters.push_back({fmt::format("p{}", names_++), kind, by_value});
            declarations.push_back(
                Join({by_value ? "" : "const ", NameOf(kind), by_value ? " " : " &in ", parameters.back().name}));
        }
        text_ += fmt::format("{} {}({})\n", NameOf(signature.result), signature.name, fmt::join(declarations, ", "));
        Body(parameters, signature.result, 1);
        functions_.push_back(std::move(signature));
    }

    void WriteTest(int number) {
        const std::size_t globals = scope_.size();
        is_in_test_ = true;
        Line({"void Test", std::to_string(number), "() {"});
        Declare(Kind::Node, "n");
        for (int i = 0; i < 6; ++i) Declare(AnyValueKind(), "v", 1);
        for (int i = 0; i < 8; ++i) Statement(2);
        for (const Variable& variable : scope_) Show(variable);
        text_ += "ShowInt(list[0] + list[3] + grid[0][1] + grid[2][2] + pair.a);\n}\n";
        scope_.resize(globals);
    }

    std::mt19937 random_;
    std::string text_;
    std::vector<Variable> scope_;
    std::vector<Signature> functions_;
    int names_ = 0;
    int loops_ = 0;  ///< Around the statement being written.
    bool has_objects_ = false;
    bool has_nodes_ = false;
    bool is_in_test_ = false;
};

}  // namespace

std::string GenerateScript(std::uint32_t seed) { return ScriptGenerator(seed).Run(); }

}  // namespace tickwork::test
