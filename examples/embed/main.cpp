// A host with its own components, its own service and its own loop: a cannon fires shells across a field, and the
// host draws where they flew. A script aims the cannon.

#include <array>
#include <cmath>
#include <iostream>
#include <string>

#include <tickwork/tickwork.h>

namespace {

using tickwork::Self;
using tickwork::vec3;

/// The host's own object. Components and scripts get it injected.
struct Weather {
    float wind = -1;  // m/s², along the range
};

/// Touches only itself and its transform, so it can run batched.
struct Ballistic {
    vec3 velocity{0};
    vec3 acceleration{0};

    void OnTick(Self self, float dt) {
        velocity += acceleration * dt;
        self.transform().position += velocity * dt;
    }
};

struct Fuse {
    void OnPostTick(Self self, float /*dt*/) const {
        const tickwork::Entity shell = self.entity();
        if (shell.position().y > 0) return;
        self.world().Publish("impacts", {.sender = shell, .position = shell.position()});
        shell.Destroy();
    }
};

struct Cannon {
    float muzzle_speed = 20;
    Weather* weather = nullptr;

    void Fire(Self self, float elevation) const {
        const vec3 direction = tickwork::FromEuler({-elevation, 0, 0}) * self.entity().forward();
        tickwork::SpawnOptions options{.position = self.entity().position()};
        options.Set("Ballistic.velocity", direction * muzzle_speed);
        options.Set("Ballistic.acceleration", vec3(0, -9.81F, weather->wind));
        self.world().Spawn("shell", options);
    }
};

tickwork::Registry Describe(Weather& weather) {
    tickwork::Registry types = tickwork::StandardTypes();
    types.Provide("Weather", weather).Field("wind", &Weather::wind);
    types.Component<Ballistic>("Ballistic")
        .Field("velocity", &Ballistic::velocity)
        .Field("acceleration", &Ballistic::acceleration)
        .Batched();
    types.Component<Fuse>("Fuse");
    types.Component<Cannon>("Cannon")
        .Field("muzzle_speed", &Cannon::muzzle_speed)
        .Range(1, 100)
        .Method("Fire", &Cannon::Fire, {"elevation"})
        .Inject(&Cannon::weather);
    return types;
}

/// Stands in for a renderer: a side view, a metre to a character.
class Canvas {
public:
    Canvas() { rows_.fill(std::string(kWidth, ' ')); }

    void Draw(const tickwork::World& world) {
        for (const auto& [self, shell] : world.View<Ballistic>()) {
            const vec3 position = self.entity().position();
            const auto column = static_cast<std::size_t>(std::lround(position.z));
            const auto row = static_cast<std::size_t>(std::lround(position.y));
            if (column < kWidth && row < rows_.size()) rows_[rows_.size() - 1 - row][column] = '.';
        }
    }

    void Show() const {
        for (const std::string& row : rows_) std::cout << row.substr(0, row.find_last_not_of(' ') + 1) << '\n';
        std::cout << std::string(kWidth, '=') << '\n';
    }

private:
    static constexpr std::size_t kWidth = 60;
    std::array<std::string, 10> rows_;
};

}  // namespace

int main(int argc, char** argv) try {
    Weather weather;
    tickwork::World world(tickwork::LoadProject(argc > 1 ? argv[1] : "game", Describe(weather)));
    Canvas canvas;
    while (!world.HasQuit() && world.errors().empty()) {
        world.RunFrame(1.0 / 30);  // A game passes the seconds since its last frame.
        canvas.Draw(world);
    }
    canvas.Show();
    return world.errors().empty() ? 0 : 1;
} catch (const tickwork::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
