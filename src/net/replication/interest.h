#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "net/replication/shadow.h"
#include "state/grid.h"

namespace tickwork::net {

/// Keeps a Shadow for each replicated entity, filed by where it is, so that finding what one client is interested in
/// does not depend on what else the world holds.
class Interest {
public:
    /// What one client is to have.
    struct View {
        std::vector<Shadow*> shadows;  ///< In no order. With any one come all that are in the same hierarchy.
        Serial mark = 0;               ///< What they bear, until the next view is made.
    };

    explicit Interest(World& world);

    /// Null if it has none.
    [[nodiscard]] Shadow* Find(Entity entity) const;
    /// Has the entity looked at again in the next Refresh.
    void Touch(Entity entity);
    /// The same if only its place may have changed, which is cheaper.
    void Moved(Entity entity);
    void Refresh();

    /// What the client `has` stays a little longer than it takes to come.
    const View& ViewFor(int client, Entity viewpoint, const std::function<bool(const Shadow&)>& has);
    [[nodiscard]] std::set<std::string> ChunksFor(Entity viewpoint, const std::set<std::string>& held) const;

    /// The entity's outermost ancestor that has a shadow, or else itself.
    [[nodiscard]] Entity TopOf(Entity entity) const;

private:
    using Cells = SpatialHash<Shadow*, 2>;

    [[nodiscard]] Cells::Cell CellOf(vec3 position) const { return cells_.CellOf({position.x, position.z}); }
    void File(Shadow& shadow);
    void Unfile(Shadow& shadow);
    void AddNear(vec3 centre, const std::function<bool(const Shadow&)>& has);
    void AddFamily(Shadow& member);

    World& world_;
    float radius_;
    state::Grid grid_;
    std::vector<std::unique_ptr<Shadow>> by_slot_;
    Cells cells_{radius_};                     ///< Squares as wide as the radius.
    std::map<int, std::set<Shadow*>> pinned_;  ///< By owner; under 0 those that are for everyone.
    std::vector<Entity> touched_;
    std::vector<Shadow*> moved_;
    std::vector<std::pair<std::string, std::optional<state::Cell>>> chunks_;  ///< Those that are loaded.
    View view_;
};

}  // namespace tickwork::net
