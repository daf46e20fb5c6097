#include <cmath>

#include "support/errors.h"
#include "tickwork/reflect/describe.h"

namespace tickwork {
namespace {

enum class Mood : std::uint8_t { Calm, Angry };

struct Stats {
    std::uint8_t level = 1;
    float luck = 0.5F;
};

struct Guard {
    std::string name = "Ada";
    Mood mood = Mood::Calm;
    Stats stats;
    std::vector<vec3> route;
    int secret = 0;

    int Boast(int times, std::string_view word) const { return times * static_cast<int>(word.size()) + stats.level; }
};

class Reflect : public testing::Test {
protected:
    Reflect() {
        table.Enum<Mood>("Mood", {{"Calm", Mood::Calm}, {"Angry", Mood::Angry}});
        table.Struct<Stats>("Stats")
            .Field("level", &Stats::level)
            .RenamedFrom("rank")
            .Field("luck", &Stats::luck)
            .Range(0, 0.7);
        table.Struct<Guard>("Guard")
            .Field("name", &Guard::name)
            .Field("mood", &Guard::mood)
            .Field("stats", &Guard::stats)
            .Field("route", &Guard::route)
            .Field("secret", &Guard::secret, Access::Private)
            .Method("Boast", &Guard::Boast, {"times", "word"});
    }

    Value Given(std::string_view field, const Value& value) {
        return Convert(table.Of<Guard>().RequireField(field), value);
    }

    TypeTable table;
};

TEST_F(Reflect, WhatIsReadCanBeWritten) {
    const Guard original{"Bo", Mood::Angry, {7, 0.25F}, {{1, 2, 3}}, 9};
    const Value value = Read(table.Of<Guard>(), &original);
    EXPECT_EQ(value.ToString(),
              R"({name: "Bo", mood: "Angry", stats: {level: 7, luck: 0.25}, route: [[1, 2, 3]], secret: 9})");
    Guard copy;
    Write(table.Of<Guard>(), &copy, value);
    EXPECT_EQ(Read(table.Of<Guard>(), &copy), value);
}

TEST_F(Reflect, ConvertNamesTheFieldAndTheCause) {
    EXPECT_ERROR(Given("stats", Fields{{"level", 256}}), "field 'stats.level': 256 is out of range for uint8");
    EXPECT_ERROR(Given("stats", Fields{{"level", 1.5}}), "whole number");
    EXPECT_ERROR(Given("stats", Fields{{"luck", 0.8}}), "from 0 to 0.7");
    EXPECT_ERROR(Given("stats", Fields{{"luck", NAN}}), "NaN");
    EXPECT_ERROR(Given("stats", Fields{{"lcuk", 0}}), "did you mean 'luck'?");
    EXPECT_ERROR(Given("mood", "Angy"), "did you mean 'Angry'?");
    EXPECT_ERROR(Given("mood", 5), "not a Mood");
    EXPECT_ERROR(Given("route", (Value::List{vec3(0), Value::List{1, 2}})), "field 'route[1]'");
    EXPECT_ERROR(Given("name", 3), "expected string, not 3");
    EXPECT_ERROR(Given("secret", 3), "private");
}

TEST_F(Reflect, ABoundOfARangeIsInsideIt) {
    EXPECT_EQ(Given("stats", Fields{{"luck", 0.7}}), Value(Fields{{"luck", 0.7F}}));
}

TEST_F(Reflect, MigrateFollowsRenamesWidensAndReportsTheRest) {
    std::vector<std::string> dropped;
    const auto fitted =
        Migrate(table.Of<Stats>(), Fields{{"rank", 3}, {"luck", 2}, {"gone", true}}, "Stats",
                [&](const std::string& path, const std::string& /*reason*/) { dropped.push_back(path); });
    EXPECT_EQ(fitted, Value(Fields{{"level", 3U}, {"luck", 2.0F}}));
    EXPECT_EQ(dropped, std::vector<std::string>{"Stats.gone"});
}

TEST_F(Reflect, AMethodIsCalledThroughItsDescription) {
    Guard guard;
    const int times = 2;
    const std::string word = "abc";
    const std::array<const void*, 2> arguments{&times, &word};
    int result = 0;
    table.Of<Guard>().methods.at(0).invoke(&guard, nullptr, arguments.data(), &result);
    EXPECT_EQ(result, 7);
}

TEST_F(Reflect, MistakesInADescriptionAreErrors) {
    struct Other {
        int a = 0;
    };
    EXPECT_ERROR(table.Of<Other>().name, "has not been described");
    EXPECT_ERROR(table.Struct<Other>("Stats"), "two types are named 'Stats'");
    EXPECT_ERROR(table.Struct<Other>("Other").Field("a", &Other::a).Field("a", &Other::a), "two fields");
}

TEST(Value, EqualityIsBitForBit) {
    EXPECT_EQ(Value(NAN), Value(NAN));
    EXPECT_NE(Value(0.0), Value(-0.0));
    EXPECT_NE(Value(1), Value(1.0));
}

TEST(Value, MapsMergeAndListsReplace) {
    Value value = Fields{{"a", Fields{{"x", 1}, {"y", 2}}}, {"b", Value::List{1, 2}}};
    value.Merge(Fields{{"a", Fields{{"y", 3}}}, {"b", Value::List{4}}, {"c d", "\n"}});
    EXPECT_EQ(value.ToString(), R"({a: {x: 1, y: 3}, b: [4], "c d": "\x0a"})");
}

}  // namespace
}  // namespace tickwork
