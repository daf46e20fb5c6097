#pragma once

// The prefabs and scenes that replicated entities come from. A client makes each from the same place in the same file,
// so only what has changed since, and is shared, needs to travel.

#include <map>
#include <string>
#include <vector>

#include "net/replication/access.h"

namespace tickwork::net {

/// Gives each Replicated in the project's files its `source` and `index`.
void WriteProvenance(detail::ProjectData& project);

/// The project as a client's world runs it: its scenes lack what the server will send.
Project ForClient(const Project& project);

bool HasReplicated(const detail::ProjectData& project, const detail::EntityPlan& entity);
/// For each entity of the plan the index of itself or its nearest ancestor with a Replicated, or else kRoot.
std::vector<std::uint32_t> AnchorsIn(const detail::ProjectData& project, const detail::Plan& plan);

struct Source {
    std::string name;  ///< As in Provenance.
    const detail::Plan* plan = nullptr;
    std::string scene;  ///< Empty for a prefab.
};

/// Numbers them from 1, alike on both ends.
class Sources {
public:
    explicit Sources(Project project);

    /// 0 if there is none.
    [[nodiscard]] std::uint32_t NumberOf(std::string_view name) const;
    /// Throws Error if there is none.
    [[nodiscard]] const Source& operator[](std::uint32_t number) const;

private:
    Project project_;
    std::vector<Source> sources_;  ///< By name.
};

}  // namespace tickwork::net
