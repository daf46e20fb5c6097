#include "script/front_end/sandbox.h"

namespace tickwork::script::test {
namespace {

TEST(Classes, AreBuiltFromTheBaseUp) {
    EXPECT_EQ(Output("Derived d(1); Implicit i;",
                     R"(int Say(string s) { Print(s); return 0; } class Part { Part() { Say("part"); } }
                        class Base { int a = Say("a"); Base() { Say("base"); } Base(int n) { Say("base" + n); } }
                        class Derived : Base { int b = Say("b"); Part p; Derived(int n) { Say("before"); super(n + 1); Say("after"); } }
                        class Implicit : Base { int c = Say("c"); })"),
              "part before a base2 b after a base c");
    EXPECT_EQ(Output("Early e;",
                     "class Base { Base() { Use(); } void Use() {} } class Early : Base { array<int> a = {1}; void "
                     "Use() { a.insertLast(1); } }"),
              "error: a null handle was used");
}

TEST(Classes, AreCopiedUnlessHeldByAHandle) {
    EXPECT_EQ(
        Output(R"(Bag a; a.items = {1}; @a.next = a; Bag b = a; b.items[0] = 2; Print(a.items[0]); Print(b.next is a);
                        Bag@ h = a; h = b; Print(a.items[0]); @h = b; Print(h is b); auto same = a; Print(same is a);
                        Bag@ x = Sack(), y = Sack(); cast<Sack>(y).extra = 4; x = y; Print(cast<Sack>(x).extra); x = a;)",
               "class Bag { array<int> items; Bag@ next; } class Sack : Bag { int extra; }"),
        "1 true 2 true true 4 error: an object of type 'Bag' cannot be assigned to one of type 'Sack'");
    EXPECT_EQ(
        Output(
            "Own a; Own b = a; b = a; Take(Own()); Take(a);",
            R"(class Own { Own() { Print("new"); } Own(const Own &in) { Print("copy"); } Own& opAssign(const Own &in) { Print("assign"); return this; } }
                        void Take(Own o) {})"),
        "new copy assign new copy");
}

TEST(Classes, DispatchByWhatTheyAre) {
    EXPECT_EQ(
        Output(
            R"(array<Named@> all = {A(), B(), C(), D(), E(), F()}; string names; foreach (auto each : all) names += each.Name(); Print(names);
                        Print(cast<B>(all[2]) !is null); Print(cast<C>(all[1]) is null); Print(cast<Loud>(all[4]).Shout()); Print(cast<Loud>(null));)",
            R"(interface Named { string Name(); } interface Loud : Named { string Shout(); }
                        mixin class Shouting : Loud { string mark = "!"; string Shout() { return Name() + mark; } string Name() { return "m"; } }
                        abstract class Root : Named { string Name() { return "r"; } }
                        class A : Root {} class B : Root { string Name() override { return "b" + Root::Name(); } } final class C : B { string Name() { return "c"; } }
                        class D : Named { string Name() { return "d"; } } class E : Root, Shouting {} class F : Shouting { string Name() { return "f"; } })"),
        "rbrcdmf true true m! null");
}

TEST(Classes, ChooseConstMethodsForConstObjects) {
    EXPECT_EQ(Output("A a; const A@ c = a; a.F(); c.F();",
                     R"(class A { void F() { Print("any"); } void F() const { Print("const"); } })"),
              "any const");
}

TEST(Operators, AreMethods) {
    EXPECT_EQ(
        Output(
            R"(N a(2), b(3); Print((a + b).v); Print((10 - a).v); Print((-a).v); a += b; Print(a.v); Print(a > b); Print(4 < a); Print(a != b);
                        a++; Print((++a).v); a[1] = 6; a[1] *= 2; Print(a(1, 2)); Print(string(a)); double d = b; Print(d + b); Take(8); Print(cast<Other>(a) is a.other);)",
            R"(class Other {} void Take(const N &in n) { Print(n.v); }
                        class N { int v; Other other; N() {} N(int n) { v = n; }
                            N opAdd(const N &in o) const { return N(v + o.v); } N opSub_r(int n) const { return N(n - v); } N opNeg() const { return N(-v); }
                            N@ opAddAssign(const N &in o) { v += o.v; return this; } int opCmp(const N &in o) const { return v - o.v; }
                            void opPostInc() { v++; } N@ opPreInc() { v++; return this; } int &opIndex(int) { return v; } int opCall(int x, int y) { return v + x + y; }
                            string opConv() const { return "n" + v; } double opImplConv() const { return v; } Other@ opCast() { return other; } })"),
        "5 8 -2 5 true true true 7 15 n12 6 8 true");
}

TEST(Properties, AreReadChangedAndPutBack) {
    EXPECT_EQ(
        Output(
            R"(Body b; b.mass = -1; b.mass += 3; b.mass++; Print(b.mass); Next(b).place.y = 2; Next(b).place += vec3(1, 0, 0); Next(b).place.x *= 5; Print(b.place);
                        b.cell[1] = 4; b.cell[1] += 1; b["k"] = 2; Print(b.cell[1] + b["k"]); b.name[0] = 88; b.name += "!"; Print(b.name);
                        @b.twin = Body(); b.twin.mass = 7; Print(b.twin.mass); level += 2; Print(level); Print(calls);)",
            R"(int calls; Body@ Next(Body@ b) { calls++; return b; } int stored; int level { get { return stored; } set { stored = value * 2; } }
                        class Body { int mass; vec3 at; array<int> cells(2); string text = "ab"; Body@ other;
                            int get_mass() const property { return mass; } void set_mass(int m) property { mass = max(m, 0); }
                            vec3 place { get const { return at; } set { at = value; } } string name { get { return text; } set { text = value; } }
                            Body@ twin { get { return other; } set { @other = value; } }
                            int get_cell(int i) property { return cells[i]; } void set_cell(int i, int v) property { cells[i] = v; }
                            int get_opIndex(const string &in) property { return cells[0]; } void set_opIndex(const string &in, int v) property { cells[0] = v; } })"),
        "4 (5, 2, 0) 7 Xb! 7 4 3");
}

TEST(Properties, ThatGiveCopiesArePutBackAllTheWay) {
    EXPECT_EQ(Output("Outer o; o.middle.inner.n = 3; o.middle.inner.list[0] += 2; Print(o.m.i);",
                     R"(class Inner { int n; array<int> list = {1}; }
                        class Middle { Inner i; Inner inner { get { return i; } set { i = value; } } }
                        class Outer { Middle m; Middle middle { get { return m; } set { m = value; } } })"),
              "Inner(n: 3, list: [3])");
}

TEST(Operators, CannotWriteToAnItemThatTheyRemoved) {
    EXPECT_EQ(Output(R"(words[1] += Thief();)",
                     R"(array<string> words(2); class Thief { string opImplConv() { words.resize(1); return "x"; } })"),
              "error: index 1 is out of bounds for an array of 1");
}

}  // namespace
}  // namespace tickwork::script::test
