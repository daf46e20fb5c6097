Entity Named(const string &in name) { return world.Find(name); }
int DutyOf(const string &in guard) { return Guard::Of(Named(guard)).machine.state; }

// The garden with one guard, the Porter, who walks east along z = 10 from x = 5.
Entity BeginWithThiefAt(vec3 position) {
    world.LoadScene("main");
    Named("Sentry").Destroy();
    Named("Warden").Destroy();
    Named("Watchman").Destroy();
    Entity thief = Named("Thief");
    thief.Teleport(position);
    return thief;
}

[Test]
void TheScriptedRoundIsWonAfterAChase() {
    world.LoadScene("demo");
    RunUntil(function() { return Heist::Get().outcome != Open; }, 60);
    Expect(Heist::Get().outcome == Won);
    Expect(Heist::Get().alarms > 0);
}

[Test]
void StandingInPlainSightLosesAndRestartsAfresh() {
    BeginWithThiefAt(vec3(11, 0, 11));
    RunUntil(function() { return Heist::Get().outcome == Lost; }, 6);
    RunFrames(2);
    Expect(DutyOf("Porter") == Rest);

    input.Set("restart", 1);
    RunFrames(3);
    Expect(Heist::Get().outcome == Open);
    Expect(DutyOf("Sentry") == Patrol);
}

[Test]
void TheGateOpensOnlyWithTheOwl() {
    Entity thief = BeginWithThiefAt(vec3(-12, 0, 10));
    input.Set("north", -1);
    RunFrames(60);
    Expect(Heist::Get().outcome == Open);

    thief.Teleport(vec3(11, 0, -10));
    RunFrames(10);
    thief.Teleport(vec3(-12, 0, 10));
    RunUntil(function() { return Heist::Get().outcome == Won; }, 1);
}

[Test]
void RunningIsHeardAndSneakingIsNot() {
    BeginWithThiefAt(vec3(0, 0, 9));
    input.Set("east", 1);
    RunFrames(60);
    Expect(DutyOf("Porter") == Patrol);
    input.Set("run", 1);
    RunUntil(function() { return DutyOf("Porter") == Search; }, 0.8);
}

[Test]
void AThrownCrateDrawsAGuardOffUntilHeGivesUp() {
    Entity thief = BeginWithThiefAt(vec3(-8.6, 0, 8));
    thief.rotation = quat::LookRotation(vec3(1, 0, 0.2));
    for (int press = 0; press < 4; press++) {   // Lift, then throw.
        input.Set("use", 1 - press % 2);
        RunFrames(2);
    }
    thief.Teleport(vec3(-15, 0, -10));
    RunUntil(function() { return Named("Porter").position.x < 2; }, 6);
    RunUntil(function() { return DutyOf("Porter") == Patrol; }, 25);
}

[Test]
void TallGrassHidesAThiefAndBendsRoundARunner() {
    Entity thief = BeginWithThiefAt(vec3(-2, 0, 10));
    Named("Porter").rotation = quat::LookRotation(vec3(-1, 0, 0));
    CharMover::Of(Named("Porter")).enabled = false;
    RunFrames(60);
    Expect(!Eyes::Of(Named("Porter")).sees_thief);

    input.Set("east", 1);
    input.Set("run", 1);
    RunFrames(12);
    Expect(Eyes::Of(Named("Porter")).sees_thief);
    array<Entity> tufts = world.FindByComponent("Sway");
    float most = 0;
    for (uint i = 0; i < tufts.length(); i++) most = max(most, Sway::Of(tufts[i]).angle);
    Expect(most > 10, "degrees: " + most);
}
