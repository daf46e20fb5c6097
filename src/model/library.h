#pragma once

// The model files of a project. Each is read once, and stays in place for as long as the project does.
// These functions may be called from any thread, and inside a Check. They throw Error with the file and the cause.

#include <cstdint>
#include <string_view>
#include <vector>

#include "tickwork/base/math.h"
#include "tickwork/world/project.h"

namespace tickwork {

class Registry;

/// Every triangle of a model at rest, in the model's space. Corners at the same position are one vertex.
struct CollisionMesh {
    std::vector<vec3> vertices;
    std::vector<std::uint32_t> indices;  ///< Three a triangle, anticlockwise from outside.
};

/// `file` is a path below models/.
const CollisionMesh& CollisionMeshOf(const Project& project, std::string_view file);

namespace model {

struct Asset;

const Asset& AssetOf(const Project& project, std::string_view file);
/// Null in place of the Error, for a Check that leaves the complaint to the Model's.
const Asset* FindAsset(const Project& project, std::string_view file);

/// Gives each project that is loaded with `types` its library.
void AddLibrary(Registry& types);

}  // namespace model
}  // namespace tickwork
