// Numbers, enums, globals and statements.

#include "script/front_end/sandbox.h"

namespace tickwork::script::test {
namespace {

TEST(Numbers, WrapOrSaturate) {
    EXPECT_EQ(Output("int i = 2147483647; Print(i + 1); int8 s = 127; s++; Print(s); uint8 b = 0; b -= 1; Print(b);"
                     "uint u = 1; Print(-u); Print(~u); Print(u - 2); Print(int64(i) * 2);"),
              "-2147483648 -128 255 -1 4294967294 4294967295 4294967294");
    for (const char* qualifier : {"", "const "}) {
        EXPECT_EQ(Output(std::string(qualifier) +
                         "double big = 1e30; Print(int8(big)); Print(uint16(-big)); Print(int(-big));"
                         "Print(uint64(big)); Print(int(sqrt(-big))); Print(int(-2.9));"),
                  "127 0 -2147483648 18446744073709551615 0 -2");
    }
}

TEST(Numbers, ShiftDivideAndRaise) {
    EXPECT_EQ(
        Output("int n = -8; Print(n >> 1); Print(n >>> 1); Print(1 << 33); Print(n / 3); Print(n % 3); Print(7.5 % 2);"
               "Print(n ** 3); Print(2 ** -1); Print(2.0 ** 0.5 == pow(2, 0.5)); float f = 2; Print(f ** 3);"),
        "2147483644 -4 2 -2 -2 1.5 -512 0 true 8");
    EXPECT_EQ(Output("int zero; Print(1 / zero);"), "error: division by zero");
    EXPECT_EQ(Output("int two = 2; Print(two ** 30); Print((-two) ** 31); Print(two ** 31);"),
              "1073741824 -2147483648 error: overflow in `**`");
}

TEST(Numbers, KeepTheirWholePartInText) {
    EXPECT_EQ(
        Output(
            R"(Print("" + 1234567.0); Print("" + 999999.7); Print(16777216.0f + ""); Print("" + 0.00001234); Print("" + 1.0 / 3);)"),
        "1234567 1000000 16777216 1.234e-05 0.333333");
}

TEST(Evaluation, RunsArgumentsFromTheRightAndOperandsFromTheLeft) {
    constexpr const char* kHelpers = "int N(int n) { Print(n); return n; } void F(int a, int b) {} array<int> g(3);";
    EXPECT_EQ(
        Output("F(N(1), N(2)); N(3) + N(4); N(5) > N(6); g[N(0)] = N(7); g[N(1)] += N(8); array<int> a = {N(1), N(2)};",
               kHelpers),
        "2 1 3 4 5 6 7 0 8 1 1 2");
    EXPECT_EQ(Output(R"(N(0) > 1 && N(9) > 1; N(2) > 1 || N(9) > 1; "" + N(3) + N(4); N(2) ** N(3);)", kHelpers),
              "0 2 3 4 2 3");
}

TEST(Enums, CountOnAndAreFoundByTheirUse) {
    EXPECT_EQ(
        Output(
            R"(Mood m = Calm; Sea s = Calm; Print(m); Print("" + Angry); Print(s == Calm); m = Mood(kLast); Print(string(m));
                        m |= Angry; Print(m); Print(Deep::Level::Low + Deep::High);)",
            "enum Mood { Calm = 2, Angry, Sad = Angry * 4, } enum Sea { Calm } const int kLast = Mood::Sad;"
            "namespace Deep { enum Level { Low = -1, High = 5 } }"),
        "Calm 3 true Sad 15 4");
}

TEST(Globals, GetTheirValuesInTheOrderOfNeed) {
    EXPECT_EQ(Output("Print(text); Print(early); Print(A::B::x + A::x + ::A::B::Get()); real r = 1.5; Print(r); "
                     "Print(found.length());",
                     R"(string text = "n" + early; int early = late + 1; int late = Seven(); int Seven() { return 7; }
                        namespace A { int x = 1; namespace B { int x = 10; int Get() { return x + A::x; } } }
                        typedef double real; auto found = text.split("8");)"),
              "n8 8 22 1.5 2");
    EXPECT_THAT(Mistakes("int a = b; int b = a;"), HasSubstr("before it has a value"));
    EXPECT_EQ(Output("", "int n = Count(); array<int> items; int Count() { items.insertLast(1); return 1; }"),
              "error: a null handle was used");
}

TEST(Statements, Loop) {
    EXPECT_EQ(
        Output("for (int i = 0, j = 9; i < j; i++, j -= 2) { if (i == 1) continue; int fresh; Print(i + fresh++); }"
               "int n = 3; do { if (n == 2) continue; Print(n); } while (--n > 0); while (true) { if (++n == 4) break; "
               "} Print(n);"),
        "0 2 3 1 4");
}

TEST(Statements, SwitchOnNumbersAndText) {
    EXPECT_EQ(
        Output(
            R"(for (int i = -1; i < 8; i++) switch (i) { case 0: continue; case 1: case 5: Print("a"); case kTwo: Print("b"); break;
                                                                   case 3: case 4: case 6: break; default: Print(i); }
                        switch ("b" + "c") { case "b": Print(1); case kName: Print(2); break; default: Print(3); }
                        uint all = 0xFFFFFFFF; switch (all) { case -1: Print("all"); })",
            R"(const int kTwo = 2; const string kName = "bc";)"),
        "-1 a b b a b 7 2 all");
}

TEST(Statements, Foreach) {
    EXPECT_EQ(
        Output(
            R"(array<Box> boxes(2); foreach (auto box, uint i : boxes) box.size = i + 1; foreach (Box copy : boxes) copy.size = 0; Print(boxes);
                        dictionary d = {{"b", 2}, {"a", 1}, {"c", 3}}; foreach (int n, string key : d) { d.delete("b"); Print(key + n); }
                        foreach (int n : Upto(3)) { if (n == 1) continue; Print(n); })",
            R"(class Box { int size; }
                        class Upto { int end; Upto(int n) { end = n; } int opForBegin() { return 0; } bool opForEnd(int i) { return i == end; }
                                     int opForNext(int i) { return i + 1; } int opForValue(int i) { return i; } })"),
        "[Box(size: 1), Box(size: 2)] a1 c3 0 2");
}

TEST(Statements, CatchErrors) {
    EXPECT_EQ(
        Output(
            R"(int n = 1; try { try { n = 2; Throw(); n = 3; } catch { Print(getExceptionInfo() + n); array<int> a; a[0] = 1; } }
                        catch { Print(getExceptionInfo()); } for (;;) { try { break; } catch { Print("no"); } } Throw();)",
            R"(int Throw() { throw("mine"); })"),
        "mine2 index 0 is out of bounds for an array of 0 error: mine");
}

TEST(Conditionals, ChooseValuesHandlesAndPlaces) {
    EXPECT_EQ(Output("bool yes = true; int a, b; (yes ? a : b) = 1; (!yes ? a : b) += 2; Print(a + b * 10); Print(yes "
                     "? 1 : 2.5);"
                     "Base@ h = yes ? Left() : Right(); Print(h); @h = !yes ? h : null; Print(h);",
                     "class Base {} class Left : Base {} class Right : Base {}"),
              "21 1 Left() null");
}

}  // namespace
}  // namespace tickwork::script::test
