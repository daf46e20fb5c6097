#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/project_files.h"
#include "tickwork/physics/physics.h"

namespace tickwork::physics {

/// A bit for each layer.
using LayerMask = std::uint64_t;

/// The collision table of a project.
class Layers {
public:
    static constexpr std::size_t kMost = 64;

    /// Reports what is wrong with the settings, at its place in tickwork.yaml.
    Layers(const PhysicsSettings& settings, const ProjectFiles& files, std::vector<Diagnostic>& diagnostics);

    // These throw Error for an unknown name.
    [[nodiscard]] std::uint8_t IndexOf(std::string_view name) const;
    /// No names stand for all.
    [[nodiscard]] LayerMask MaskOf(const std::vector<std::string>& names) const;

    /// The layers that collide with one.
    [[nodiscard]] LayerMask Blocking(std::size_t index) const { return blocking_[index]; }
    [[nodiscard]] const std::vector<LayerMask>& table() const { return blocking_; }

private:
    std::vector<std::string> names_{"default"};
    std::vector<LayerMask> blocking_;
};

}  // namespace tickwork::physics
