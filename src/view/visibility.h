#pragma once

#include <vector>

#include "view/bounds.h"
#include "world/modules.h"

namespace tickwork::view {

/// Calls OnVisible. Its cost follows the number of components that have that callback.
class Visibility final : public System {
public:
    explicit Visibility(World& world);

    void Run(Stage stage) override;

private:
    [[nodiscard]] bool IsSeen(detail::Row row) const;

    World& world_;
    std::vector<detail::ClassId> listening_types_;

    // Of one frame; kept for their memory.
    std::vector<Frustum> frustums_;
    std::vector<detail::Row> rows_;
};

}  // namespace tickwork::view
