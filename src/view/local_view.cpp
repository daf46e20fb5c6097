#include "tickwork/view/local_view.h"

#include <algorithm>
#include <map>

#include "base/fail.h"
#include "reflect/typed_values.h"
#include "state/compare.h"
#include "state/rehearsal.h"
#include "tickwork/view/view.h"
#include "world/modules.h"

namespace tickwork {

/// The world in which OnLocalFrame runs, and the values of the Local fields between two of its runs.
class LocalView::Copy {
public:
    explicit Copy(World& original)
        : original_(original),
          time_(original.time()),
          unscaled_time_(original.unscaled_time()),
          twin_(original.project(), {.print = original.options().print,
                                     .report = [this](const Diagnostic& error) { Report(error); },
                                     .save_folder = original.options().save_folder,
                                     .cache_folder = original.options().cache_folder,
                                     .interpret_scripts = original.options().interpret_scripts,
                                     .provided = original.options().provided}) {}

    void Run(int player, LocalView& into) {
        const auto advance = [](double& last, double now) {
            // A load or a rewind may have turned the time back.
            return static_cast<float>(std::max(now - std::exchange(last, now), 0.0));
        };
        const float dt = advance(time_, original_.time());
        const float unscaled_dt = advance(unscaled_time_, original_.unscaled_time());
        World& world = *twin_;
        original_.Snapshot(snapshot_);
        detail::RollBack(world, snapshot_);
        // Where the game reads another machine's options, OnLocalFrame reads this one's from the disk.
        if (!state::Rehearsal::IsOn(original_))
            state::Rehearsal::Begin(world, state::Rehearsal::SurroundingsOf(original_));
        const std::uint64_t checksum = tickwork::Checksum(world);
        const std::vector<LocalField> fields = LocalFields();
        for (const LocalField& field : fields) {
            const auto own = values_.find(field.identity);
            if (own != values_.end()) detail::SetField(field.owner, field.index, own->second);
        }

        LocalView& view = world.System<LocalView>();
        view.choice_ = {};
        {
            const detail::Scoped open(view.player_, std::optional(player));
            detail::RunLocalPass(world, dt, unscaled_dt);
        }
        into.choice_ = view.choice_;
        into.drawing_ = static_cast<const Drawing&>(world.System<Draw>());  // NOLINT(cppcoreguidelines-slicing)

        values_.clear();
        for (const LocalField& field : fields) {
            values_[field.identity] = detail::GetField(field.owner, field.index);
            detail::SetField(field.owner, field.index, field.shared);
        }
        if (tickwork::Checksum(world) != checksum && !std::exchange(has_complained_, true)) ComplainOfChanges();
    }

private:
    struct LocalField {
        /// The entity's id, the component's key and type, and the field.
        using Identity = std::tuple<std::int64_t, std::string, detail::ClassId, std::size_t>;

        Self owner;
        std::size_t index = 0;
        Identity identity;
        Value shared;
    };

    std::vector<LocalField> LocalFields() {
        std::vector<LocalField> fields;
        for (const auto& type : twin_->project().data().types.component_types()) {
            for (std::size_t index = 0; index < type->fields.size(); ++index) {
                if (!type->fields[index].attributes.local) continue;
                for (const Self owner : detail::InstancesOf(*twin_, *type, detail::Header::kAlive)) {
                    const std::int64_t id = type->role == detail::Role::WorldService ? 0 : owner.entity().id();
                    fields.push_back(
                        {owner, index, {id, owner.key(), type->id, index}, detail::GetField(owner, index)});
                }
            }
        }
        return fields;
    }

    void ComplainOfChanges() {
        Diagnostic error{"OnLocalFrame changed the state that all machines share, which has no effect"};
        const auto document = [](const World& world) {
            return detail::CaptureWorld(world, detail::Annotations::Omitted);
        };
        for (const Difference& each : state::Compare(document(original_), document(*twin_), state::kMostDifferences))
            error.notes.push_back(fmt::format("{}: from {} to {}", each.where, each.first, each.second));
        error.notes.emplace_back("a field that is marked [Local] is each machine's own");
        Report(error);
    }

    void Report(const Diagnostic& error) const {
        detail::NoteError(original_, error);
        original_.options().report(error);
    }

