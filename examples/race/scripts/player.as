[Description("Takes the wheel from the Driver at the first touch of a control")]
class Player : Component {
    [Inject] Race@ race;

    [Replicated] private float wheel = 0;   // Follows the control with some lag, so that keys can steer gently.

    void OnTick(float dt) override {
        if (!net.is_server && !net.Owns(entity)) return;
        Driver@ driver = Driver::Of(entity);
        if (input.Down("throttle") || input.Down("steer")) driver.enabled = false;
        if (driver.enabled) return;

        Car@ car = Car::Of(entity);
        RigidBody@ body = RigidBody::Of(entity);
        if (input.Pressed("recover")) {
            Entity gate = race.Checkpoint(LapTimer::Of(entity).passed);
            entity.Teleport(gate.position + gate.forward);
            entity.rotation = gate.rotation;
            body.velocity = vec3();
        }
        float throttle = input.Axis("throttle");
        float speed = body.velocity.Length();
        float gain = throttle == 0 ? -2.0f : throttle * car.acceleration * (throttle < 0 ? 2 : 1);
        wheel += clamp(input.Axis("steer") - wheel, -5 * dt, 5 * dt);
        float turn = -wheel * degrees(min(car.grip / max(speed, 1.0f), 0.3f + speed / 8)) * dt;
        vec3 heading = quat::AngleAxis(turn, vec3(0, 1, 0)) * entity.forward;
        car.Drive(entity.position + heading * 100, max(speed + gain * dt, 0.0f), dt);
    }

    void OnTriggerLine(const LineCrossing &in crossing) override {
        if (net.Owns(entity)) audio.Play("gate", entity.position, entity);
    }

    void OnPreFrame() override {
        int owner = Replicated::Of(entity).owner;
        if (owner != 0) draw.Label("Player " + owner, entity.position + vec3(0, 1.1, 0), net.Owns(entity) ? GOLD : WHITE);
    }
}

[Description("Trails the player's car, and shows the results once that has finished")]
class Chase : Component {
    [Inject] Race@ race;

    private vec3 heading(0, 0, 1);

    void OnLateUpdate(float dt) override {
        Camera@ camera = Camera::Of(entity);
        if (net.is_client && CarOf(net.client).alive) camera.follows = CarOf(net.client);
        if (!camera.follows.alive) return;   // A client gets the cars a moment after the scene.
        vec3 forward = camera.follows.forward;
        heading = heading.Lerp(vec3(forward.x, 0, forward.z), 1 - exp(-5 * dt)).Normalized();
    }

    void OnPreFrameLate() override {
        Entity car = Camera::Of(entity).follows;
        if (!car.alive) return;
        entity.position = car.position - heading * 7.5f + vec3(0, 3, 0);
        entity.rotation = quat::LookRotation(heading - vec3(0, 0.13, 0));
        if (car.active) return;

        draw.Panel(0.36, 0.24, 0.28, 0.36);
        draw.Text("Results", 0.5, 0.26, 40, GOLD, TextAlign::center);
        for (uint i = 0; i < race.marshal.finishers.length(); i++)
            draw.Text((i + 1) + ".  " + race.marshal.finishers[i], 0.4, 0.35 + 0.055 * i, 28);
    }
}

const vec3 GOLD(1, 0.78, 0.25);
const vec3 GREY(0.75, 0.78, 0.82);

[Description("Shows the lap, times and speed of the car that its Camera follows")]
class Dashboard : Component {
    [Inject] Race@ race;

    void OnPreFrame() override {
        Entity car = Camera::Of(entity).follows;
        if (!car.alive || !car.active) return;
        LapTimer@ timer = LapTimer::Of(car);
        uint lap = timer.passed / race.circuit.checkpoints.length() + 1;
        draw.Panel(0.015, 0.025, 0.15, 0.16);
        draw.Text("LAP " + lap + " / " + race.circuit.laps, 0.027, 0.038, 22, GOLD);
        draw.Text(Clock(max(net.server_time - timer.lap_start, 0.0)), 0.027, 0.07, 40);
        draw.Text("Best  " + (timer.best > 0 ? Clock(timer.best) : "–"), 0.027, 0.135, 22, GREY);
        if (!net.Owns(car)) return;

        draw.Panel(0.855, 0.85, 0.13, 0.125);
        draw.Text("" + int(RigidBody::Of(car).velocity.Length() * 3.6f), 0.942, 0.862, 66, WHITE, TextAlign::right);
        draw.Text("km/h", 0.947, 0.915, 20, GREY);

        if (Driver::Of(car).enabled)
            draw.Text("Autopilot  ·  drive with WASD or the arrows, R to recover", 0.5, 0.935, 22, WHITE, TextAlign::center);
    }

    void OnDiag(float dt) override {
        Entity car = Camera::Of(entity).follows;
        if (!car.alive) return;
        draw.Arrow(car.position + vec3(0, 1, 0), race.Checkpoint(LapTimer::Of(car).passed + 1).position, GOLD);
    }
}
