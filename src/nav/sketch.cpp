// The nodes and the mesh in the overlay.

#include "nav/graph_keeper.h"
#include "nav/mesh_keeper.h"
#include "tickwork/base/drawing.h"

namespace tickwork {
namespace nav {
namespace {

constexpr vec3 kOffTheFloor{0, 0.05F, 0};

void SketchGraph(Graph& graph, Drawing& drawing) {
    constexpr vec3 kNodeColor{0.3F, 0.9F, 1};
    constexpr vec3 kLinkColor{0.2F, 0.55F, 0.7F};
    for (const NodeIndex node : graph.Nodes()) {
        const vec3 from = graph.PositionOf(node) + kOffTheFloor;
        drawing.Box(from, vec3(0.2F), kNodeColor);
        for (const Edge& edge : graph.EdgesOf(node)) {
            const vec3 to = graph.PositionOf(edge.to) + kOffTheFloor;
            if (std::ranges::count(graph.EdgesOf(edge.to), node, &Edge::to) == 0) {
                drawing.Arrow(from, to, kLinkColor);
            } else if (graph.OrderOf(node) < graph.OrderOf(edge.to)) {
                drawing.Line(from, to, kLinkColor);
            }
        }
    }
}

void SketchPolygon(const dtMeshTile& tile, const dtPoly& polygon, Drawing& drawing) {
    constexpr vec3 kRimColor{0.3F, 0.9F, 1};
    constexpr vec3 kSeamColor{0.15F, 0.4F, 0.5F};
    const auto corner = [&](unsigned index) {
        const float* xyz = &tile.verts[std::size_t{3} * polygon.verts[index % polygon.vertCount]];
        return vec3(xyz[0], xyz[1], xyz[2]) + kOffTheFloor;
    };
    unsigned shared_edges = 0;
    for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
        shared_edges |= 1U << tile.links[link].edge;
    for (unsigned edge = 0; edge < polygon.vertCount; ++edge)
        drawing.Line(corner(edge), corner(edge + 1), ((shared_edges >> edge) & 1U) != 0 ? kSeamColor : kRimColor);
}

void SketchMesh(const dtNavMesh& mesh, Drawing& drawing) {
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *mesh.getTile(index);
        if (tile.header == nullptr) continue;
        for (int polygon = 0; polygon < tile.header->polyCount; ++polygon)
            SketchPolygon(tile, tile.polys[polygon], drawing);
    }
}

}  // namespace
}  // namespace nav

void Navigation::DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const {
    if (!kinds.paths) return;
    nav::SketchGraph(graph_->Current(), drawing);
    if (const nav::Mesh* mesh = mesh_->Current()) nav::SketchMesh(mesh->detour(), drawing);
}

}  // namespace tickwork
