enum Duty { Patrol, Search, Chase, Rest }
enum Gesture { LookRound }

const int URGENT = 3;   // The priority of a sound that is worth running for.

[Description("Walks his round, looks into what he hears, and runs after what he sees")]
class Guard : Component {
    [Range(0, 5), Description("Other places that he tries when he finds nobody")] int thoroughness = 1;
    [Range(0, 10), Description("Seconds for which he keeps after a thief who is out of sight")] float tenacity = 1.5;
    [Inject] Heist@ heist;

    StateMachine@ machine;
    vec3 lead;   // Where he thinks that the thief is.

    private PathFinder@ finder;
    private CharMover@ mover;
    private HeadTracker@ head;
    private Eyes@ eyes;
    private int urgency;
    private int places_left;

    void OnCreate() override {
        @finder = PathFinder::Of(entity);
        @mover = CharMover::Of(entity);
        @head = HeadTracker::Of(entity);
        @eyes = Eyes::Of(entity);

        @machine = CreateStateMachine();
        machine.AddState("Patrol", Patrol);
        machine.AddState("Search", Search);
        machine.AddState("Chase", Chase);
        machine.AddState("Rest", Rest);
        machine.AddSubState("LookRound", LookRound);
    }

    void OnTick(float dt) override {
        if (heist.outcome != Open) machine.ChangeState(Rest);
    }

    // In any state that has nothing better to do, he minds his eyes and ears.

    void State_Default_Update(float dt) {
        if (eyes.sees_thief) head.LookAt(heist.thief.entity.position + EYE_LEVEL);
        else if (eyes.certainty > 0 && machine.sub_state != LookRound) head.Stop();
        if (eyes.certainty == 1) machine.ChangeState(Chase);
    }

    void State_Default_Message(int id) {
        if (id != Msg::SoundHeard) return;
        Message sound = machine.message;
        if (sound.value < urgency) return;
        lead = sound.text == "alarm" ? Guard::Of(sound.sender).lead : vec3(sound.position.x, 0, sound.position.z);
        urgency = sound.value;
        if (machine.state == Search) {
            FollowLead();
        } else {
            heist.Tell(name + " hears the " + sound.text + ".");
            machine.ChangeState(Search);
        }
    }

    // Patrol: his PathFinder has the route, and he looks round wherever it waits.

    void State_Patrol_Enter() {
        urgency = 0;
        head.Stop();
        mover.SetGait("walk");
        if (finder.route.length() > 0) finder.Patrol();   // Without one he stands at his post.
    }

    bool State_Patrol_Message(int id) {
        if (id != Msg::EndOfPath) return false;
        PatrolStop stop = finder.route[int(machine.message.amount)];
        if (stop.wait > 0) machine.ChangeSubState(LookRound);
        return true;
    }

    // Search: he goes to the lead and looks round, and then tries a few places near it.

    void State_Search_Enter() { FollowLead(); }

    bool State_Search_Message(int id) {
        if (id != Msg::EndOfPath) return false;
        machine.ChangeSubState(LookRound);
        return true;
    }

    void State_Search_SubStateOver(int id) {
        if (finder.moving || eyes.certainty == 1) return;   // Something has cut it short.
        Entity haunt = nav.RandomNode(lead, 7);
        urgency = 0;
        if (haunt.alive && places_left-- > 0) {
            mover.SetGait("walk");
            finder.MoveTo(haunt.position);
        } else {
            heist.Tell(name + " goes back to his round.");
            machine.ChangeState(Patrol);
        }
    }

    // Chase: he calls the others and runs, until he has the thief or has lost him.

    void State_Chase_Enter() {
        lead = heist.thief.entity.position;
        heist.alarms++;
        heist.Tell(name + " sees the thief and gives chase!");
        audio.Play("alarm", entity.position, entity);
        mover.SetGait("run");
        machine.StartTimer(0, tenacity);
    }

    void State_Chase_Update(float dt) {
        lead = heist.thief.entity.position;
        head.LookAt(lead + EYE_LEVEL);
        if (!finder.moving || finder.goal.Distance(lead) > 0.4) finder.MoveTo(lead);
        if (eyes.sees_thief) machine.StartTimer(0, tenacity);
        if (entity.position.Distance(lead) < 0.9) heist.End(Lost, name + " catches the thief.");
    }

    void State_Chase_TimerUp(int id) {
        heist.Tell(name + " loses sight of the thief.");
        urgency = 0;
        machine.ChangeState(Search);
    }

    void State_Chase_Message(int id) {}   // Nothing distracts him.

    // Rest: the game is over.

    void State_Rest_Enter() {
        finder.Stop();
        mover.TurnTo(heist.thief.entity.position);
    }

    // Looking round: to the left, to the right, and ahead again.

    void SubState_LookRound_Enter() {
        Glance(65);
        machine.StartTimer(0, 1.3);
        machine.StartTimer(1, 3);
    }

    void SubState_LookRound_TimerUp(int id) {
        if (id == 0) Glance(-65);
        else machine.ChangeSubState(-1);
    }

    void SubState_LookRound_Leave() { head.Stop(); }

    private string name { get const { return "The " + entity.name; } }

    private void Glance(float angle) {
        head.LookAt(entity.position + EYE_LEVEL + quat::AngleAxis(angle, UP) * entity.forward * 5);
    }

    private void FollowLead() {
        places_left = thoroughness;
        machine.ChangeSubState(-1);
        head.LookAt(lead + EYE_LEVEL);
        mover.SetGait(urgency >= URGENT ? "run" : "hurry");
        finder.MoveTo(lead);
    }
}
