#pragma once

#include <cstdint>
#include <string>

#include "tickwork/world/registry.h"
#include "tickwork/world/world.h"

namespace tickwork::script {

/// SpawnOptions out of describable parts, so that scripts get it, and save it, like any other struct.
struct ScriptSpawnOptions {
    std::string name;
    Entity parent;
    std::string chunk;
    std::int64_t id = 0;
    bool silent = false;
    // Null until they are set.
    Value position;
    Value rotation;
    Value local_position;
    Value local_rotation;
    Value overrides = Fields();

    [[nodiscard]] SpawnOptions ToNative() const;
};

void DescribeSpawnOptions(Registry& types);

}  // namespace tickwork::script
