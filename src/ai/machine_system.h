#pragma once

#include <map>
#include <string>

#include "ai/siblings.h"
#include "ai/state_table.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/world.h"

namespace tickwork::ai {

/// Passes ticks and messages from components to their machines, and keeps the table of each class.
///
/// A table that came from a save may be out of date, and the OnCreate that would say so does not run again. So at
/// the first sign of a difference, the class is asked again: see Rehearse.
class MachineSystem final : public System {
public:
    explicit MachineSystem(World& world) : world_(world), machines_(world) {}

    static void Describe(Registry& types);
    static Ref<StateMachine> Create(const Component& owner);

    void Run(Stage stage) override;
    void Follow(Self self, Callback callback, detail::Arguments arguments) override;
    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;

    /// It stays in place until the whole world is loaded, which makes every machine anew.
    StateTable& TableOf(const Component& owner);
    /// Replaces a table from a save by what an instance like `owner` adds in a scratch world.
    static void Rehearse(StateTable& table, const Component& owner);
    static void ReportProblems(const StateTable& table, const Component& owner);

private:
    static StateMachine* MachineOf(const Component& owner);

    World& world_;
    Siblings<StateMachine> machines_;
    std::map<std::string, StateTable> tables_;  ///< By the name of the class.
};

}  // namespace tickwork::ai
