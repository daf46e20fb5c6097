#pragma once

// What the `state` and `net` modules plug into a world, beyond being a System.

#include <cstdint>
#include <optional>
#include <string_view>

#include "tickwork/base/time.h"
#include "tickwork/world/component.h"

namespace tickwork::detail {

struct InputState;

/// Stands around each RunFrame, between frames. What it throws reaches the host.
class FrameObserver {
public:
    virtual void BeforeFrame(Duration length) = 0;
    virtual void AfterFrame() = 0;

protected:
    ~FrameObserver() = default;
};

/// Whether streaming has yet to bring what may be the ground at some place.
enum class MissingGround : std::uint8_t {
    None,
    Arriving,  ///< The chunk that the place belongs to is on its way.
    Unloaded,  ///< Its cell comes only when a loader wants it.
    Perhaps,   ///< A chunk is on its way that may reach this far.
};

/// Keeps the chunks that are arriving or suspended.
class Streamer {
public:
    virtual void Stream(std::string_view chunk, int budget) = 0;
    virtual void Suspend(std::string_view chunk) = 0;
    /// Brings in at once a chunk that is arriving or suspended. Returns false if it is neither.
    virtual bool Hurry(std::string_view chunk) = 0;
    /// A chunk is being destroyed for good, or without a name every chunk.
    virtual void Forget(std::optional<std::string_view> chunk) = 0;
    /// Whether a suspended entity has the id.
    [[nodiscard]] virtual bool Keeps(std::int64_t id) const = 0;
    /// While it is not, no ground is missing anywhere.
    [[nodiscard]] virtual bool IsStreaming() const = 0;
    /// For an entity of `chunk` at `position`.
    [[nodiscard]] virtual MissingGround GroundMissingAt(vec3 position, std::string_view chunk) const = 0;

protected:
    ~Streamer() = default;
};

/// Knows which machine an entity belongs to.
class Network {
public:
    [[nodiscard]] virtual const InputState& InputOf(Entity driven) const = 0;
    /// Sets the input of the client that owns the entity, or returns false if this machine's own input drives it.
    virtual bool SetInputOf(Entity driven, std::string_view action, float value) = 0;
    /// Whether a client only shows the entity where the server says, so that nothing here should move it.
    [[nodiscard]] virtual bool IsOnlyShown(Entity entity) const = 0;
    /// Passes on a call of an RPC that is not to run here.
    virtual void Forward(Self target, const Method& method, const Value::List& arguments) = 0;

protected:
    ~Network() = default;
};

}  // namespace tickwork::detail
