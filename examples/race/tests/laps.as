[Test]
void AllButTheLastCarFinishInTime() {
    world.LoadScene("main");
    RunUntil(function() { return Race::Get().running == 1; }, 300);
}

[Test]
void ACheckpointOutOfTurnDoesNotCount() {
    world.LoadScene("main");
    Entity car = world.Find("Amber");
    Entity ridge = world.Find("Ridge");
    Driver::Of(car).enabled = false;

    car.Teleport(ridge.position - ridge.forward * 2);
    RunFrames(1);
    car.Translate(ridge.forward * 4);
    RunFrames(1);
    ExpectEqual(LapTimer::Of(car).passed, 0);

    Entity crusher = world.Find("Crusher");
    car.Teleport(crusher.position - crusher.forward * 2);
    RunFrames(1);
    car.Translate(crusher.forward * 4);
    RunFrames(1);
    ExpectEqual(LapTimer::Of(car).passed, 1);
}

[Test]
void AControlTakesTheWheel() {
    world.LoadScene("main");
    RunFrames(1);
    Entity car = world.Find("Amber");
    input.Set("throttle", 1);
    RunFrames(120);
    Expect(!Driver::Of(car).enabled);
    ExpectNear(RigidBody::Of(car).velocity.z, 18, 1);

    input.Set("steer", 1);
    RunFrames(60);
    Expect(car.forward.x < -0.3);   // Facing +Z, right is -X.
}
