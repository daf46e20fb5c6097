// What the player sees of a round.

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

    void OnStart() override { Subscribe("over", function(message) { Start(Callback(Conclude)); }); }

    void OnPreFrame() override {
        if (!heist.is_on || ui.shown) return;
        draw.Panel(0, 0, 1, 0.065);
        draw.Text(heist.has_owl ? "Get back to the gate" : "Steal the golden owl, in the north-east", 0.015, 0.014, 26, GOLD,
                  anchor: ScreenAnchor::top_left);
        draw.Text(heist.news, 0.985, 0.018, 20, WHITE, TextAlign::right, anchor: ScreenAnchor::top_right);
        draw.Panel(0, 0.95, 1, 0.05);
        draw.Text(KeyOf("north") + KeyOf("east", true) + KeyOf("north", true) + KeyOf("east") + "  sneak       " + KeyOf("run")
                  + "  run       " + KeyOf("use") + "  lift or throw a crate       ESC  pause",
                  0.5, 0.961, 18, GREY, TextAlign::center, anchor: ScreenAnchor::bottom);
        if (heist.outcome == Open) ShowHints();
        if (heist.outcome == Won) draw.Text("The owl is yours", 0.5, 0.22, 64, GOLD, TextAlign::center);
    }

    private void Conclude() {
        Wait(heist.outcome == Won ? 3.5 : 1);
        if (heist.outcome == Won) world.LoadScene("ending");
        else Menus::Get().Show(Page::Lost);
    }

    private void ShowHints() {
        Thief@ thief = heist.thief;
        if (thief.hidden) draw.Label("hidden", Above(thief.entity, thief.carried is null ? 2.4 : 3.1), GREEN);
        Crate@ crate = thief.carried is null ? thief.CrateInReach() : null;
        if (crate !is null) draw.Label(KeyOf("use"), Above(crate.entity, 0.8));

        vec3 goal = heist.has_owl ? world.Find("Gate").position - vec3(0, 0, 1) : world.Find("Shrine").position;
        draw.Circle(goal + UP * 0.1, 1.5 + 0.1 * sin(4 * world.time), GOLD);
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
        if (world.time < until && !ui.shown && prefs.GetBool("captions", true)) draw.Label(words, Above(speaker, 2.6));
    }
}

const dictionary LINES = {
    {"bark_hum", "Hm hmm..."}, {"bark_yawn", "*yawn*"}, {"bark_huh", "Huh?"}, {"bark_hello", "Hello?"},
    {"alarm", "Hey!"}, {"bark_halt", "Halt!"}, {"bark_oi", "Oi!"}
};

vec3 Above(Entity entity, float metres) { return physics.InterpolatedPosition(entity) + UP * metres; }
