enum Act { Sneak, Run, Face, Use, Wait }

class Cue {
    Act act;
    vec3 to;
    float seconds;
}

[Description("Plays the thief by a plan, and ends the run when the game is over")]
class Autopilot : Component {
    array<Cue> plan;
    bool quits = true;
    [Inject] Heist@ heist;

    void OnStart() override {
        Task round = Start(Callback(FollowPlan));
        Subscribe("over", function(message) {
            round.Cancel();
            PathFinder::Of(entity).Stop();
            CallLater(function() { if (quits) world.Quit(); }, 3);
        });
    }

    private void FollowPlan() {
        foreach (Cue cue : plan) Follow(cue);
        heist.End(Lost, "The thief has run out of ideas.");
    }

    private void Follow(const Cue &in cue) {
        switch (cue.act) {
        case Sneak:
        case Run:
            CharMover::Of(entity).SetGait(cue.act == Run ? "run" : "sneak");
            PathFinder::Of(entity).MoveTo(cue.to);
            WaitForMessage(Msg::EndOfPath);
            break;
        case Face:
            CharMover::Of(entity).TurnTo(cue.to);
            WaitForMessage(Msg::TurningDone);
            break;
        case Use:
            Thief::Of(entity).Use();
            break;
        case Wait:
            WaitTicks(int(cue.seconds * 60) + 1);   // In ticks, so that the round is the same at any frame rate.
        }
    }
}
