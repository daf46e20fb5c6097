#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "script/front_end/sandbox.h"

namespace tickwork::script::test {
namespace {

std::string Repeated(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

TEST(Mistakes, AreEachReportedOnceWithAHint) {
    const std::initializer_list<std::array<const char*, 2>> cases{
        {"void F() { int a = 1\n a++; }", "1:21: expected ';'"},
        {"void F() { int a = 1 +; a++; Print(a); }", "expected a value, not ';'"},
        {"void F() { Print(\"a); }", "not closed on its line"},
        {"void F() { Print(1; }", "expected ',' or ')'"},
        {"void F() { var a = 1; a++; a.b(); }", "did you mean 'auto'?"},
        {"void F() { int count; cuont = cuont0(); }\nint cuont0() { return 0; }", "did you mean 'count'?"},
        {"void F() { array<int> a; a.Add(1); }", "did you mean 'insertLast'?"},
        {"void F() { array<int> a; int n = a.length; }", "as in `length()`"},
        {"void F() { array<int> a; for (int n : a) Print(n); }", "foreach (auto item : items)"},
        {"void F() { float f; int n = (int)f; }", "`int(value)`"},
        {"class A {} void F() { A@ a = new A(); }", "there is no 'new'"},
        {"class A { public int n; } void F(A a) { a.n++; }", "members are public"},
        {"class A {} void F(A@ a) { if (a) {} }", "`!is null`"},
        {"class A {} void F(A@ a, A@ b) { if (a == b) {} }", "`is` and `!is`"},
        {"class A {} class B : A {} void F(A@ a) { B@ b = a; }", "cast<B>(value)"},
        {"class A { int n; void Set() { n = 1; } } void F(const A &in a) { a.Set(); }", "is marked `const`"},
        {"class A { int n; void Set() const { n = 1; } }", "this is const"},
        {"class A { private int n; } void F(A a) { a.n = 1; }", "'n' is private"},
        {"class A { protected void G() {} } void F(A a) { a.G(); }", "is protected"},
        {"class A : Nope { void G() override { H(); n++; } } void F(A a) { a.H(); }", "'Nope' is not a data type"},
        {"class A { int n = ; int G() { return n; } }", "expected a value"},
        {"interface I { void G(); } class A : I {}", "'A' lacks 'void I::G()'"},
        {"interface I {} void F() { I i; }", "write `I@`"},
        {"class A : B {} class B : A {}", "derives from itself"},
        {"class A { B b; } class B { A a; }", "would hold itself"},
        {"final class A {} class B : A {}", "is final"},
        {"class A { A(int) {} } class B : A {}", "super(arguments)"},
        {"class A { int get_n() { return 1; } } int F(A a) { return a.n; }", "`property`"},
        {"class A { int n { get { return 1; } } } void F(A a) { a.n += 1; }", "has no set accessor"},
        {"class A { int max; int F() { return max(1, 2); } }", "`::max`"},
        {"int F(bool b) { if (b) return 1; }", "not all paths return"},
        {"int &F() { int n; return n; }", "a reference can only be returned"},
        {"void F(vec3 &v) { v.x = 1; }", "`&out`"},
        {"void F(int a) {} void G() { F('x'); }", "1:31: this is of type 'string', where 'int' is needed"},
        {"void F(int a) {} void G() { F(); }", "there is `void F(int a)`"},
        {"void F(int8) {} void F(int16) {} void G() { F(1); }", "equally well"},
        {"void F() {} void F() {}", "main.as:1 declares it too"},
        {"enum E { A } void F() { E e = 1; }", "write `E(value)`"},
        {"enum E { A } void F() { E e = E.A; }", "two colons"},
        {"void F(int n) { switch (n) { case 1: case 1: break; } }", "has this case already"},
        {"void F(int n) { switch (n) { case n: break; } }", "must be a constant"},
        {"void F() { break; }", "no loop or switch"},
        {"void F() { auto f = function() {}; }", "type of this anonymous function"},
        {"mixin class M { void G() { nope(); } } class A : M {} class B : M {}", "No matching symbol 'nope'"},
        {"void F() { int n = 99999999999999999999; }", "too large"},
    };
    for (const auto& [source, expected] : cases) {
        const std::string mistakes = Mistakes(source);
        EXPECT_THAT(mistakes, HasSubstr(expected)) << source;
        EXPECT_EQ(std::ranges::count(mistakes, '\n'), 1) << source << '\n' << mistakes;
    }
}

TEST(Mistakes, DoNotHideOneAnother) {
    EXPECT_EQ(std::ranges::count(Mistakes(R"(class A : Nope { Missing m; int n = ; }
        void F() { int a = 1 +; one(two, function() { three(); }); string s = vec3() * "x" - 1; }
        void G() { if (four) { five++; } })"),
                                 '\n'),
              10);
}

TEST(Limits, RefuseWhatNestsOrGrowsWithoutEnd) {
    std::string classes = "class C0 {}";
    std::string constants;
    std::string defaults = "int F40() { return 0; }";
    for (int i = 0; i < 5000; ++i) {
        classes.insert(0, fmt::format("class C{} : C{} {{}}", i + 1, i));
        constants += fmt::format("const int k{} = k{};", i, i + 1);
        if (i < 40) defaults += fmt::format("int F{0}(int a = F{1}(), int b = F{1}()) {{ return 0; }}", i, i + 1);
    }
    const std::initializer_list<std::array<std::string, 2>> cases{
        {"int a = " + Repeated("(", 5000), "open brackets"},
        {"int a = " + Repeated("- ", 50'000) + "1;", "too long"},
        {"int a = 1" + Repeated("+ 1", 50'000) + ";", "too long"},
        {"void F(A a) { a" + Repeated(".b", 50'000) + "; }", "too long"},
        {"void F() { " + Repeated("while (true) ", 50'000) + "; }", "too long"},
        {"int" + Repeated("[]", 50) + " a;", "dimensions"},
        {Repeated(" ", (1 << 24) + 1), "this file is too long"},
        {"int " + Repeated("a", 5000) + ";", "name is too long"},
        {Repeated("$", 5000), "too many errors"},
        {classes, "100 deep"},
        {constants + "const int k5000 = 1;", "too long"},
        {defaults + "int a = F0();", "default arguments"},
    };
    for (const auto& [source, expected] : cases)
        EXPECT_THAT(Mistakes(source), HasSubstr(expected)) << source.substr(0, 40);
}

}  // namespace
}  // namespace tickwork::script::test
