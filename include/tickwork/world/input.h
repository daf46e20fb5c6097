#pragma once

#include <string_view>

#include "tickwork/world/entity.h"

namespace tickwork {

/// The actions named under `input` in tickwork.yaml. Any other name throws Error.
class Input {
public:
    explicit Input(detail::Runtime* runtime, Entity driven = {}) : runtime_(runtime), driven_(driven) {}

    /// Whether its value is not 0.
    [[nodiscard]] bool Down(std::string_view action) const;
    /// Each press and each release is seen by exactly one frame and, from tick callbacks, by exactly one tick.
    [[nodiscard]] bool Pressed(std::string_view action) const;
    [[nodiscard]] bool Released(std::string_view action) const;
    [[nodiscard]] float Axis(std::string_view action) const;

    /// For the host, between frames. The next frame takes it in, and it holds until it is set again.
    void Set(std::string_view action, float value) const;

private:
    detail::Runtime* runtime_;
    Entity driven_;
};

}  // namespace tickwork
