[Description("What the thief can do. Controls or an Autopilot decide what he does")]
class Thief : Component {
    [Range(0, 3)] float reach = 1.4;
    [Range(1, 20)] float throwing_speed = 8;
    [Inject] Heist@ heist;

    Crate@ carried;
    int patches;   // Of tall grass that he is in.

    // Tall grass hides him, unless he runs.
    bool hidden { get const { return patches > 0 && Character::Of(entity).velocity.Length() < 3; } }

    Crate@ CrateInReach() const {
        array<Entity> near = physics.OverlapSphere(entity.position, reach);
        for (uint i = 0; i < near.length(); i++) {
            if (near[i].HasTag("crate")) return Crate::Of(near[i]);
        }
        return null;
    }

    // Throws the crate that he carries, or else picks one up.
    void Use() {
        if (carried !is null) {
            heist.Tell("The thief throws a crate.");
            carried.Throw(entity.forward * throwing_speed + UP * 4);
            @carried = null;
        } else if ((@carried = CrateInReach()) !is null) {
            carried.Lift(entity);
        }
    }
}

class Controls : Component {
    [Inject] Heist@ heist;

    void OnTick(float dt) override {
        if (input.Pressed("restart")) world.LoadScene(world.scene);

        CharMover@ mover = CharMover::Of(entity);
        vec3 push(input.Axis("east"), 0, -input.Axis("north"));
        bool playing = heist.outcome == Open;
        mover.SetGait(input.Down("run") ? "run" : "sneak");
        if (playing && push.Length() > 0.3) mover.MoveTo(entity.position + push.Normalized() * 2);
        else mover.Stop();
        if (playing && input.Pressed("use")) Thief::Of(entity).Use();
    }
}

[Description("Plays the sound that each mark of the animation is named after")]
class Footsteps : Component {
    void OnAnimEvent(const string &in name) override { audio.Play(name, entity.position, entity); }
}
