enum Act { Sneak, Run, Face, Use, Wait }

class Cue {
    Act act;
    vec3 to;
    float seconds;
}

[Description("Plays the thief by a plan, and ends the run when the game is over")]
class Autopilot : Component {
    array<Cue> plan;
    [Inject] Heist@ heist;

    private uint next;
    private float wait;   // Counted in ticks, not by a timer, so that the round is the same at any frame rate.

    void OnStart() override {
        Subscribe("over", Listener(TakeABow));
        Proceed();
    }

    void OnTick(float dt) override {
        if (wait > 0 && (wait -= dt) <= 0) Proceed();
    }

    void OnMessage(const Message &in message) override {
        if (message.id == Msg::EndOfPath || message.id == Msg::TurningDone) Proceed();
    }

    private void Proceed() {
        if (heist.outcome != Open) return;
        if (next == plan.length()) {
            heist.End(Lost, "The thief has run out of ideas.");
            return;
        }
        Cue cue = plan[next++];
        switch (cue.act) {
        case Sneak:
        case Run:
            CharMover::Of(entity).SetGait(cue.act == Run ? "run" : "sneak");
            PathFinder::Of(entity).MoveTo(cue.to);
            break;
        case Face:
            CharMover::Of(entity).TurnTo(cue.to);
            break;
        case Use:
            Thief::Of(entity).Use();
            Proceed();
            break;
        case Wait:
            wait = max(cue.seconds, 0.001);
        }
    }

    private void TakeABow(const Message &in message) {
        PathFinder::Of(entity).Stop();
        CallLater(Callback(Leave), 3);
    }

    private void Leave() { world.Quit(); }
}
