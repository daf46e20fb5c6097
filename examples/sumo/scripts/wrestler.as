// The game itself. It knows of two players and nothing of a network.

const float kBottom = -6;   // Metres. What falls below has left the ring.

class Wrestler : Component {
    int player = 1;
    Wrestler@ rival;
    int score = 0;
    private vec3 corner;
    private bool can_dash = true;

    void OnStart() override {
        corner = entity.position;
        Start(Callback(Fight));
    }

    void OnTick(float dt) override {
        InputOfPlayer pad = input.Player(player);
        // The camera looks along +Z, so +X is on the left.
        vec3 way = vec3(-clamp(pad.Axis("right"), -1, 1), 0, clamp(pad.Axis("ahead"), -1, 1));
        RigidBody::Of(entity).AddForce(way * 22);
        if (can_dash && pad.Pressed("dash")) {
            RigidBody::Of(entity).AddImpulse(way * 14);
            Start(function() { can_dash = false; Wait(1.5); can_dash = true; });
        }
    }

    void OnContact(const Contact &in contact) override {
        if (contact.speed > 3 && contact.other.name != "Ring") audio.Play("bump", contact.position, entity);
    }

    private void Fight() {
        while (true) {
            WaitUntil(function() { return entity.position.y < kBottom; });
            rival.score++;
            Print(rival.entity.name + " scores: " + rival.score + " to " + score);
            audio.Play("point", vec3());
            Wait(1);
            DropIn(entity, corner);
        }
    }
}

class Debris : Component {
    private vec3 home;

    void OnStart() override { home = entity.position; }
    void OnTick(float dt) override { if (entity.position.y < kBottom) DropIn(entity, home); }
}

void DropIn(Entity fallen, vec3 place) {
    fallen.Teleport(place + vec3(0, 3, 0));
    RigidBody::Of(fallen).velocity = vec3();
    RigidBody::Of(fallen).angular_velocity = vec3();
}
