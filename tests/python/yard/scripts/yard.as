enum Mood { calm, cross }

class Stats {
    int hp = 10;
    float reach = 1.5;
}

// It has the same two fields as the value of a component's handle.
class Lock {
    Entity entity;
    string key = "brass";
}

class Ledger : Service {
    int ticks = 0;
}

class Cart : Component {
    [Inject] Ledger@ ledger;
    [Range(0, 10)] float speed = 1;
    double luck = 0;
    int load = 0;
    uint wheels = 4;
    ivec2 cell;
    bool broken = false;
    bool saves_itself = false;
    float second_push = 0;
    float last_stop = 1e9;
    vec3 heading(1, 0, 0);
    array<int> crates = {1, 2};
    Stats stats;
    string says;

    void OnTick(float dt) override {
        ledger.ticks++;
        luck = world.Random();
        second_push = input.Player(2).Axis("push");
        entity.position += heading * speed * input.Axis("push");
        if (says != "") Print(says);
        if (saves_itself) saves.SaveTo("auto");
        if (entity.position.x >= last_stop) world.Quit();
        if (broken) load = crates[99];
    }

    void OnDestroy() override { Print("scrapped " + entity.name); }
}

class Shelf : Component {
    string label = "jam";
    Mood mood = Mood::calm;
    quat tilt;
    Entity neighbour;
    Cart@ cart;
    Ledger@ ledger;
    Lock lock;
    dictionary notes;
    array<array<float>> grid = {{1, 2, 3}, {4, 5, 6}};
    Timer dusting;
    Stats@ shared;
    Callback@ chore;
    private int secret = 7;

    void OnStart() override {
        @ledger = Ledger::Get();
        @shared = Stats();
        @chore = Callback(Dust);
        dusting = CallLater(Callback(Dust), 2);
    }

    void Dust() {}
}
