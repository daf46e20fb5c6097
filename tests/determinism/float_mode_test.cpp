// A host in another floating-point mode gets the same bits, and has its mode back afterwards.

#include "tickwork/base/float_mode.h"

#include <array>
#include <cfenv>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "determinism/orrery.h"
#include "support/errors.h"
#ifdef TICKWORK_AI
#include "tickwork/nav/nav.h"
#include "tickwork/physics/physics.h"
#endif

namespace tickwork::test {
namespace {

struct Mode {
    const char* name;
    void (*set)();

    friend void PrintTo(const Mode& mode, std::ostream* out) { *out << mode.name; }
};

void FlushDenormals() {
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040U);
#else
    asm volatile("msr fpcr, %0" : : "r"(1UL << 24U));
#endif
}

constexpr std::array kModes{
    Mode{"RoundingUp", [] { std::fesetround(FE_UPWARD); }},
    Mode{"RoundingDown", [] { std::fesetround(FE_DOWNWARD); }},
    Mode{"RoundingToZero", [] { std::fesetround(FE_TOWARDZERO); }},
    Mode{"FlushingDenormals", FlushDenormals},
#ifdef __x86_64__  // Few ARM64 processors can trap.
    Mode{"Trapping", [] { feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW); }},
#endif
};

/// Something that differs between any two of the modes.
std::array<double, 3> Symptoms() {
    if (fegetexcept() != 0) return {static_cast<double>(fegetexcept())};
    const volatile double one = 1;
    const volatile double tiny = 1e-300;
    return {one / 10, -one / 10, tiny * 1e-10 != 0 ? one : 0};
}

class HostMode : public testing::TestWithParam<Mode> {
protected:
    /// What `run` returns in the mode, which it must leave as it is.
    template <class Run>
    static auto InMode(Run run) {
        const auto standard = Symptoms();
        GetParam().set();
        const auto before = Symptoms();
        auto result = run();
        const auto after = Symptoms();
        std::fesetenv(FE_DFL_ENV);
        EXPECT_NE(before, standard);
        EXPECT_EQ(after, before);
        return result;
    }
};

TEST_P(HostMode, TheGuardSetsTheStandardMode) {
    const auto guarded = [] {
        const StandardFloatMode outer;
        {
            const StandardFloatMode inner;
        }
        return Symptoms();
    };
    EXPECT_EQ(InMode(guarded), Symptoms());
}

TEST_P(HostMode, AWorldGivesTheSameBits) {
    const auto run = [] { return RunOrrery({.threads = 2}); };
    const Hashes hashes = InMode(run);
    EXPECT_EQ(hashes, run());
}

TEST_P(HostMode, ComesBackAfterAnError) {
    World world(LoadOrrery());
    EXPECT_TRUE(Contains(InMode([&] { return ErrorOf([&] { world.Find("Sun").set_rotation({0, 0, 0, 0}); }); }),
                         "not a rotation"));
}

#ifdef TICKWORK_AI
TEST_P(HostMode, PhysicsAndAiGiveTheSameBits) {
    const auto run = [] {
        World world(LoadProject(TICKWORK_SOURCE_DIR "/tests/state/fixtures/yard", StandardTypes()),
                    {.threads = 2, .print = [](std::string_view /*line*/) {}});
        for (int frame = 0; frame < 30; ++frame) {
            for (const auto& [self, body] : world.View<RigidBody>())
                body.AddImpulseAt({0.01F, 0.03F, 0.07F}, {0.1F, 0.2F, 0.3F});
            world.RunFrame(1.0 / 60);
        }
        const Hit hit = world.System<Physics>().Raycast({0.1F, 9, 0.3F}, {0.1F, -0.7F, 0.2F}, 100);
        const Path path = world.System<Navigation>().FindPath({0.1F, 0, 0.3F}, {3.3F, 0, 1.7F});
        return std::tuple(HashesOf(world), hit.found, hit.position, path.length);
    };
    const auto results = InMode(run);
    EXPECT_TRUE(results == run());
    EXPECT_TRUE(std::get<bool>(results));
}
#endif

INSTANTIATE_TEST_SUITE_P(Each, HostMode, testing::ValuesIn(kModes));

}  // namespace
}  // namespace tickwork::test
