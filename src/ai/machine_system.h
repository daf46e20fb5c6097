#pragma once

#include <map>
#include <string>

#include "ai/siblings.h"
#include "ai/state_table.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/system_roles.h"
#include "tickwork/world/world.h"

namespace tickwork::ai {

/// The time of the world's latest tick, or of one so many before it, in the units of Duration.
std::int64_t TickTime(const World& world, int ticks_ago = 0);

/// Passes ticks and messages from components to their machines, and keeps the table of each class.
///
/// A table that came from a save may be out of date, and the OnCreate that would say so does not run again. So the
/// class is asked again in a scratch world: at the table's first use, whether it numbers its states as it did, and at
/// any other sign of a difference, what its states are now.
class MachineSystem final : public System, public role::TickRepeater {
public:
    explicit MachineSystem(World& world) : world_(world), machines_(world) {}

    static void Describe(Registry& types);
    static Ref<StateMachine> Create(const Component& owner);

    void Run(Stage stage) override;
    void Follow(Self self, Callback callback, detail::Arguments arguments) override;
    void ImposeState(const Component& machine, const std::string& state, const std::string& sub_state) override;
    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;
    void Snapshot(std::unique_ptr<SystemSnapshot>& into) override;
    void Restore(const SystemSnapshot* from, const Restoration& restoration) override;
    std::optional<std::uint64_t> Checksum() override;

    /// It stays in place until the whole world is loaded, which makes every machine anew.
    StateTable& TableOf(const Component& owner);
    /// Replaces a table from a save by what an instance like `owner` adds in a scratch world.
    static void Rehearse(StateTable& table, const Component& owner);
    static void ReportProblems(const StateTable& table, const Component& owner);

private:
    using Tables = std::map<std::string, StateTable>;  ///< By the name of the class.
    /// A copy that never changes, which snapshots share.
    struct FrozenTables {
        Tables tables;
        std::uint64_t checksum = 0;
    };
    struct TablesSnapshot;

    /// Of the tables as they are. It copies them only if they have changed.
    const std::shared_ptr<const FrozenTables>& Freeze();
    /// Returns whether any table changed. Each stays in place.
    bool RestoreTables(const Tables& saved);
    static StateMachine* MachineOf(const Component& owner);
    /// Runs `scratch` until a class has added its states there as it would for `owner`. OnStart runs only if fewer
    /// than `expected` are there without it. Null if the class adds none.
    static const StateTable* Audition(World& scratch, const Component& owner, std::size_t expected);
    /// Replaces a table from a save if its class now gives a state another id.
    void CheckNumbering(StateTable& table, const Component& owner);
    void ResumeChunk(const Value& state, std::span<const Entity> entities) const;

    World& world_;
    Siblings<StateMachine> machines_;
    Tables tables_;
    std::shared_ptr<const FrozenTables> frozen_;
};

}  // namespace tickwork::ai