    World& original_;
    double time_;  ///< The game's, at the last run.
    double unscaled_time_;
    detail::Twin twin_;
    WorldSnapshot snapshot_;
    std::map<LocalField::Identity, Value> values_;
    bool has_complained_ = false;
};

LocalView::LocalView(World& world) : world_(world) {
    is_wanted_ = std::ranges::any_of(world.project().data().types.component_types(), [](const auto& type) {
        return type->thunks[detail::Index(Callback::LocalFrame)] != nullptr;
    });
}

LocalView::~LocalView() = default;

void LocalView::RequireLocalFrame() const {
    if (!player_) Fail("local_view is only for OnLocalFrame: anywhere else the game would differ between machines");
}

int LocalView::player() const {
    RequireLocalFrame();
    return *player_;
}

void LocalView::Show(Ref<Camera> camera) {
    RequireLocalFrame();
    if (!camera) Fail("local_view.Show needs a camera");
    choice_.camera = camera->entity().id();
}

void LocalView::Look(vec3 position, quat rotation, Entity follows) {
    RequireLocalFrame();
    choice_.pose = {detail::CheckedVector(position, "a position"), detail::CheckedRotation(rotation)};
    choice_.follows = follows.alive() ? follows.id() : 0;
}

void LocalView::Update(int player) {
    if (!is_wanted_) return;
    if (!copy_) copy_ = std::make_unique<Copy>(world_);
    copy_->Run(player, *this);
}

std::optional<Viewpoint> LocalView::viewpoint(bool between_ticks) const {
    return between_ticks ? ViewpointAt(world_.tick_fraction()) : ChosenViewpoint(std::nullopt);
}

std::optional<Viewpoint> LocalView::ViewpointAt(float fraction) const { return ChosenViewpoint(fraction); }

std::optional<Viewpoint> LocalView::ChosenViewpoint(std::optional<float> fraction) const {
    auto& interpolation = world_.System<Interpolation>();
    const Entity chosen = world_.FindById(choice_.camera);
    const Ref<Camera> camera = chosen.alive() ? Of<Camera>(chosen) : MainCamera(world_);
    if (!camera && !choice_.pose) return std::nullopt;
    Viewpoint viewpoint;
    if (camera) viewpoint = fraction ? interpolation.ViewpointOf(*camera, *fraction) : camera->viewpoint();
    if (!choice_.pose) return viewpoint;
    viewpoint.position = choice_.pose->position;
    viewpoint.rotation = choice_.pose->rotation;
    if (const Entity follows = world_.FindById(choice_.follows); fraction && follows.alive())
        viewpoint.position += interpolation.PoseOf(follows, *fraction).position - follows.position();
    return viewpoint;
}

namespace view {
namespace {

bool CanBeKept(const Type& type) {
    const auto is_untyped = [](const Type& part) { return part.kind == Kind::Opaque || part.kind == Kind::Any; };
    return detail::FindWithin(type, is_untyped) == nullptr;
}

void CheckLocalFields(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    for (const auto& type : project->types.component_types()) {
        for (const Field& field : type->fields) {
            if (!field.attributes.local || CanBeKept(*field.type)) continue;
            diagnostics.push_back(
                {.message =
                     fmt::format("{}.{} cannot be [Local], since {} is none of: a number, bool, string, vec3, quat, "
                                 "enum, Entity, component handle, or a plain class or array of those",
                                 type->name, field.name, field.type->name),
                 .place = type->place});
        }
    }
}

}  // namespace

void AddLocalView(Registry& types) {
    // clang-format off
    types.System<LocalView>("LocalView", "local_view")
        .Description("What differs between the machines of one game. It is only for OnLocalFrame")
        .Property("player", &LocalView::player).Description("This machine's player, or 0 for a spectator")
        .Method("Show", &LocalView::Show, {"camera"}).Description("Shows this frame through that camera")
        .Method("Look", &LocalView::Look, {"position", "rotation", "follows = Entity()"})
            .Description("Shows this frame from that place, in step with the entity that it follows");
    // clang-format on
    types.AddLoadStep(CheckLocalFields);
}

}  // namespace view
}  // namespace tickwork
