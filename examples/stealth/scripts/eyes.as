const vec3 UP(0, 1, 0);
const vec3 EYE_LEVEL(0, 1.55, 0);

[Description("Looks for the thief wherever the head is turned, and shows on the ground how far it sees")]
class Eyes : Component {
    [Range(1, 30)] float range = 8;
    [Range(1, 89), Description("Degrees to either side")] float angle = 38;
    [Range(0, 30), Description("Within which grass hides nobody")] float close_range = 1.8;
    [Range(0.1, 10), Description("To be sure of a thief at full range")] float seconds = 1.2;
    [Inject] Heist@ heist;

    bool sees_thief;
    float certainty;   // From 0 to 1.

    void OnTick(float dt) override {
        vec3 way = heist.thief.entity.position - entity.position;
        float distance = way.Length();
        sees_thief = distance < (heist.thief.hidden ? close_range : range)
            && way.Dot(Gaze()) > distance * cos(radians(angle))
            && ClearFor(way) >= distance;
        double rate = sees_thief ? range / max(distance, 2) : -0.5;
        certainty = clamp(certainty + rate * dt / seconds, 0, 1);
    }

    void OnVisible() override {
        if (!heist.is_on || heist.outcome != Open) return;
        vec3 color = vec3(1, 0.95, 0.6).Lerp(vec3(1, 0.15, 0.1), certainty);
        vec3 feet = physics.InterpolatedPosition(entity) + UP * 0.1;
        vec3 gaze = Gaze(), last = feet;
        for (int ray = -8; ray <= 8; ray++) {
            vec3 direction = quat::AngleAxis(angle * ray / 8, UP) * gaze;
            vec3 end = feet + direction * ClearFor(direction);
            draw.Line(last, end, color);
            last = end;
        }
        draw.Line(last, feet, color);
    }

    private vec3 Gaze() const {
        vec3 face = Model::Of(entity).BoneRotation("Head") * vec3(0, 0, 1);
        return vec3(face.x, 0, face.z).Normalized();
    }

    // Metres to the first wall or hedge, up to the range.
    private float ClearFor(vec3 direction) const {
        QueryFilter scenery;
        scenery.only_static = true;
        Hit hit = physics.Raycast(entity.position + EYE_LEVEL, direction, range, scenery);
        return hit.found ? hit.distance : range;
    }
}
