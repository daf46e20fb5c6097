// The whole game, as a player would go through it.

void Click(const string &in label) {
    ui.Click(label);
    RunFrames(2);
}

void Tap(const string &in action) {
    input.Set(action, 1);
    input.Set(action, 0);
    RunFrames(2);
}

[Test]
void FromTheTitleToTheEnd() {
    world.LoadScene("title");
    RunFrames(1);
    ExpectEqual(audio.music, "music/night");
    Click("New game");
    ExpectEqual(world.scene, "opening");
    RunUntil(function() { return world.scene == "main"; }, 12);

    // The scripted round takes over from the keys, by the plan of the demo.
    world.LoadScene("demo");
    RunUntil(function() { return Heist::Get().has_owl; }, 60);
    Tap("pause");
    double stopped = world.time;
    Click("Save");
    Click(ui.Labels()[0]);
    Expect(saves.LabelOf("1").findFirst("With the owl") == 0);
    Click("Back");
    ExpectEqual(world.time, stopped);
    Click("Give up");
    ExpectEqual(world.scene, "title");

    Click("Load");
    Click(ui.Labels()[0]);
    Click("Go on");
    Autopilot::Of(Named("Thief")).quits = false;
    RunUntil(function() { return world.scene == "ending"; }, 30);
    RunUntil(function() { return world.scene == "title"; }, 10);
    RunFrames(1);
    ExpectEqual(ui.focused, "New game");
}

[Test]
void OptionsAndKeysAreChosenInTheMenu() {
    world.LoadScene("title");
    RunFrames(1);
    Click("Options");
    ui.Slide("Music", 0.25);
    RunFrames(2);
    ExpectNear(audio.Volume("music"), 0.25, 0.01);
    ExpectNear(prefs.GetNumber("music"), 0.25, 0.01);
    Click("Keys");
    Click("Run:  SHIFT");
    controls.Hear("q");
    RunFrames(1);
    Expect(ui.Labels().find("Run:  Q") >= 0);
}
