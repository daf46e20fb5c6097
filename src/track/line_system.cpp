#include "track/line_system.h"

#include <algorithm>
#include <bit>

#include "tickwork/base/drawing.h"
#include "world/modules.h"

namespace tickwork::detail {
namespace {

bool IsOn(const Component& component) { return component.alive() && component.active(); }

void RemoveRepeats(std::vector<Entity>& entities) {
    std::ranges::sort(entities, {},
                      [](Entity entity) { return std::pair(entity.handle().slot, entity.handle().generation); });
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
}

}  // namespace

void LineSystem::Describe(Registry& types) {
    constexpr double kLargest = 1e9;
    // clang-format off
    types.Component<TriggerLine>("TriggerLine").Category("Track")
        .Description("A rectangle across local X and Y that reports the LineTrackers which pass through it")
        .Field("number", &TriggerLine::number).Description("Comes back in each LineCrossing")
        .Field("width", &TriggerLine::width).Range(0, kLargest).Description("Metres along local X")
        .Field("height", &TriggerLine::height).Range(0, kLargest).Description("Metres along local Y")
        .Field("last_width", &TriggerLine::last_width_, Access::Private)
        .Field("last_height", &TriggerLine::last_height_, Access::Private)
        .Field("last_position", &TriggerLine::last_position_, Access::Private)
        .Field("last_rotation", &TriggerLine::last_rotation_, Access::Private)
        .Field("last_scale", &TriggerLine::last_scale_, Access::Private);
    types.Component<LineTracker>("LineTracker").Category("Track")
        .Description("Has its entity's path tested against the trigger lines after each tick")
        .Field("last_position", &LineTracker::last_position_, Access::Private);
    // clang-format on
    types.System<LineSystem>("TriggerLines", "trigger_lines");
}

template <class Visit>
void LineSystem::ForEachChangedLine(Visit visit) {
    RemoveRepeats(changed_);
    for (const Entity entity : changed_) {
        if (!entity.alive()) continue;
        for (const Component& line : AllOf<TriggerLine>(entity)) {
            if (line.active()) visit(line);
        }
    }
}

void LineSystem::Run(Stage stage) {
    if (stage != Stage::TriggerLines) return;
    TracePaths();
    if (!paths_.empty()) {
        NoteResizedLines();
        ForEachChangedLine([&](const Component& line) {
            index_.Place(line, Before(*line.As<const TriggerLine>()).Bounds().Union(Now(line).Bounds()));
        });
        FindCrossings();
        for (const Crossing& crossing : crossings_) Announce(crossing);
    }
    ForEachChangedLine([&](const Component& line) { Settle(line); });
    changed_.clear();
    distinct_ = 0;
}

void LineSystem::Moved(Entity entity) {
    constexpr std::size_t kSlack = 1024;
    if (!has_lines_) return;
    changed_.push_back(entity);
    if (changed_.size() < (2 * distinct_) + kSlack) return;
    RemoveRepeats(changed_);  // A world that is being edited moves things and never ticks.
    distinct_ = changed_.size();
}

void LineSystem::DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const {
    constexpr vec3 kColor{1, 0.9F, 0.25F};
    if (!kinds.lines) return;
    ForEachShown<TriggerLine>(world_, [&](Entity entity, const TriggerLine& line) {
        const Transform pose = entity.world_transform();
        drawing.Box(pose.position, vec3(line.width, line.height, 0) * pose.scale, kColor, pose.rotation);
        drawing.Arrow(pose.position, pose.ToParent(vec3(0, 0, line.height / 2)), kColor);
    });
}

void LineSystem::Load(const Value& /*state*/, const StateScope& scope) {
    const auto resume = [&](const Component& line) {
        if (!line.active()) return;
        has_lines_ = true;
        Watch(line.entity());
        const track::Rectangle before = Before(*line.As<const TriggerLine>());
        index_.Place(line, before.Bounds());
        if (before.pose != line.entity().world_transform()) changed_.push_back(line.entity());
    };
    if (scope.whole_world) {
        index_ = {};
        changed_.clear();
        for (const auto& [self, line] : world_.View<const TriggerLine>()) resume(self.component());
    } else {
        for (const Entity entity : scope.entities) std::ranges::for_each(AllOf<TriggerLine>(entity), resume);
    }
}

void LineSystem::Restore(const SystemSnapshot* /*from*/, const Restoration& restoration) {
    if (restoration.Touched<TriggerLine>()) return Load({}, {});
    if (!has_lines_) return;
    const std::vector<Entity>& moved = restoration.entities().moved;
    changed_.insert(changed_.end(), moved.begin(), moved.end());
    const auto has_moved = [](const Ref<const TriggerLine>& line) {
        return line.active() && Before(*line).pose != line.entity().world_transform();
    };
    std::erase_if(changed_, [&](Entity entity) {
        return !entity.alive() || std::ranges::none_of(AllOf<const TriggerLine>(entity), has_moved);
    });
    RemoveRepeats(changed_);
}

void LineSystem::Settle(const Component& line) {
    const track::Rectangle now = Now(line);
    TriggerLine& state = *line.As<TriggerLine>();
    state.last_width_ = now.width;
    state.last_height_ = now.height;
    state.last_position_ = now.pose.position;
    state.last_rotation_ = now.pose.rotation;
    state.last_scale_ = now.pose.scale;
    index_.Place(line, now.Bounds());
    has_lines_ = true;
}

void LineSystem::TracePaths() {
    using Bits = std::array<std::uint32_t, 3>;
    paths_.clear();
    for (const auto& [self, tracker] : world_.View<const LineTracker>()) {
        if (!self.active()) continue;
        const Entity entity = self.entity();
        const vec3 position = entity.position();
        const vec3 from = tracker.last_position_;
        if (std::bit_cast<Bits>(from) != std::bit_cast<Bits>(position))
            Writable(self, tracker).last_position_ = position;
        const bool tracked_twice = !paths_.empty() && paths_.back().tracker.entity() == entity;
        if (from == position || tracked_twice || !IsFinite(from) || !IsFinite(position)) continue;
        paths_.push_back({self.component(), {from, position}});
    }
}

// A field is written without notice, so this is the one step that looks at every line.
void LineSystem::NoteResizedLines() {
    for (const auto& [self, line] : world_.View<const TriggerLine>()) {
        if (line.width != line.last_width_ || line.height != line.last_height_) changed_.push_back(self.entity());
    }
}

void LineSystem::FindCrossings() {
    crossings_.clear();
    for (const Path& path : paths_) {
        nearby_.clear();
        index_.Find(path.segment.Bounds(), nearby_);
        for (const Component& line : nearby_) {
            if (!line.alive()) index_.Remove(line);  // A suspended chunk goes without callbacks.
            if (!IsOn(line)) continue;
            const TriggerLine& state = *line.As<const TriggerLine>();
            if (const auto passage = FindPassage(path.segment, Before(state), Now(line))) {
                crossings_.push_back({path.tracker, line, state.number, *passage});
            }
        }
    }
    std::ranges::sort(crossings_, ComesFirst);
}

void LineSystem::Announce(const Crossing& crossing) const {
    if (!IsOn(crossing.tracker) || !IsOn(crossing.line)) return;  // An earlier handler saw to that.
    const double ticks = static_cast<double>(world_.tick() - 1) + crossing.passage.fraction;
    const LineCrossing event{crossing.tracker.entity(), crossing.line.entity(), crossing.number,
                             crossing.passage.forward, ticks / world_.project().settings().tick_rate};
    Notify<Callback::TriggerLine>(event.entity, Audience::Active, event);
    Notify<Callback::TriggerLine>(event.line, Audience::Active, event);
    Notify<Callback::TriggerLine>(event.entity, Audience::Services, event);
}

track::Rectangle LineSystem::Before(const TriggerLine& line) {
    return {{line.last_position_, line.last_rotation_, line.last_scale_}, line.width, line.height};
}

track::Rectangle LineSystem::Now(const Component& line) {
    const TriggerLine& state = *line.As<const TriggerLine>();
    return {line.entity().world_transform(), state.width, state.height};
}

bool LineSystem::ComesFirst(const Crossing& a, const Crossing& b) {
    if (a.passage.fraction != b.passage.fraction) return a.passage.fraction < b.passage.fraction;
    if (a.tracker != b.tracker) return a.tracker.entity().Precedes(b.tracker.entity());
    if (a.line.entity() != b.line.entity()) return a.line.entity().Precedes(b.line.entity());
    return std::pair(a.number, a.line.key()) < std::pair(b.number, b.line.key());
}

}  // namespace tickwork::detail
