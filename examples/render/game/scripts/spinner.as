class Spinner : Component {
    void OnTick(float dt) override { entity.Rotate(quat::AngleAxis(60 * dt, vec3(0, 1, 0))); }
}
