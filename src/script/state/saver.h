#pragma once

// The saved form of script state. A component's fields are a map by name. The system's own value is
//
//   globals: {name: value}
//   held:    [[serial, link]], the functions of timers and subscriptions
//   tasks:   [{serial, calls: [{wait, locals}]}], if any wait. The calls start with the outermost
//   waits:   the places that those calls number, as saved_waits.h has them
//   kept:    [[part, link]], what suspended chunks share with the world, if anything
//   objects: what ObjectLinks stand for, in order of discovery, each one of
//              {type, value}                          an object, array or dictionary
//              {type, function, object, object_type}  a function, or with an object a delegate or a closure
//              {inside, at}                           a field or item of something else; a global if inside nothing
//              {kept}                                 in a suspended chunk, a number among those kept for it
//
// Whatever a field holds without a handle is written in place, so that differences and migrations go by field names.

#include <optional>
#include <unordered_map>
#include <vector>

#include "script/state/exporter.h"
#include "script/state/kept_objects.h"
#include "tickwork/world/system.h"

namespace tickwork::script {

/// Among an object's fields, its class's [Version].
inline constexpr std::string_view kVersionKey = "$version";

/// Gathers one save. No script may run while it exists.
class Saver final : public Exporter {
public:
    /// With `shared`, it is for a chunk that is about to leave the world.
    explicit Saver(Vm& vm, std::optional<SharedObjects> shared = std::nullopt)
        : Exporter(vm), shared_(std::move(shared)) {}

    Value SaveComponent(Offset object) { return ReadFields(object, true); }
    /// The rest of the state, after the last component.
    Value Finish(const StateScope& scope);

private:
    /// An object that handles can point at, but that another holds without one.
    struct Owned {
        Offset object = 0;
        Offset owner = 0;
        const Member* member = nullptr;  ///< Null for an array's item.
        std::uint32_t index = 0;
    };

    Value Follow(const Referent& referent) override;
    Value ReadObject(Offset object) override { return ReadFields(object, false); }
    Value ReadItem(const Array& array, std::uint32_t index) override;
    Value ReadVariant(Variant variant) override;

    Value ReadFields(Offset object, bool is_component);
    Value ReadMember(Offset owner, const Member& member);
    /// `owned.object` is still to be read, from `at`.
    Value ReadOwned(const DataType& type, Offset at, Owned owned);
    Value ReadGlobals();
    /// Adds `held`, and `tasks` with `waits`.
    void ReadHeld(const StateScope& scope, Value::Map& state);
    Value ReadTask(std::uint64_t serial, Offset outermost);
    Value ReadObjects();
    Value ReadEntry(const Referent& referent);
    Value ReadFunction(const Referent& referent);
    /// Leaves what is shared to the world, once a chunk has been read.
    void HandOverShared(std::int64_t part);
    [[nodiscard]] bool IsShared(Offset object) { return shared_ && shared_->Contains(object); }
    const std::string& NameOf(const DataType& type);

    std::vector<Referent> linked_;
    std::unordered_map<std::uint64_t, std::size_t> links_;  ///< Indices into linked_. Never iterated.
    std::vector<Owned> owned_;
    std::unordered_map<const DataType*, std::string> names_;
    Value::List waits_;
    std::unordered_map<const ResumePoint*, std::size_t> wait_indices_;  ///< Into waits_. Never iterated.

    std::optional<SharedObjects> shared_;
    std::vector<Variant> kept_;
    /// Where the chunk holds a shared object without a handle.
    std::vector<std::pair<Offset, const DataType*>> vacated_;
};

}  // namespace tickwork::script
