// One move of the camera, with a line of the story. The rows are in data/Shot.yaml.
class Shot : Data {
    vec3 from;
    vec3 to;
    vec3 look_at;
    [Range(0.1, 60)] float seconds = 4;
    string words;
}

[Description("Takes its camera through some shots, and then loads the next scene or, without one, begins again")]
class Cutscene : Component {
    array<const Shot@> shots;
    string next;
    [Inject] Heist@ heist;

    private string words;

    void OnStart() override { Start(Callback(Play)); }

    void OnUpdate(float dt) override {
        if (next != "" && (input.Pressed("ui_accept") || input.Pressed("pause"))) world.LoadScene(next);
    }

    void OnPreFrame() override {
        if (words == "") return;
        draw.Panel(0, 0, 1, 0.12, vec3(), 1);
        draw.Panel(0, 0.82, 1, 0.18, vec3(), 1);
        draw.Paragraph(words, 0.15, 0.855, 0.7, 30, WHITE, TextAlign::center, anchor: ScreenAnchor::bottom);
        draw.Text("Enter  skip", 0.985, 0.045, 18, GREY, TextAlign::right, anchor: ScreenAnchor::top_right);
    }

    private void Play() {
        do {
            foreach (const Shot@ shot : shots) Film(shot);
        } while (next == "");
        world.LoadScene(next);
    }

    private void Film(const Shot@ shot) {
        words = join(shot.words.split("{result}"), heist.result);
        Aim(shot.from, shot.look_at);
        Tween(shot.from, shot.to, shot.seconds, function(place) { Aim(place, shot.look_at); }, Ease::in_out_sine);
    }

    private void Aim(vec3 place, vec3 target) {
        entity.position = place;
        entity.rotation = quat::LookRotation(target - place);
    }
}
