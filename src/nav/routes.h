#pragma once

// Searches of a Graph.

#include <vector>

#include "nav/graph.h"

namespace tickwork::nav {

/// The shortest route, both ends included; empty if there is none.
std::vector<NodeIndex> Route(Graph& graph, NodeIndex from, NodeIndex to);

/// From point to point by way of as few nodes as it takes, both ends included; empty if there is no way.
std::vector<vec3> SmoothRoute(Graph& graph, vec3 from, vec3 to);

}  // namespace tickwork::nav
