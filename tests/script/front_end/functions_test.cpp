#include "script/front_end/sandbox.h"

namespace tickwork::script::test {
namespace {

TEST(Overloads, TakeTheCheapestConversion) {
    EXPECT_EQ(
        Output(
            R"(int8 small; F(1); F(small); F(1.5f); F(E::A); F("x"); F(Derived()); G(Derived()); G(null); H({1}); H({{"a", 1}});)",
            R"(enum E { A } class Base {} class Derived : Base {}
                        void F(int) { Print("int"); } void F(double) { Print("double"); } void F(string) { Print("string"); }
                        void F(Base@) { Print("base"); } void F(Derived@) { Print("derived"); } void G(const Base@ b) { Print(b is null); }
                        void H(array<int> a) { Print("array"); } void H(dictionary d) { Print("dictionary"); })"),
        "int int double int string derived false true array dictionary");
}

TEST(Arguments, HaveDefaultsAndNames) {
    EXPECT_EQ(Output("int base = 9; F(1); F(1, c: 5); F(c: 1, a: 2); N::G();",
                     R"(int base = 2; void F(int a, int b = base * 2, int c = 0) { Print("" + a + b + c); }
                        namespace N { int base = 7; void G(int a = base) { Print(a); } })"),
              "140 145 241 7");
}

TEST(References, GoInOutOrBoth) {
    EXPECT_EQ(
        Output(
            R"(Box box; Value(box); In(box); Print(box.size); Both(box); Print(box.size);
                        double n; string s; Box@ h; array<int> a(1); Out(n, s, h, box); Print(n + s + h.size + box.size); Out(a[0], void, null, void); Print(a);
                        Slot(0) = 4; Slot(1)++; Where().y = 2; Print(slots); Print(where);)",
            R"(class Box { int size = 1; } void Value(Box b) { b.size = 2; } void In(Box &in b) { b.size = 3; } void Both(Box& b) { b.size = 4; }
                        void Out(int &out n, string &out s, Box@ &out h, Box &out b) { n = 5; s = "s"; @h = Box(); b.size += 6; }
                        array<int> slots(2); int &Slot(int i) { return slots[i]; } vec3 where; vec3 &Where() { return where; })"),
        "1 4 5s17 [5] [4, 1] (0, 2, 0)");
}

TEST(Funcdefs, HoldFunctionsAndMethods) {
    EXPECT_EQ(
        Output(
            R"(Op@ f = @Twice; Print(f(2)); Print(f is @Twice); Base@ b = Derived(); @f = Op(b.Add); Print(f(2)); @f = function(n) { return -n; };
                        array<Op@> all = {f, Twice}; Print(all[0](1) + all[1](4)); Real@ r = floor; Print(r(2.5)); Base::Own@ own = Twice; Print(own(1));
                        dictionary d = {{"f", @Twice}}; Print(cast<Op>(d["f"])(8)); @f = null; f(1);)",
            R"(funcdef int Op(int n); funcdef double Real(double); int Twice(int n) { return 2 * n; }
                        class Base { funcdef int Own(int); int Add(int n) { return n; } } class Derived : Base { int by = 5; int Add(int n) { return n + by; } })"),
        "4 true 7 7 2 2 16 error: a null handle was used");
}

TEST(AnonymousFunctions, CopyLocalsAndKeepThis) {
    EXPECT_EQ(
        Output(
            R"(array<Act@> acts; array<int> list = {1}; for (int i = 0; i < 2; i++) acts.insertLast(function() { Print(i + list.length()); i += 10; });
                        list.resize(0); acts[0](); acts[1](); acts[0]();
                        Counter c; Act@ count = c.Make(3); count(); count(); Print(c.total);)",
            R"(funcdef void Act();
                        class Counter { int total; Act@ Make(int by) { return function() { Act@ inner = function() { Add(by); }; inner(); }; }
                                        private void Add(int n) { total += n; } })"),
        "1 2 11 6");
}

TEST(Recursion, EndsAtTheLimit) {
    constexpr const char* kSum = "int Sum(int n) { return n == 0 ? 0 : n + Sum(n - 1); }";
    EXPECT_EQ(Output("Print(Sum(900));", kSum), "405450");
    EXPECT_THAT(Output("Print(Sum(2000));", kSum), HasSubstr("stack overflow"));
}

}  // namespace
}  // namespace tickwork::script::test
