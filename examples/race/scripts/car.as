[Description("Goes where it is steered, as far as its tyres allow")]
class Car : Component {
    [Range(1, 120)] float top_speed = 50;    // m/s
    [Range(1, 30)] float acceleration = 8;   // m/s², and half of its braking
    [Range(1, 40)] float grip = 12;          // m/s² sideways

    uint knocks = 0;

    void Drive(vec3 goal, float wanted_speed, float dt) {
        RigidBody@ body = RigidBody::Of(entity);
        vec3 forward = vec3(entity.forward.x, 0, entity.forward.z).Normalized();
        float speed = max(body.velocity.Dot(forward), 0.0f);   // Whatever it hit has taken its share.
        speed = clamp(min(wanted_speed, top_speed), speed - 2 * acceleration * dt, speed + acceleration * dt);
        float most_turn = grip / max(speed, 5.0f) * dt;
        float turn = clamp(AngleBetween(entity.forward, goal - entity.position), -most_turn, most_turn);
        body.angular_velocity = vec3(0, degrees(turn) / dt, 0);
        body.velocity = forward * speed + vec3(0, min(body.velocity.y, 0.0f), 0);
    }

    void OnContact(const Contact &in contact) override {
        if (contact.other.HasTag("cone") || contact.other.HasTag("barrier")) knocks++;
    }
}

[Description("Aims for the next checkpoint, and brakes for the corner there")]
class Driver : Component {
    [Range(0, 1), Description("At 1, every corner is taken at the limit")] float consistency = 1;
    [Inject] Race@ race;

    private float nerve = 1;

    void OnTick(float dt) override {
        Car@ car = Car::Of(entity);
        uint next = LapTimer::Of(entity).passed + 1;
        vec3 corner = race.Checkpoint(next).position;
        vec3 ahead = corner - entity.position;

        float bend = abs(AngleBetween(ahead, race.Checkpoint(next + 1).position - corner));
        float corner_speed = nerve * sqrt(car.grip * 45 / (bend + 0.05f));
        double braking_from = sqrt(corner_speed * corner_speed + 2 * car.acceleration * ahead.Length());
        bool still_turning = abs(AngleBetween(entity.forward, ahead)) > 0.2f;
        car.Drive(corner, still_turning ? sqrt(car.grip * 45) : braking_from, dt);
    }

    void OnTriggerLine(const LineCrossing &in crossing) override {
        nerve = 1 - (1 - consistency) * float(world.Random());
    }
}

// Radians about +Y.
float AngleBetween(vec3 from, vec3 to) {
    return atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z);
}
