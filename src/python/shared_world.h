#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "python/loaded_project.h"
#include "tickwork/state/replay.h"
#include "tickwork/world/world.h"

namespace tickwork::python {

/// What becomes of the things that a world says.
struct Reporting {
    bool quiet = false;        ///< Drops printed lines.
    bool raise_errors = true;  ///< Otherwise a callback's error is a warning.
};

/// A World as Python has it. Its entities and components own it together with the `tickwork.World`, so no handle
/// outlives it. A world never calls Python: what it prints and reports waits here until the call is over.
class SharedWorld {
public:
    /// Is given options whose `print` and `report` lead here.
    using Factory = std::function<std::unique_ptr<World>(WorldOptions options)>;

    /// Runs `make` without the GIL.
    SharedWorld(ProjectObject its_project, Reporting its_reporting, const Factory& make);
    SharedWorld(const SharedWorld&) = delete;
    SharedWorld& operator=(const SharedWorld&) = delete;
    /// Runs no callback, since the time of a garbage collection is nothing that a game should notice.
    ~SharedWorld();

    /// Calls `action(World&)` under a Lease, and then hands over what the world said. The caller converts its Python
    /// arguments before, because that can run any code.
    template <class Action>
    auto Use(Action action);

    /// Only under a Lease. The recorder goes even if its last write fails.
    void StopRecording();
    /// Ends the run with its callbacks, and frees the world. Does nothing the second time.
    void Close();
    [[nodiscard]] bool closed() const { return world_ == nullptr; }

    const ProjectObject project;
    const Reporting reporting;
    std::unique_ptr<Recorder> recorder;  ///< Only under a Lease.

private:
    friend class Lease;

    std::unique_ptr<World> world_;  ///< Null once closed.
    bool leased_ = false;           ///< The GIL guards it, and it guards the rest.
    std::string printed_;
    std::vector<Diagnostic> warnings_;
    std::vector<std::int64_t> raised_counts_;  ///< Of World::errors, as far as Python has heard of them.
};

/// The sole right to a world, which lasts while the GIL is released. It is made and destroyed with the GIL held.
class Lease {
public:
    /// Throws Error if the world is closed or has another lease.
    explicit Lease(SharedWorld& shared);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { shared_.leased_ = false; }

    [[nodiscard]] World& world() const { return *shared_.world_; }
    /// Whether TakeErrors would return any. It needs no GIL.
    [[nodiscard]] bool HasErrors() const;
    /// What callbacks raised since the last call, also if they had raised the same before.
    std::vector<Diagnostic> TakeErrors();
    /// Hands Python the printed lines and the warnings.
    void Flush();
    /// Flushes, and throws the errors as a CallbackError.
    void Finish();

private:
    SharedWorld& shared_;
};

template <class Action>
auto SharedWorld::Use(Action action) {
    Lease lease(*this);
    if constexpr (std::is_void_v<std::invoke_result_t<Action, World&>>) {
        action(lease.world());
        lease.Finish();
    } else {
        auto result = action(lease.world());
        lease.Finish();
        return result;
    }
}

using WorldPointer = std::shared_ptr<SharedWorld>;

/// `tickwork.World`.
struct WorldObject {
    WorldPointer shared;
};

/// `tickwork.Entity` and `tickwork.Component`. The handle is never none.
template <class Handle>
struct HandleObject {
    WorldPointer shared;
    Handle handle;

    /// Calls `action(Handle)` under a Lease.
    template <class Action>
    auto Use(Action action) const {
        return shared->Use([&](World& /*world*/) { return std::invoke(action, handle); });
    }
    [[nodiscard]] bool alive() const { return !shared->closed() && Use(&Handle::alive); }
    bool operator==(const HandleObject&) const = default;
};
using EntityObject = HandleObject<Entity>;
using ComponentObject = HandleObject<Component>;

/// None for a handle that is none.
template <class Handle>
std::optional<HandleObject<Handle>> Wrap(const WorldPointer& shared, const Handle& handle) {
    return handle == Handle() ? std::nullopt : std::optional(HandleObject<Handle>{shared, handle});
}

template <class Handle>
std::vector<HandleObject<Handle>> Wrap(const WorldPointer& shared, const std::vector<Handle>& handles) {
    std::vector<HandleObject<Handle>> objects;
    for (const Handle& handle : handles) objects.push_back({shared, handle});
    return objects;
}

}  // namespace tickwork::python
