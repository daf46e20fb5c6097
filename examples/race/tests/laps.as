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
