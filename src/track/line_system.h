#pragma once

#include <vector>

#include "tickwork/track/track.h"
#include "tickwork/world/world.h"
#include "track/line_index.h"

namespace tickwork::detail {

/// All of its state is in the components' fields. What it holds itself is a cache that Load builds again.
class LineSystem final : public System {
public:
    explicit LineSystem(World& world) : world_(world) {}

    static void Describe(Registry& types);

    void Run(Stage stage) override;
    void Moved(Entity entity) override;
    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override;
    void Load(const Value& state, const StateScope& scope) override;
    void Restore(const SystemSnapshot* from, const Restoration& restoration) override;

    /// Takes the line to be where it is now, as if it had always been there.
    void Settle(const Component& line);
    void Forget(const Component& line) { index_.Remove(line); }

private:
    struct Path {
        Component tracker;
        track::Segment segment;
    };

    struct Crossing {
        Component tracker;
        Component line;
        int number = 0;
        track::Passage passage;
    };

    void TracePaths();
    void NoteResizedLines();
    void FindCrossings();
    void Announce(const Crossing& crossing) const;
    /// Calls `visit` on the active lines of each entity in `changed_`.
    template <class Visit>
    void ForEachChangedLine(Visit visit);

    static track::Rectangle Before(const TriggerLine& line);
    static track::Rectangle Now(const Component& line);
    static bool ComesFirst(const Crossing& a, const Crossing& b);

    World& world_;
    track::LineIndex index_;
    std::vector<Entity> changed_;  ///< Moved or resized since the last tick, perhaps with repeats.
    std::size_t distinct_ = 0;     ///< How many it held when the repeats were last removed.
    bool has_lines_ = false;       ///< Until it has, the moves of what other systems watch are of no interest.

    // Of one tick; kept for their memory.
    std::vector<Path> paths_;
    std::vector<Component> nearby_;
    std::vector<Crossing> crossings_;
};

}  // namespace tickwork::detail
