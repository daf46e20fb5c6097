class Crate : Component {
    private bool flying;

    void Lift(Entity carrier) {
        RigidBody::Of(entity).enabled = false;
        entity.SetParent(carrier);
        entity.local_position = vec3(0, 2.2, 0.1);
        entity.local_rotation = quat();
    }

    void Throw(vec3 velocity) {
        entity.SetParent(Entity());
        RigidBody@ body = RigidBody::Of(entity);
        body.enabled = true;
        body.velocity = velocity;
        body.angular_velocity = UP.Cross(velocity) * 30;
        flying = true;
    }

    void OnContact(const Contact &in contact) override {
        if (!flying || contact.speed < 2) return;
        flying = false;
        audio.Play("crash", entity.position, entity);
    }
}

[Description("Fills its Trigger with tufts, and gives the thief cover")]
class TallGrass : Component {
    [Range(0.3, 3), Description("Metres between tufts")] float spacing = 0.7;

    void OnInit() override {
        vec3 half = Trigger::Of(entity).size / 2;
        for (float x = spacing / 2 - half.x; x < half.x; x += spacing) {
            for (float z = spacing / 2 - half.z; z < half.z; z += spacing) {
                SpawnOptions tuft;
                tuft.parent = entity;
                tuft.local_position = vec3(x + Scatter(), 0, z + Scatter());
                tuft.local_rotation = quat::AngleAxis(world.RandomInt(0, 359), UP);
                world.Spawn("scenery/tuft", tuft);
            }
        }
    }

    void OnTouch(Entity other) override { Cover(Thief::Of(other), 1); }
    void OnTouchEnd(Entity other, TouchEnd reason) override { Cover(Thief::Of(other), -1); }

    private void Cover(Thief@ thief, int change) {
        if (thief !is null) thief.patches += change;
    }

    private float Scatter() { return (world.Random() - 0.5) * spacing * 0.6; }
}
