#include "hosting/manual.h"
#include "support/temp_folder.h"
#include "tickwork/tickwork.h"

namespace tickwork::test {
namespace {

struct Telemetry {
    int samples = 0;
    void Sample() { ++samples; }
};

struct Sampler {
    Telemetry* telemetry = nullptr;
    void OnUpdate(float /*dt*/) const { telemetry->Sample(); }
};

/// In each frame, a C++ component and a script each take a sample. None may reach the shared object.
class Provided : public testing::Test {
protected:
    Provided() {
        types.Provide("Telemetry", shared).Method("Sample", &Telemetry::Sample);
        types.Component<Sampler>("Sampler").Inject(&Sampler::telemetry);
        folder.Write("scenes/main.yaml", "entities: [{components: {Sampler: , Probe: }}]");
        WriteProbe("");
        own_options.provided.Set(own);
    }
    ~Provided() override { EXPECT_EQ(shared.samples, 0); }

    void WriteProbe(const std::string& members) const {
        folder.Write("scripts/probe.as", R"(class Probe : Component {
    [Inject] Telemetry@ telemetry;
    void OnUpdate(float dt) override {
        telemetry.Sample();
    }
)" + members + "}");
    }
    [[nodiscard]] Project Load() const { return LoadProject(folder.path(), types); }

    /// Returns how many samples a frame added to `own`.
    int SamplesOfFrame(World& world) {
        own.samples = 0;
        world.RunFrame(FrameLength(0, 60));
        EXPECT_TRUE(world.errors().empty());
        return own.samples;
    }

    TempFolder folder;
    Registry types = StandardTypes();
    Telemetry shared;
    Telemetry own;
    WorldOptions own_options;
};

TEST_F(Provided, EachWorldHasItsOwnOrElseTheShared) {
    const Project project = Load();

    Telemetry match_telemetry;
    tickwork::WorldOptions options;
    options.provided.Set(match_telemetry);
    tickwork::World match(project, options);

    World plain(project);
    match.RunFrame(0.01);
    plain.Restore(match.Snapshot());
    plain.RunFrame(0.01);
    match.Restore(plain.Snapshot());
    match.RunFrame(0.01);
    EXPECT_EQ(match_telemetry.samples, 4);
    EXPECT_EQ(std::exchange(shared.samples, 0), 2);
    EXPECT_EQ(&match.Service<Telemetry>(), &match_telemetry);
    EXPECT_TRUE(HoldsTheExampleOf("Objects for one world"));
}

TEST_F(Provided, ATypeThatWasNotProvidedIsRefused) {
    struct Derived : Telemetry {
    } derived;
    Sampler component;
    EXPECT_ERROR(World(Load(), {.provided = ProvidedObjects().Set(derived)}).frame(), "Set<Base>");
    EXPECT_ERROR(World(Load(), {.provided = ProvidedObjects().Set(component)}).frame(), "the type Sampler");
    World world(Load(), {.provided = ProvidedObjects().Set<Telemetry>(derived)});
    world.RunFrame(0.01);
    EXPECT_EQ(derived.samples, 2);
}

TEST_F(Provided, ClonesInheritThemUnlessGivenOthers) {
    const World world(Load(), own_options);
    EXPECT_EQ(SamplesOfFrame(*world.Clone()), 2);
    EXPECT_EQ(SamplesOfFrame(*world.Clone({.seed = 1})), 2);
    Telemetry other;
    EXPECT_EQ(SamplesOfFrame(*world.Clone({.provided = ProvidedObjects().Set(other)})), 0);
    EXPECT_EQ(other.samples, 2);
}

TEST_F(Provided, TheyLastThroughALoadAndAReload) {
    World world(Load(), own_options);
    LoadFromBytes(world, SaveToBytes(world));
    EXPECT_EQ(SamplesOfFrame(world), 2);
    WriteProbe("void OnLateUpdate(float dt) override { telemetry.Sample(); }");
    Reload(world);
    EXPECT_EQ(SamplesOfFrame(world), 3);
}

TEST_F(Provided, TheTwinsThatCheckAWorldUseThem) {
    World world(Load(), own_options);
    {
        const Verifier verifier(world);
        EXPECT_EQ(SamplesOfFrame(world), 4);
    }
    const RollbackCheck check(world, 1);
    SamplesOfFrame(world);
    EXPECT_GT(SamplesOfFrame(world), 2);
}

TEST_F(Provided, BothWorldsOfARollbackGameAndTheLocalViewUseThem) {
    WriteProbe("void OnLocalFrame(float dt) override { telemetry.Sample(); }");
    RollbackHost game(Load(), Listen().transport, {.world = own_options, .desync_folder = folder.path()});
    for (int i = 0; i < 5; ++i) game.RunFrame();
    EXPECT_GT(game.confirmed_frames(), 0);
    EXPECT_EQ(&game.world().Service<Telemetry>(), &own);
    EXPECT_EQ(&game.confirmed_world().Service<Telemetry>(), &own);
    own.samples = 0;
    game.world().System<LocalView>().Update(1);
    EXPECT_EQ(own.samples, 1);
}

TEST_F(Provided, TheDebuggersPastUsesThem) {
    /// At the end, it goes back to the start once.
    struct Rewinder final : debug::Client {
        debug::Motion OnStop(const debug::Stop& /*stop*/) override {
            return {stops++ == 0 ? debug::Motion::Kind::ReverseContinue : debug::Motion::Kind::Continue};
        }
        void Poll() override {}
        void OnOutput(debug::Channel /*channel*/, std::string_view /*text*/) override {}
        int stops = 0;
    } client;
    const debug::Launch launch{
        .project = folder.path(), .frames = 3, .stop_on_exit = true, .provided = own_options.provided};
    debug::Debugger(types, launch, client).Run();
    EXPECT_GT(own.samples, 6);
}

}  // namespace
}  // namespace tickwork::test
