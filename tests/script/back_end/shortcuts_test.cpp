// The quick ways through the library, at the edges where they give way to the general ones.

#include <algorithm>

#include <gtest/gtest.h>

#include "support/standalone.h"

namespace tickwork::test {
namespace {

/// What `Main` shows, with a space for each line end.
std::string Shown(const std::string& statements, const std::string& declarations = "") {
    std::vector<Diagnostic> diagnostics;
    const auto program = Standalone::Compile(declarations + "void Main() {" + statements + "}", diagnostics);
    if (program == nullptr) return Error(diagnostics).what();
    Standalone interpreter(*program, script::Backend::Interpreter, 1'000'000);
    Standalone native(*program, script::Backend::Native, 1'000'000);
    interpreter.RunAll();
    native.RunAll();
    EXPECT_EQ(native.shown.text + native.account, interpreter.shown.text + interpreter.account);
    std::ranges::replace(native.shown.text, '\n', ' ');
    return native.shown.text;
}

TEST(Shortcuts, TellKeysApartByEveryByte) {
    EXPECT_EQ(Shown(R"(
        dictionary d;
        for (int pass = 0; pass < 2; pass++) {
            string blank;
            for (uint length = 0; length <= 20; length++, blank += "-") {
                d[blank] += 1;
                for (uint i = 0; i < length; i++) { string key = blank; key[i] = 0; d[key] += 1; }
            }
        }
        int twice = 0;
        array<string>@ keys = d.getKeys();
        for (uint i = 0; i < keys.length(); i++) { if (int(d[keys[i]]) == 2 && d.delete(keys[i])) twice++; }
        ShowInt(twice); ShowInt(d.getSize());)"),
              "231 0 ");
}

TEST(Shortcuts, ReadAndAddNumbersOfEitherKind) {
    EXPECT_EQ(Shown(R"(
        dictionary d = {{"whole", 300}, {"real", 2.5}, {"text", "t"}};
        d["whole"] -= 1; d["real"] += 1;
        ShowInt(int8(d["whole"])); ShowReal(float(d["whole"])); ShowInt(int(d["real"])); ShowReal(float(d["real"]));
        d["whole"] *= 2; ShowInt(int(d["whole"]));
        ShowText(string(d["text"])); ShowInt(int(d["text"]));)"),
              "43 299 3 3.5 598 t error ");
}

TEST(Shortcuts, RemoveTheLastItemUntilNoneIsLeft) {
    EXPECT_EQ(Shown(R"(
        array<int64> a(10000, 7);
        a.removeLast(); a.resize(10000); ShowInt(a[9999]);
        int64 sum = 0;
        while (!a.isEmpty()) { sum += a[a.length() - 1]; a.removeLast(); }
        ShowInt(sum); a.removeLast();)"),
              "0 69993 error ");
}

TEST(Shortcuts, StartAnObjectInRegistersAfreshInEachTurn) {
    EXPECT_EQ(Shown("for (int i = 1; i < 4; i++) { Sum a, b; if (i != 2) a.Add(i); b = a; b.Add(10); "
                    "ShowText(b.text + b.total + (a is b)); }",
                    "class Sum { int total; string text; void Add(int n) { total += n; text += '+'; } }"),
              "++11false +10false ++13false ");
}

TEST(Constants, GetASignFromADifferenceBelowZero) {
    EXPECT_EQ(Shown("ShowInt((11 - uint64(20)) / 3); ShowInt((uint(1) - uint(9)) / 2);"), "-3 -4 ");
}

}  // namespace
}  // namespace tickwork::test
