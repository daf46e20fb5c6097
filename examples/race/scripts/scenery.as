const vec3 ASPHALT(0.31, 0.32, 0.35);
const vec3 WHITE(0.93, 0.93, 0.9);
const vec3 RED(0.84, 0.22, 0.18);

[Description("Lays the road along its entity's Circuit, with pines beside it and crags around. Nothing here collides")]
class Scenery : Component {
    [Range(0, 5000)] uint pines = 260;
    [Range(0, 500)] uint crags = 36;

    void OnInit() override {
        Circuit@ circuit = Circuit::Of(entity);
        vec3 middle;
        for (uint i = 0; i < circuit.Length(); i++) {
            LayRoad(circuit, i);
            middle += circuit.Point(i) / circuit.Length();
        }
        for (uint i = 0; i < pines; i++) {
            uint beside = world.RandomInt(0, circuit.Length() - 1);
            vec3 position = circuit.Point(beside, (i % 2 == 0 ? 1 : -1) * Between(21, 60));
            float size = Between(0.8, 1.6);
            Place("pine", position, Between(0, 360), vec3(size, size, size), vec3(Between(0.7, 1), Between(0.8, 1), 0.9));
        }
        for (uint i = 0; i < crags; i++) {
            vec3 away = quat::AngleAxis(360.0f * i / crags, vec3(0, 1, 0)) * vec3(0, 0, Between(400, 560));
            Place("crag", middle + away, Between(0, 360), vec3(Between(70, 130), Between(35, 105), Between(70, 130)), WHITE);
        }
    }

    private void LayRoad(Circuit@ circuit, uint i) {
        vec3 from = circuit.Point(i), to = circuit.Point(i + 1);
        vec3 overlap = (to - from) * 0.2f;   // Covers the outside of a bend.
        Slab(from - overlap, to + overlap, 2 * HALF_WIDTH, 0.03, ASPHALT);
        if (i % 2 == 1) Slab(from, from.Lerp(to, 0.6), 0.25, 0.045, WHITE);
        if (i == 0) Slab(from, from.Lerp(to, 0.2), 2 * HALF_WIDTH, 0.045, WHITE);
        for (int side = -1; side <= 1; side += 2) {
            float edge = side * HALF_WIDTH;
            Slab(circuit.Point(i, edge), circuit.Point(i + 1, edge), 1.2, 0.07, i % 2 == 0 ? RED : WHITE);
        }
    }

    // `top` is its height above the ground.
    private void Slab(vec3 from, vec3 to, float width, float top, vec3 color) {
        float heading = degrees(AngleBetween(vec3(0, 0, 1), to - from));
        Place("slab", from.Lerp(to, 0.5), heading, vec3(width, 2 * top, from.Distance(to)), color);
    }

    private void Place(const string &in prefab, vec3 position, float heading, vec3 scale, vec3 color) {
        SpawnOptions options;
        options.position = position;
        options.rotation = quat::AngleAxis(heading, vec3(0, 1, 0));
        options.parent = entity;
        options.Set("Model.color", color);
        world.Spawn("scenery/" + prefab, options).scale = scale;
    }

    private float Between(float low, float high) { return lerp(low, high, float(world.Random())); }
}
