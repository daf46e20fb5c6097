[Test]
void WhoeverIsPushedOffGivesTheOtherAPoint() {
    world.LoadScene("main");
    Wrestler@ red = Wrestler::Of(world.Find("Red"));
    input.Player(1).Set("right", 1);
    RunUntil(function() { return red.rival.entity.position.x < -5; }, 5);
    input.Player(1).Set("right", 0);
    RunUntil(function() { return red.score == 1; }, 5);
    ExpectEqual(red.rival.score, 0);
}

[Test]
void EachPlayerRollsTheirOwnBall() {
    world.LoadScene("main");
    input.Player(2).Set("ahead", 1);
    RunFrames(30);
    Expect(world.Find("Blue").position.z > 0.5);
    ExpectNear(world.Find("Red").position.z, 0);
}
