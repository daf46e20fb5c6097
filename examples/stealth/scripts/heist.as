// The rules: take the owl from its shrine, and get back to the gate without being caught.

enum Outcome { Open, Won, Lost }

class Heist : Service {
    Thief@ thief;
    Outcome outcome;
    bool has_owl;
    int alarms;
    string news;
    string result;   // Of the last round that ended.

    private double began;
    private double ended;

    // Whether the scene is a round, and not a backdrop for the story.
    bool is_on { get const { return world.scene == "main" || world.scene == "demo"; } }

    double seconds { get const { return (outcome == Open ? world.tick_time : ended) - began; } }

    void OnSceneLoaded(const string &in name) override {
        @thief = Thief::Of(world.Find("Thief"));
        outcome = Open;
        has_owl = false;
        alarms = 0;
        began = world.tick_time;
        if (name == "ending") world.Find("Owl").Destroy();
        Tell("The thief slips in at the gate.");
    }

    void OnUpdate(float dt) override {
        bool chased = false;
        foreach (Entity guard : world.FindByComponent("Guard")) chased = chased || Guard::Of(guard).machine.state == Chase;
        audio.PlayMusic(chased ? "music/chase" : "music/night", chased ? 0.5 : 3);
    }

    void Tell(const string &in line) {
        if (!is_on || outcome != Open || line == news) return;
        news = line;
        Print(formatFloat(seconds, "", 5, 1) + " s  " + line);
    }

    void End(Outcome how, const string &in line) {
        if (outcome != Open) return;
        Tell(line);
        ended = world.tick_time;
        outcome = how;
        result = Summary();
        Print((how == Won ? "Won" : "Lost") + " after " + result + ".");
        audio.Play2D(how == Won ? "won" : "lost", bus: "effects");
        world.Publish("over", Message(Msg::Game));
    }

    string Summary() const {
        return formatFloat(seconds, "", 0, 1) + " s and " + alarms + (alarms == 1 ? " alarm" : " alarms");
    }
}

class Owl : Component {
    [Inject] Heist@ heist;

    void OnUpdate(float dt) override {
        if (!heist.has_owl) entity.Rotate(quat::AngleAxis(60 * dt, UP));
    }

    void OnTouch(Entity other) override {
        if (Thief::Of(other) is null || heist.has_owl) return;
        heist.has_owl = true;
        heist.Tell("The thief takes the owl, and a gong sounds.");
        audio.Play("gong", other.position);
        Model::Of(other).Attach(entity, "Spine", vec3(0, 0.2, -0.45), quat::AngleAxis(180, UP));
    }
}

class Gate : Component {
    [Inject] Heist@ heist;

    void OnTouch(Entity other) override {
        if (Thief::Of(other) !is null && heist.has_owl) heist.End(Won, "The thief is out of the gate with the owl.");
    }
}
