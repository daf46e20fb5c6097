[Description("Starts the race a few seconds after enough players have joined")]
class Lobby : Component {
    [Range(1, 4)] uint players = 2;
    [Range(0, 60)] float countdown = 3;   // Seconds.

    [Replicated] private uint present = 0;
    [Replicated] private double starts_at = 0;   // By the server's clock.

    void OnTick(float dt) override {
        if (!net.is_server) return;
        present = net.Clients().length();
        if (present < players) starts_at = 0;
        else if (starts_at == 0) starts_at = net.server_time + countdown;
        else if (net.server_time >= starts_at) world.LoadScene("main");
    }

    void OnPreFrame() override {
        string text = starts_at == 0 ? present + " of " + players + " players are here"
                                     : "Starting in " + max(int(ceil(starts_at - net.server_time)), 1);
        draw.Panel(0.3, 0.42, 0.4, 0.14);
        draw.Text(text, 0.5, 0.46, 40, GOLD, TextAlign::center);
    }
}

[Description("Gives each client a car, and tells all of them the times")]
class Marshal : Component {
    [Inject] Race@ race;
    [Replicated] array<string> finishers;

    void OnCreate() override { @race.marshal = this; }

    void OnInit() override {
        array<int>@ clients = net.Clients();
        for (uint i = 0; i < clients.length(); i++) OnClientJoined(clients[i]);
    }

    // With every car taken or finished, the client watches.
    void OnClientJoined(int client) override {
        Entity car = CarOf(0);
        if (!car.alive) return;
        Replicated::Of(car).owner = client;
        Player::Of(car).enabled = true;
    }

    void OnClientLeft(int client) override {
        Entity car = CarOf(client);
        if (car.alive) Driver::Of(car).enabled = true;
    }

    void Announce(const string &in line) {
        Print(line);
        Echo(line);
    }

    [ClientRpc] void Echo(const string &in line) { Print(line); }
}

// The first that the client owns and that is still racing, or none.
Entity CarOf(int client) {
    array<Entity>@ cars = world.FindByComponent("Car");
    for (uint i = 0; i < cars.length(); i++) {
        if (cars[i].active && Replicated::Of(cars[i]).owner == client) return cars[i];
    }
    return Entity();
}
