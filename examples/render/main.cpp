// A host with a renderer of its own, which needs no graphics card: it fills triangles with characters.

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/content/load.h>
#include <tickwork/model/model.h>
#include <tickwork/standard/standard.h>
#include <tickwork/view/view.h>
#include <tickwork/world/world.h>

namespace {

using tickwork::vec3;
using Triangle = std::array<vec3, 3>;

/// A picture with a depth buffer, lit from the upper left.
class Canvas {
public:
    explicit Canvas(const tickwork::Viewpoint& viewpoint) : viewpoint_(viewpoint) {}

    /// The corners are in the world.
    void Fill(const Triangle& corners) {
        std::array<glm::vec2, 3> points{};
        vec3 distances(0);
        for (int i = 0; i < 3; ++i) {
            const std::optional<glm::vec2> point = viewpoint_.PointOf(corners[i]);
            if (!point) return;  // A real renderer would clip it.
            points[i] = *point * glm::vec2(kWidth, kHeight);
            distances[i] = glm::distance(corners[i], viewpoint_.position);
        }
        const float area = Area(points[0], points[1], points[2]);
        if (area >= 0) return;  // It faces away.
        const char shade = ShadeOf(glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0])));
        for (int y = 0; y < kHeight; ++y) {
            for (int x = 0; x < kWidth; ++x) {
                const glm::vec2 at = glm::vec2(x, y) + 0.5F;
                const vec3 shares = vec3(Area(at, points[1], points[2]), Area(points[0], at, points[2]),
                                         Area(points[0], points[1], at)) /
                                    area;
                const float depth = glm::dot(shares, distances);
                if (std::min({shares.x, shares.y, shares.z}) < 0 || depth >= depths_[(y * kWidth) + x]) continue;
                depths_[(y * kWidth) + x] = depth;
                rows_[y][x] = shade;
            }
        }
    }

    void Show() const {
        for (const std::string& row : rows_) std::cout << row.substr(0, row.find_last_not_of(' ') + 1) << '\n';
    }

private:
    static constexpr int kWidth = 66;
    static constexpr int kHeight = 14;

    /// Twice the area, which is negative if the corners are anticlockwise on the screen.
    static float Area(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
        return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
    }

    static char ShadeOf(vec3 normal) {
        constexpr std::string_view kShades = ".:+*#@";
        const float light = std::max(0.F, glm::dot(normal, glm::normalize(vec3(2, 3, -2))));
        return kShades[static_cast<std::size_t>(light * 5.9F)];
    }

    tickwork::Viewpoint viewpoint_;
    std::vector<std::string> rows_{kHeight, std::string(kWidth, ' ')};
    std::vector<float> depths_ = std::vector(std::size_t{kWidth} * kHeight, viewpoint_.far_clip);
};

void DrawPart(const tickwork::model::Part& part, const glm::mat4& placement, Canvas& canvas) {
    const tickwork::model::Mesh& mesh = part.mesh;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        Triangle corners;
        for (std::size_t i = 0; i < 3; ++i) {
            const tickwork::model::Vertex& vertex = mesh.vertices[mesh.indices[first + i]];
            corners[i] = placement * part.MatrixOf(vertex) * glm::vec4(vertex.position, 1);
        }
        canvas.Fill(corners);
    }
}

void DrawWorld(const tickwork::World& world, float fraction) {
    auto& interpolation = world.System<tickwork::Interpolation>();
    Canvas canvas(interpolation.ViewpointOf(*tickwork::MainCamera(world), fraction));
    tickwork::ForEachShown<tickwork::Model>(world, [&](tickwork::Entity entity, const tickwork::Model& model) {
        if (!model.visible) return;
        const glm::mat4 placement = interpolation.PoseOf(entity, fraction).ToMatrix();
        model.ForEachPart(fraction, [&](const tickwork::model::Part& part) { DrawPart(part, placement, canvas); });
    });
    canvas.Show();
}

}  // namespace

int main(int argc, char** argv) try {
    tickwork::World world(tickwork::LoadProject(argc > 1 ? argv[1] : "game", tickwork::StandardTypes()));
    world.RunFrame(0.25);
    DrawWorld(world, world.tick_fraction());
    return world.errors().empty() ? 0 : 1;
} catch (const tickwork::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
