#include <map>
#include <random>

#include <fmt/core.h>

#include "script/front_end/sandbox.h"
#include "tickwork/base/math.h"

namespace tickwork::script::test {
namespace {

TEST(String, CopiesNeverSeeOneAnothersChanges) {
    EXPECT_EQ(
        Output(
            R"(string a = "x"; a += "y"; string b = a, c = a; b += "1"; c += "2"; a += a; string d = b; d[0] = 65; d.insert(1, "-"); d.erase(2, 1);
                        Print(a); Print(b); Print(c); Print(d); string n = 5; n += 1.5; n += true; Print(n); n.resize(1); Print(n + n[0]);)"),
        "xyxy xy1 xy2 A-1 51.5true 553");
}

TEST(String, HasItsHelpers) {
    EXPECT_EQ(
        Output(
            R"(string s = " Ünï Code\t"; Print(s.trim().toUpper() + s.toLower().trim()); Print("a.b.c".replace(".", "::"));
                        Print("abc".startsWith("ab") && !"abc".endsWith("b")); Print("abcabc".findFirst("c", 3)); Print("abc".findLastNotOf("c")); Print(s[99]);)"),
        "ÜNï CODEÜnï code a::b::c true 5 1 error: index 99 is out of bounds for a string of 12 bytes");
}

TEST(String, IsBuiltPieceByPieceWithinTheBudget) {
    EXPECT_EQ(Output(R"(string s; for (int i = 0; i < 100000; i++) s += "ab"; Print(s.length());)"), "200000");
}

TEST(Array, HoldsEveryKindOfItem) {
    EXPECT_EQ(
        Output(
            R"(array<quat> turns(1); array<string> words(2, "w"); int[][] grid = {{1}, {}}; grid[1].insertLast(2); grid.insertLast({3, 4}); grid.insertAt(0, grid[2]);
                        auto copy = array<int[]> = {{9}}; copy = grid; copy[0][0] = 0; array<bool> flags = {true, false}; flags.reverse();
                        Print(turns); Print("words " + words); Print(grid); Print(copy == grid); Print(flags); Print(grid.find({2}));)"),
        "[(0, 0, 0, 1)] words [w, w] [[3, 4], [1], [2], [3, 4]] false [false, true] 2");
}

TEST(Array, SortsAndFinds) {
    EXPECT_EQ(
        Output(
            R"(Item a(2), b(1); array<Item@> items = {a, b, Item(2)}; int sign = -1; items.sort(function(x, y) { return x.n * sign < y.n * sign; });
                        Print(items.findByRef(b)); items.sort(Less); Print(items.findByRef(a)); array<double> d = {2, -1, 0.5}; d.sortAsc(); Print(d); Print(d.find(2));)",
            "class Item { int n; Item(int v) { n = v; } } bool Less(const Item@ &in a, const Item@ &in b) { return a.n "
            "< b.n; }"),
        "2 1 [-1, 0.5, 2] 2");
}

TEST(Dictionary, CalculatesWithItsEntries) {
    EXPECT_EQ(
        Output(
            R"(dictionary d; d["n"] -= 1; d["n"]++; d["n"] = d["n"] + 7; d["n"] /= 2; d["f"] = 1.5; d["f"] += 1; d["s"] += "a"; d["s"] += "b";
                        d["v"] = vec3(1, 0, 0); d["v"] += vec3(1, 1, 1); int n = d["n"]; Print(d); Print(n > 2 && d["f"] > 2 && d["s"] == "ab"); d["s"] -= 1;)"),
        "{f: 2.5, n: 3, s: ab, v: (2, 1, 1)} true error: the value is of type 'string', and cannot be read as 'int64'");
}

TEST(Dictionary, CopiesObjectsAndSharesHandles) {
    EXPECT_EQ(
        Output(
            R"(Box box; Box@ h = box; dictionary d = {{"list", h}}; d["copy"] = h; @d["handle"] = box; d["at"] = @box; d.set("set", h); box.size = 1;
                        dictionary e = d; cast<Box>(e["copy"]).size = 2; Print(d); Box@ got; Box into; Print(d.get("handle", @got) && got is box && d.get("at", into));
                        string s = "old"; Print(d.get("copy", s)); Print(s.length() + into.size); Print(int(d["none"])); Print(d.getSize()); Print(d["none"] is null);)",
            "class Box { int size; }"),
        "{at: Box(size: 1), copy: Box(size: 0), handle: Box(size: 1), list: Box(size: 1), set: Box(size: 0)} true "
        "false 1 0 5 true");
}

TEST(Dictionary, AgreesWithAMap) {
    std::mt19937 random(7);  // NOLINT(cert-msc51-cpp)
    std::map<std::string, int> expected;
    std::string statements = "dictionary d;";
    for (int i = 0; i < 1500; ++i) {
        const std::string key = std::to_string(random() % 200);
        const bool erases = random() % 1500 < static_cast<unsigned>(i);
        statements += erases ? fmt::format("d.delete('{}');", key) : fmt::format("d['{}'] += {};", key, i);
        erases ? static_cast<void>(expected.erase(key)) : static_cast<void>(expected[key] += i);
    }
    std::string text;
    for (const auto& [key, value] : expected) text += fmt::format("{}={};", key, value);
    EXPECT_EQ(Output(statements + "string s; foreach (int n, string key : d) s += key + '=' + n + ';'; Print(s);"),
              text);
}

TEST(Text, ShowsACircleOnce) {
    EXPECT_EQ(Output("Link a; @a.next = a; Print(a);", "class Link { Link@ next; }"), "Link(next: ...)");
}

TEST(Vectors, HaveTheBitsThatCppGets) {
    const vec3 a(0.1F, -7.3F, 2.9F);
    const vec3 b(5.7F, 0.3F, -1.1F);
    const vec3 v = (AngleAxis(33, b) * glm::cross(a, b) / glm::distance(a, b)) + (a / glm::length(a) * glm::dot(a, b));
    EXPECT_EQ(
        Output(
            R"(vec3 a(0.1f, -7.3f, 2.9f), b(5.7f, 0.3f, -1.1f); vec3 v = quat::AngleAxis(33, b) * a.Cross(b) / a.Distance(b) + a.Normalized() * a.Dot(b);
                        Print(formatFloat(v.x, "", 0, 12)); Print(formatFloat(v.y, "", 0, 12)); Print(formatFloat(v.z, "", 0, 12));)"),
        fmt::format("{:.12f} {:.12f} {:.12f}", v.x, v.y, v.z));
}

TEST(Vectors, HaveTheirHelpers) {
    EXPECT_EQ(Output("Print(vec3::Forward.Cross(vec3::Up) == vec3::Right); Print(vec3::Up.Angle(vec3(1, 1, 0))); "
                     "Print(Angle(vec3::Zero, vec3::Back));"
                     "Print(vec3::Zero.MoveTowards(vec3(0, 4, 0), 1)); Print(MoveTowards(vec3::One, vec3::Up, 9)); "
                     "Print(MoveTowards(5, 1, 1.5));"),
              "true 45 0 (0, 1, 0) (0, 1, 0) 3.5");
}

}  // namespace
}  // namespace tickwork::script::test
