// The order of callbacks for C++ components: twins of the cases that scripts run.

#include "world/probe.h"

namespace tickwork::test {
namespace {

using Order = ProbeTest;

TEST_F(Order, AQuietLife) {
    director.verbose = "*";
    Game& game = Begin("{name: T, class: {type: Probe}, components: {Probe: {}}}", {}, {.diagnostics = true});
    const auto both = [](std::initializer_list<const char*> callbacks) {
        std::string text;
        for (const std::string callback : callbacks)
            text.append(text.empty() ? "T " : ", T ").append(callback).append(", T.class ").append(callback);
        return text;
    };
    EXPECT_EQ(game.Printed(), both({"Create", "Init", "Activate", "Created T", "Loaded main"}));
    EXPECT_EQ(game.Run(), both({"Start", "Update", "Diag", "Tick", "PostTick", "Late", "Pre", "PreLate"}));
    EXPECT_EQ(game.Run(), both({"Update", "Diag", "Fixed", "Tick", "PostTick", "Late", "PostFixed", "Pre", "PreLate"}));
    game->End();
    EXPECT_EQ(game.Printed(), both({"Deactivate", "Destroy"}));
}

template <char kLetter>
struct Noisy {
    static inline std::string
        log;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): a constructor gets no context
    Noisy() { Noisy<' '>::log += kLetter; }
    Noisy(Noisy&& /*other*/) noexcept = default;
    ~Noisy() { (Noisy<' '>::log += '~') += kLetter; }
};

TEST_F(Order, TheEntityClassIsConstructedAndDestructedFirst) {
    types.Component<Noisy<'a'>>("A");
    types.Component<Noisy<'b'>>("B");
    types.Component<Noisy<'E'>>("E");
    Noisy<' '>::log.clear();
    Begin("{name: T, class: {type: E}, components: {A: , B: }}")->End();
    EXPECT_EQ(Noisy<' '>::log, "Eab~E~a~b");
}

TEST_F(Order, ComponentsRunAsDeclaredOrByKey) {
    const std::string entity = "{name: T, class: {type: Probe}, components: {z: {type: Probe}, a: {type: Probe}}}";
    director.verbose = "Update";
    Game& declared = Begin(entity);
    AddTo<Probe>(declared->Find("T"));
    EXPECT_EQ(declared.Run(), "T.z Update, T.a Update, T.r0 Update, T.class Update");

    Game& by_key = Begin(entity, {{"tickwork.yaml", "component_order: key"}});
    for (int i = 0; i <= 10; ++i) {
        const Ref<Probe> added = AddTo<Probe>(by_key->Find("T"));
        if (i != 2 && i != 10) added.Remove();
    }
    EXPECT_EQ(by_key.Run(), "T.a Update, T.r10 Update, T.r2 Update, T.z Update, T.class Update");
}

TEST_F(Order, WhatIsAddedIsUsableAtOnceAndStartsNextFrame) {
    Game& game = Begin(P("A") + P("B"));
    director.verbose = "Init Start Update";
    director.cues["A Update"] = [](Self self) {
        if (self.world().frame() != 0) return;
        self.world().Spawn("probe");
        AddTo<Probe>(self.entity());
        AddTo<Probe>(self.world().Find("B"));
    };
    EXPECT_EQ(game.Run(), "A Start, B Start, A Update, probe Init, A.r0 Init, B.r1 Init, B Update");
    EXPECT_EQ(game.Run(),
              "A.r0 Start, B.r1 Start, probe Start, A Update, A.r0 Update, B Update, B.r1 Update, probe Update");
}

TEST_F(Order, DestructionInAPassWaitsForTheFrameEnd) {
    Game& game = Begin(P("A") + P("B") + P("C", "children: [" + P("Cub") + "]") + P("D"));
    director.verbose = "Update Destroy";
    const Entity c = game->Find("C");
    director.cues["A Update"] = [&](Self self) {
        self.entity().Destroy();
        c.Destroy();
        c.Destroy();
        self.world().Spawn("probe").Destroy();
        EXPECT_EQ(c.name(), "C");
        EXPECT_EQ(self.world().Find("C"), Entity());
    };
    EXPECT_EQ(game.Run(), "A Update, B Update, D Update, A Destroy, Cub Destroy, C Destroy, probe Destroy");
    EXPECT_EQ(game.Run(), "B Update, D Update");
    EXPECT_ERROR(c.name(), "has been destroyed");
}

TEST_F(Order, MasksAndSwitchesTakeEffectWithinThePass) {
    Game& game = Begin(P("Boss") + P("P", "children: [" + P("Q") + "]"));
    const Entity target = game->Find("P");
    director.verbose = "Update Activate Deactivate";
    auto& boss = director.cues["Boss Update"];
    boss = [&](Self /*self*/) { Of<Probe>(target).ClearEventMask(EntityEvent::Update); };
    EXPECT_EQ(game.Run(), "Boss Update, Q Update");
    boss = [&](Self /*self*/) {
        Of<Probe>(target).SetEventMask(EntityEvent::All);
        target.SetActive(false);
    };
    EXPECT_EQ(game.Run(), "Boss Update, Q Deactivate, P Deactivate");
    boss = [&](Self /*self*/) { target.SetActive(true); };
    EXPECT_EQ(game.Run(), "Boss Update, P Activate, Q Activate, P Update, Q Update");
}

TEST_F(Order, ReparentingKeepsThePoseAndTellsAllThree) {
    Game& game = Begin(P("Rack", "position: [1, 0, 0], children: [" + P("Gun", "position: [2, 0, 0]") + "]") +
                       P("Hand", "position: [10, 0, 0]"));
    director.verbose = "*";
    const Entity gun = game->Find("Rack/Gun");
    const Entity hand = game->Find("Hand");
    gun.SetParent(hand);
    EXPECT_EQ(game.Printed(), "Gun RemovedFrom Rack, Rack Lost Gun, Gun AddedTo Hand, Hand Gained Gun");
    EXPECT_EQ(gun.position(), vec3(3, 0, 0));
    EXPECT_ERROR(hand.SetParent(gun), "cycle");
    hand.Teleport({20, 0, 0});
    EXPECT_EQ(game.Printed(), "Hand Reset, Gun Reset");
    EXPECT_EQ(gun.position(), vec3(13, 0, 0));

    director.verbose = "Lost Gained AddedTo Activate Deactivate";
    game->Spawn("probe", {.parent = hand}).Destroy();
    EXPECT_EQ(game.Run(), "probe Activate, probe AddedTo Hand, Hand Gained probe, Hand Lost probe, probe Deactivate");
}

TEST_F(Order, ASceneChangeSparesWhatPersists) {
    Game& game =
        Begin(P("Old", "children: [" + P("Hero") + "]"), {{"scenes/cellar.yaml", "entities: [" + P("New") + "]"}});
    director.verbose = "Start Destroy Loaded";
    game->Persist(game->Find("Hero"));
    game->LoadScene("main");
    game->LoadScene("cellar");
    EXPECT_ERROR(game->LoadScene("celar"), "did you mean 'cellar'?");
    EXPECT_EQ(game.Run(), "Old Start, Hero Start, Old Destroy, Hero Loaded cellar, New Loaded cellar");
    EXPECT_EQ(game.Run(), "New Start");
    EXPECT_EQ(game->scene(), "cellar");
}

TEST_F(Order, TimersFireByDueTimeAndDieWithTheirOwner) {
    Game& game = Begin(P("A") + P("B") + P("C"));
    director.verbose = "Ring";
    const auto probe = [&](const char* name) { return Of<Probe>(game->Find(name)); };
    const Timer pulse = probe("B").CallLater(&Probe::Ring, 2.0 / 60, true);
    probe("A").CallLater(&Probe::Ring, 2.0 / 60);
    probe("C").CallLater(&Probe::Ring, 0.1F);
    director.cues["A Ring"] = [](Self self) { self.CallLater(&Probe::Ring, 0); };
    EXPECT_EQ(game.Run(), "");
    EXPECT_DOUBLE_EQ(pulse.remaining(), 1.0 / 60);
    EXPECT_EQ(game.Run(), "B Ring, A Ring");
    game->Find("A").Destroy();
    EXPECT_EQ(game.Run(4), "B Ring, B Ring, C Ring");
    EXPECT_TRUE(pulse.Cancel());
    EXPECT_FALSE(pulse.Cancel());
    EXPECT_ERROR(probe("B").CallLater(&Probe::Ring, 0, true), "period");
    EXPECT_ERROR(probe("B").CallLater(&Probe::OnStart, 1), "must describe");
}

TEST_F(Order, ATopicReachesThoseSubscribedWhenItWasPublished) {
    Game& game = Begin(P("A") + P("B") + P("C") + P("D"));
    director.verbose = "Hear";
    const auto probe = [&](const char* name) { return Of<Probe>(game->Find(name)); };
    for (const char* name : {"C", "B", "A"}) probe(name).Subscribe("news", &Probe::Hear);
    director.cues["C Hear"] = [&](Self self) {
        probe("B").Unsubscribe("news");
        probe("D").Subscribe("news", &Probe::Hear);
        self.Unsubscribe("news");
    };
    game->Publish("news", {.text = "1"});
    game->Publish("news", {.text = "2"});
    EXPECT_EQ(game.Printed(), "C Hear 1, A Hear 1, A Hear 2, D Hear 2");
}

TEST_F(Order, APressIsSeenByOneFrameAndOneTickAtAnyRate) {
    for (const double fps : {20, 60, 240}) {
        Game& game = Begin(P("A"), {{"tickwork.yaml", "input: {jump: [space]}"}});
        int frames = 0;
        int ticks = 0;
        director.cues["A Update"] = [&](Self self) { frames += self.world().input().Pressed("jump") ? 1 : 0; };
        director.cues["A Tick"] = [&](Self self) { ticks += self.world().input().Pressed("jump") ? 1 : 0; };
        for (const float value : {1.0F, 0.0F, 1.0F, 0.0F}) game->input().Set("jump", value);
        for (int frame = 0; frame < 20; ++frame) game->RunFrame(FrameLength(frame, fps));
        EXPECT_EQ(std::pair(frames, ticks), std::pair(2, 2)) << fps;
        EXPECT_ERROR(game->input().Down("jmup"), "did you mean 'jump'?");
    }
}

TEST_F(Order, ALongFrameIsCutAndCounted) {
    Game& game = Begin("");
    game->RunFrame(1.0);
    EXPECT_EQ(game->tick(), 15);
    EXPECT_DOUBLE_EQ(game->lost_time(), 0.75);
}

TEST_F(Order, AnErrorEndsOneCallbackAndIsCounted) {
    director.verbose = "Update";
    director.cues["A Init"] = director.cues["B Update"] = [](Self /*self*/) { throw std::runtime_error("oops"); };
    Game& game = Begin(P("A") + P("B") + P("C"));
    EXPECT_EQ(game.Run(2), "B Update, C Update, B Update, C Update");
    ASSERT_EQ(game->errors().size(), 1);
    EXPECT_EQ(game->errors()[0].count, 3);
    EXPECT_TRUE(Contains(game.reported, "in entity A (id 1), component Probe"));
}

TEST_F(Order, ChainsThatNeverEndAreStopped) {
    Game& game = Begin(P("A"));
    director.cues["A Message"] = [](Self self) {
        self.entity().Send({});
        self.entity().Send({});
    };
    game->Find("A").Send({});
    EXPECT_TRUE(Contains(game.reported, "limit of 100 deep: ... -> Send on A"));

    director.cues["probe Destroy"] = [](Self self) { self.world().Spawn("probe").Destroy(); };
    game->Spawn("probe").Destroy();
    game.Run();
    EXPECT_TRUE(Contains(game.reported, "the destruction step keeps creating 'probe'"));

    director.cues["probe Destroy"] = [](Self self) { self.world().Spawn("probe"); };
    game->Spawn("probe");
    game->End();
    EXPECT_TRUE(Contains(game.reported, "probe is still being spawned"));
}

}  // namespace
}  // namespace tickwork::test
