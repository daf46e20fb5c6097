// Keeps the results of all the arithmetic that scripts have, so that each bit of them is in the hash.

class Almanac : Component {
    double third = 1.0 / 3;
    double least = 1e-300;
    array<double> numbers;
    array<int64> wholes;
    array<string> words = {"zebra", "émile", "Zürich", "apple", "ø"};

    void OnCreate() override {
        words.sortAsc();
        CallLater(Callback(Note), 0.1, true);
    }
    void OnTick(float dt) override {
        least *= 0.3;
        entity.Rotate(quat::AngleAxis(37 * dt, vec3(1, 2, 3)));
        if (input.Pressed("lever")) Note();
    }
    void OnMessage(const Message &in message) override { Note(); }

    void Note() {
        double x = world.Random(-1.0, 1.0);
        double far = x * pow(10, world.RandomInt(0, 25));
        double none = sqrt(-1 - x * x);
        array<double> results = {
            sin(far), cos(far), tan(far), asin(x), acos(x), atan(far), atan2(x, third), exp(40 * x), log(abs(far)),
            log10(abs(x)), pow(abs(x), third), sqrt(abs(far)), far % third, lerp(x, far, third), round(far * third),
            x * x - float(x * x), float(far), float(uint64(abs(far))), none, min(none, x), max(x, none), log(-abs(x)),
            parseFloat("" + far + "7"), least};
        numbers.insertAt(numbers.length(), results);
        array<int64> cut = {int(far), uint(far), int64(far), int8(far), uint16(far), int(none), words[4][0]};
        wholes.insertAt(wholes.length(), cut);
        words.insertLast(formatFloat(far, "e", 0, 20) + " " + float(x) + " " + none);
    }
}

class Orbit : Component {
    vec3 angles;

    void OnTick(float dt) override {
        vec3 inward = (entity.parent.position - entity.position).Normalized();
        entity.position += inward.Cross(vec3(0.1, 1, 0.2)) * dt;
        entity.rotation = entity.rotation.Slerp(quat::LookRotation(inward), 0.1);
        angles += entity.rotation.ToEuler() * Angle(inward, entity.forward);
    }
}
