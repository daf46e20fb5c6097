#include <cmath>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "support/errors.h"
#include "support/temp_folder.h"
#include "tickwork/base/math.h"
#include "tickwork/base/random.h"
#include "tickwork/base/time.h"

namespace tickwork {
namespace {

TEST(Time, FrameLengthsAddUpAtAnyRate) {
    for (const int fps : {1, 60, 144, 11, 997}) {
        Duration total{};
        for (int frame = 0; frame < fps * 10; ++frame) total += FrameLength(frame, fps);
        EXPECT_EQ(total, FromSeconds(10)) << fps;
        EXPECT_EQ(StepsIn(total, 60), 600);
    }
}

TEST(Time, RefusesWhatIsNoLength) {
    EXPECT_ERROR(FromSeconds(-1), "not a time");
    EXPECT_ERROR(FromSeconds(NAN), "not a time");
    EXPECT_ERROR(FrameLength(0, 0), "not a frame rate");
}

TEST(Random, GivesThePublishedSplitMix64Sequence) {
    RandomGenerator random{1234567};
    EXPECT_EQ(random.Bits(), 6457827717110365317U);
    EXPECT_EQ(random.Bits(), 3203168211198807973U);
}

TEST(Random, BetweenReachesBothEnds) {
    RandomGenerator random;
    std::set<int> seen;
    for (int i = 0; i < 200; ++i) seen.insert(random.Between(-1, 2));
    EXPECT_EQ(seen, (std::set{-1, 0, 1, 2}));
}

TEST(Math, EulerAnglesTurnAboutYThenXThenZ) {
    EXPECT_LT(glm::distance(FromEuler({0, 90, 0}) * vec3(0, 0, 1), vec3(1, 0, 0)), 1e-6F);
    EXPECT_LT(glm::distance(FromEuler({90, 90, 0}) * vec3(0, 1, 0), vec3(1, 0, 0)), 1e-6F);
    EXPECT_LT(glm::distance(ToEuler(FromEuler({10, 120, -30})), vec3(10, 120, -30)), 1e-3F);
}

TEST(Math, ToLocalUndoesToParent) {
    const Transform parent{{1, 2, 3}, FromEuler({10, 20, 30}), {2, 3, 4}};
    EXPECT_LT(glm::distance(parent.ToLocal(parent.ToParent(vec3(5, 6, 7))), vec3(5, 6, 7)), 1e-5F);
}

TEST(Diagnostic, ShowsTheLineWithACaret) {
    const Diagnostic diagnostic{"bad", {"a.yaml", 3, 5}, "hp: x", {"in Guard"}};
    EXPECT_EQ(diagnostic.ToString(), "a.yaml:3:5: error: bad\n    3 | hp: x\n      |     ^\n  in Guard");
}

TEST(Suggest, NamesOnlyANearMatch) {
    EXPECT_EQ(Suggest("Helth", {"Health", "Wealthy"}), "; did you mean 'Health'?");
    EXPECT_TRUE(test::Contains(Suggest("health", {"Health"}), "case-sensitive"));
    EXPECT_EQ(Suggest("Door", {"Health"}), "");
}

TEST(Files, TextLosesItsMarkAndOddLineEnds) {
    const test::TempFolder folder;
    folder.Write("a.txt", "\xEF\xBB\xBFone\r\ntwo\rthree\n");
    EXPECT_EQ(ReadText(folder.path() / "a.txt"), "one\ntwo\nthree\n");
    EXPECT_ERROR(ReadText(folder.path() / "b.txt"), "b.txt");
}

TEST(Files, ListingIsSortedAndSkipsWhatEditorsLeave) {
    const test::TempFolder folder;
    for (const char* name : {"s/b.as", "s/a/z.as", "s/.#b.as", "s/b.as~", "s/.git/c.as"}) folder.Write(name, "");
    EXPECT_EQ(ListFiles(folder.path(), "s", {".as"}), (std::vector<std::string>{"s/a/z.as", "s/b.as"}));
}

}  // namespace
}  // namespace tickwork
