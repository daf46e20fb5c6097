// The title, the pause, the options and the save slots. A page is a function that says what is on it.

enum Page { None, Title, Pause, Options, Keys, Save, Load, Lost }

const array<string> SLOTS = {"1", "2", "3"};

[RunsWhilePaused]
class Menus : Service {
    [Inject] Heist@ heist;

    Page page;
    private Page home;   // What Back leads to.

    void OnCreate() override { ApplyOptions(); }

    void OnSceneLoaded(const string &in name) override {
        world.paused = false;
        Show(name == "title" ? Page::Title : Page::None);
    }

    // A save holds the volumes and the page that it was made with.
    void OnRestored() override {
        ApplyOptions();
        if (page == Page::Save) Show(Page::Pause);
    }

    void OnUpdate(float dt) override {
        if (!input.Pressed("pause") || !heist.is_on || heist.outcome != Open) return;
        if (page == Page::None) Pause(true);
        else if (page == Page::Pause) Pause(false);
    }

    void OnPreFrameLate() override {
        switch (page) {
        case Page::None: break;
        case Page::Title: TitlePage(); break;
        case Page::Pause: PausePage(); break;
        case Page::Options: OptionsPage(); break;
        case Page::Keys: KeysPage(); break;
        case Page::Save:
        case Page::Load: SlotsPage(); break;
        case Page::Lost: LostPage();
        }
    }

    void Show(Page next) {
        page = next;
        if (next == Page::Title || next == Page::Pause || next == Page::Lost) home = next;
    }

    private void Pause(bool paused) {
        world.paused = paused;
        Show(paused ? Page::Pause : Page::None);
    }

    private void TitlePage() {
        Heading("The Golden Owl", 0.35, 96);
        ui.Column(0.375, 0.45, 0.25);
        if (Button("New game")) world.LoadScene("opening");
        if (Button("Load", !saves.Slots().isEmpty())) Show(Page::Load);
        if (Button("Options")) Show(Page::Options);
        if (Button("Quit")) world.Quit();
    }

    private void PausePage() {
        Heading("Paused");
        if (Button("Go on")) Pause(false);
        if (Button("Save")) Show(Page::Save);
        if (Button("Load", !saves.Slots().isEmpty())) Show(Page::Load);
        if (Button("Options")) Show(Page::Options);
        if (Button("Give up")) world.LoadScene("title");
    }

    private void LostPage() {
        Heading("Caught!", 0.35, color: RED);
        if (Button("Try again")) world.LoadScene("main");
        if (Button("Load", !saves.Slots().isEmpty())) Show(Page::Load);
        if (Button("Give up")) world.LoadScene("title");
    }

    private void OptionsPage() {
        Heading("Options");
        ui.Column(0.3, 0.3, 0.4);
        prefs.SetNumber("music", ui.Slider("Music", prefs.GetNumber("music", 0.6)));
        prefs.SetNumber("effects", ui.Slider("Effects", prefs.GetNumber("effects", 1)));
        prefs.SetBool("captions", ui.Toggle("Captions", prefs.GetBool("captions", true)));
        ApplyOptions();
        if (Button("Keys")) Show(Page::Keys);
        if (Button("Back") || ui.Back()) Show(home);
    }

    private void KeysPage() {
        Heading(controls.listening ? "Press a key" : "Keys");
        ui.Column(0.3, 0.26, 0.4, 0.06, 0.012);
        KeyButton("North", "north");
        KeyButton("South", "north", true);
        KeyButton("West", "east", true);
        KeyButton("East", "east");
        KeyButton("Run", "run");
        KeyButton("Lift or throw", "use");
        if (Button("Reset")) controls.Reset();
        if (Button("Back") || ui.Back()) Show(Page::Options);
    }

    private void KeyButton(const string &in job, const string &in action, bool negative = false) {
        if (Button(job + ":  " + KeyOf(action, negative))) controls.Listen(action, negative);
    }

    private void SlotsPage() {
        bool saving = page == Page::Save;
        Heading(saving ? "Save" : "Load");
        ui.Column(0.2, 0.3, 0.6);
        foreach (string slot : SLOTS) {
            bool taken = saves.Exists(slot);
            string label = slot + ".  " + (taken ? saves.LabelOf(slot) + "    " + saves.DateOf(slot).substr(0, 16) : "Empty");
            if (!Button(label, saving || taken)) continue;
            if (saving) saves.SaveTo(slot, (heist.has_owl ? "With the owl, " : "On the way in, ") + heist.Summary());
            else saves.LoadFrom(slot);
        }
        if (Button("Back") || ui.Back()) Show(home);
    }

    private void Heading(const string &in text, float shade = 0.65, float size = 64, vec3 color = GOLD) {
        draw.Panel(0, 0, 1, 1, vec3(0.02, 0.02, 0.06), shade);
        draw.Text(text, 0.5, 0.12, size, color, TextAlign::center, anchor: ScreenAnchor::center);
        ui.Column(0.375, 0.3, 0.25);
    }

    private bool Button(const string &in label, bool enabled = true) {
        bool pressed = ui.Button(label, enabled);
        if (pressed) audio.Play2D("click");
        return pressed;
    }

    private void ApplyOptions() {
        audio.SetVolume("music", clamp(prefs.GetNumber("music", 0.6), 0, 1));
        audio.SetVolume("effects", clamp(prefs.GetNumber("effects", 1), 0, 1));
    }
}

// What to call the key of an action on screen.
string KeyOf(const string &in action, bool negative = false) {
    array<string> names = controls.Of(action, negative);
    return names.isEmpty() ? "none" : names[0].toUpper();
}
