[Description("Goes where it is steered, as far as its tyres allow")]
class Car : Component {
    [Range(1, 120)] float top_speed = 50;    // m/s
    [Range(1, 30)] float acceleration = 8;   // m/s², and half of its braking
    [Range(1, 40)] float grip = 12;          // m/s² sideways
    [Inject] Race@ race;

    uint knocks = 0;
    [Replicated] uint place = 0;   // The nearest point of the circuit, counting on from lap to lap.

    void Drive(vec3 goal, float wanted_speed, float dt) {
        place = race.circuit.Nearest(entity.position, place);
        bool on_grass = entity.position.Distance(race.circuit.Point(place)) > HALF_WIDTH + 3;
        if (on_grass) wanted_speed = min(wanted_speed, top_speed / 3);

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
        if (!contact.other.HasTag("cone") && !contact.other.HasTag("barrier")) return;
        knocks++;
        audio.Play("knock", contact.position, entity);
    }
}

[Description("Follows the road, and brakes for the bends that it sees coming")]
class Driver : Component {
    [Range(0, 1), Description("At 1, every corner is taken at the limit")] float consistency = 1;
    [Range(-10, 10), Description("Metres to the left of the centre line")] float lane = 0;
    [Inject] Race@ race;

    [Replicated] private float nerve = 1;
    private float wanted_speed = 0;
    private int planned_at = -1;

    void OnTick(float dt) override {
        if (!net.is_server && !net.Owns(entity)) return;   // A client runs only its own car.
        Car@ car = Car::Of(entity);
        if (planned_at != int(car.place)) Plan(car);
        car.Drive(race.circuit.Point(car.place + 3, lane), wanted_speed, dt);
    }

    void OnTriggerLine(const LineCrossing &in crossing) override {
        if (net.is_server) nerve = 1 - (1 - consistency) * float(world.Random());
    }

    // The fastest from which it can still slow down for each bend ahead.
    private void Plan(Car@ car) {
        float squared = car.top_speed * car.top_speed;
        for (uint ahead = 0; ahead < 12; ahead++) {
            float in_bend = nerve * car.grip * race.circuit.Radius(car.place + ahead + 1);
            squared = min(squared, in_bend + 3 * car.acceleration * ahead * STEP);
        }
        wanted_speed = sqrt(squared);
        planned_at = car.place;
    }
}

// Radians about +Y.
float AngleBetween(vec3 from, vec3 to) {
    return atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z);
}
