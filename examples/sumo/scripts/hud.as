// What differs between the machines: whose ball is marked, and where the camera leans.

class Hud : Component {
    [Local] vec3 lean;

    void OnLocalFrame(float dt) override {
        foreach (Entity ball : world.FindByComponent("Wrestler")) {
            Wrestler@ wrestler = Wrestler::Of(ball);
            float side = wrestler.player == 1 ? 0.42f : 0.58f;
            draw.Text("" + wrestler.score, side, 0.04f, 64, Model::Of(ball).color, TextAlign::center);
            if (wrestler.player != local_view.player || ball.position.y < 0) continue;
            draw.Label("You", ball.position + vec3(0, 1.2f, 0));
            lean = MoveTowards(lean, vec3(ball.position.x, 0, ball.position.z) * 0.25f, 3 * dt);
        }
        local_view.Look(entity.position + lean, entity.rotation);
    }
}
