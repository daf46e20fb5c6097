// What the player sees. Nothing here changes the game.

const vec3 WHITE(1, 1, 1), GREY(0.8, 0.8, 0.88), GOLD(1, 0.84, 0.3), RED(1, 0.35, 0.3), GREEN(0.6, 1, 0.6);

[Description("Keeps the camera above the thief")]
class Overhead : Component {
    [Range(5, 60)] float distance = 24;
    [Description("How far from the garden's middle it may look")] vec3 bounds(6, 0, 7.5);
    [Inject] Heist@ heist;

    private vec3 focus;

    void OnStart() override { focus = Wanted(); }

    void OnLateUpdate(float dt) override {
        focus = focus.Lerp(Wanted(), 1 - exp(-5 * dt));
        entity.position = focus - entity.forward * distance;
    }

    private vec3 Wanted() const {
        vec3 thief = physics.InterpolatedPosition(heist.thief.entity);
        return vec3(clamp(thief.x, -bounds.x, bounds.x), 0, clamp(thief.z, -bounds.z, bounds.z));
    }
}

class Hud : Component {
    [Inject] Heist@ heist;

    void OnPreFrame() override {
        draw.Panel(0, 0, 1, 0.065);
        draw.Text(heist.has_owl ? "Get back to the gate" : "Steal the golden owl, in the north-east", 0.015, 0.014, 26, GOLD);
        draw.Text(heist.news, 0.985, 0.018, 20, WHITE, TextAlign::right);
        draw.Panel(0, 0.95, 1, 0.05);
        draw.Text("WASD  sneak       Shift  run       Space  lift or throw a crate       R  restart",
                  0.5, 0.961, 18, GREY, TextAlign::center);
        if (heist.outcome == Open) ShowHints();
        else ShowEnding();
    }

    private void ShowHints() {
        Thief@ thief = heist.thief;
        if (thief.hidden) draw.Label("hidden", Above(thief.entity, thief.carried is null ? 2.4 : 3.1), GREEN);
        Crate@ crate = thief.carried is null ? thief.CrateInReach() : null;
        if (crate !is null) draw.Label("Space", Above(crate.entity, 0.8));

        vec3 goal = heist.has_owl ? world.Find("Gate").position - vec3(0, 0, 1) : world.Find("Shrine").position;
        draw.Circle(goal + UP * 0.1, 1.5 + 0.1 * sin(4 * world.time), GOLD);
    }

    private void ShowEnding() {
        bool won = heist.outcome == Won;
        draw.Panel(0, 0.2, 1, 0.2, vec3(), 0.7);
        draw.Text(won ? "The owl is yours" : "Caught!", 0.5, 0.22, 64, won ? GOLD : RED, TextAlign::center);
        draw.Text(heist.Summary() + ". Press R to play again.", 0.5, 0.335, 24, WHITE, TextAlign::center);
    }
}

[Description("Shows what the thief hears the guards say")]
class Captions : Component {
    private Entity speaker;
    private string words;
    private double until;

    void OnMessage(const Message &in message) override {
        if (message.id != Msg::SoundHeard || !LINES.exists(message.text)) return;
        speaker = message.sender;
        words = string(LINES[message.text]);
        until = world.time + 1.5;
    }

    void OnPreFrame() override {
        if (world.time < until) draw.Label(words, Above(speaker, 2.6));
    }
}

const dictionary LINES = {
    {"bark_hum", "Hm hmm..."}, {"bark_yawn", "*yawn*"}, {"bark_huh", "Huh?"}, {"bark_hello", "Hello?"},
    {"alarm", "Hey!"}, {"bark_halt", "Halt!"}, {"bark_oi", "Oi!"}
};

vec3 Above(Entity entity, float metres) { return physics.InterpolatedPosition(entity) + UP * metres; }
