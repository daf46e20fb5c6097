const float STEP = 8;          // Metres between the points of the centre line, roughly.
const float HALF_WIDTH = 10;   // Of the road.

[Description("The checkpoints in driving order, starting with the finish line, and a smooth road through them")]
class Circuit : Component {
    [Range(1, 100)] uint laps = 3;
    array<Entity> checkpoints;
    [Inject] Race@ race;

    private array<vec3> points;

    void OnCreate() override {
        @race.circuit = this;
        for (uint i = 0; i < checkpoints.length(); i++) Join(checkpoints[i], race.Checkpoint(i + 1));
    }

    uint Length() { return points.length(); }

    // An index goes on counting into the next lap.
    vec3 Point(uint index, float to_the_left = 0) {
        vec3 point = points[index % points.length()];
        return to_the_left == 0 ? point : point + vec3(0, to_the_left, 0).Cross(Heading(index));
    }

    vec3 Heading(uint index) { return (Point(index + 1) - Point(index + points.length() - 1)).Normalized(); }

    float Radius(uint index) { return STEP / max(abs(AngleBetween(Heading(index), Heading(index + 1))), 0.001f); }

    // Walks from a point that was near a moment ago.
    uint Nearest(vec3 position, uint index) {
        while (position.Distance(Point(index + 1)) < position.Distance(Point(index))) index++;
        while (index > 0 && position.Distance(Point(index - 1)) < position.Distance(Point(index))) index--;
        return index;
    }

    // A Bézier curve that leaves and arrives the way the gates face.
    private void Join(Entity from, Entity to) {
        float length = from.position.Distance(to.position);
        vec3 a = from.position + from.forward * length / 3;
        vec3 b = to.position - to.forward * length / 3;
        int steps = int(ceil(length / STEP));
        for (int step = 0; step < steps; step++) {
            float t = float(step) / steps, u = 1 - t;
            points.insertLast(from.position * (u * u * u) + a * (3 * u * u * t) + b * (3 * u * t * t)
                              + to.position * (t * t * t));
        }
    }
}
