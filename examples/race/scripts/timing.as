[Description("Counts a lap once every checkpoint was passed, in order and the right way. Only the server times")]
class LapTimer : Component {
    [Inject] Race@ race;
    [Replicated] uint passed = 0;
    [Replicated] double lap_start = 0;
    [Replicated] double best = 0;

    void OnCreate() override {
        if (!net.is_server) return;
        race.running++;
        lap_start = race.start = world.tick_time;
    }

    void OnTriggerLine(const LineCrossing &in crossing) override {
        if (!net.is_server || !crossing.forward || crossing.line != race.Checkpoint(passed + 1)) return;
        uint per_lap = race.circuit.checkpoints.length();
        if (++passed % per_lap != 0) return;

        double lap = crossing.time - lap_start;
        lap_start = crossing.time;
        if (best == 0 || lap < best) best = lap;
        race.marshal.Announce("lap " + passed / per_lap + "  " + Padded(entity.name, 9) + Clock(lap));
        if (passed / per_lap < race.circuit.laps) return;

        race.Finish(entity.name, crossing.time - race.start, best, Car::Of(entity).knocks);
        entity.SetActive(false);
    }
}

// One per world, and injected wherever it is asked for.
class Race : Service {
    Circuit@ circuit;
    Marshal@ marshal;
    double start = 0;
    uint running = 0;

    private array<string> results;
    private double winning_time = 0;

    Entity Checkpoint(uint index) { return circuit.checkpoints[index % circuit.checkpoints.length()]; }

    // Crossings arrive in order of time, also within a tick, so the results need no sorting.
    void Finish(const string &in car, double time, double best_lap, uint knocks) {
        if (results.isEmpty()) winning_time = time;
        string gap = results.isEmpty() ? "" : "+" + formatFloat(time - winning_time, "", 0, 3);
        results.insertLast(Padded("" + (results.length() + 1), 5) + Padded(car, 9) + Padded(Clock(time), 10)
                           + Padded(gap, 9) + Padded(Clock(best_lap), 10) + knocks);
        marshal.finishers.insertLast(car + "   " + Clock(time));
        if (--running > 0) return;

        marshal.Announce("");
        marshal.Announce("Pos  Car      Time      Gap      Best lap  Knocks");
        for (uint i = 0; i < results.length(); i++) marshal.Announce(results[i]);
        CallLater(Callback(Close), 5);
    }

    void Close() { world.Quit(); }
}

// As 1:07.250.
string Clock(double seconds) {
    int millis = int(seconds * 1000 + 0.5);
    return (millis / 60000) + ":" + formatInt(millis / 1000 % 60, "0", 2) + "." + formatInt(millis % 1000, "0", 3);
}

string Padded(string text, uint width) {
    while (text.length() < width) text += " ";
    return text;
}
