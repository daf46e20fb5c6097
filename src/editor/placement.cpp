// Physics placement. The bodies alone are built in a world of their own, so that no script runs and nothing else moves.

#include <algorithm>

#include "base/fail.h"
#include "editor/commands.h"
#include "view/bounds.h"
#include "world/modules.h"

namespace tickwork {
namespace editor {
namespace {

constexpr int kLongestFall = 20;  // seconds

class Drop {
public:
    Drop(const Session& session, const detail::ComponentType& body_type)
        : session_(session),
          body_type_(body_type),
          world_(session.library->project(),
                 {.start = Start::Nothing, .print = [](std::string_view) {}, .report = session.options.world.report}) {}

    /// Where each of `falling` comes to rest, or nothing if it does not.
    std::vector<std::optional<Transform>> Run(const std::vector<ItemId>& falling) {
        const Document& document = session_.document();
        for (const ItemId id : falling) AddFalling(id);
        const std::set<ItemId> roots(falling.begin(), falling.end());
        for (const ItemId id : document.Subtree(kNoItem)) {
            ItemId above = id;
            while (above != kNoItem && !roots.contains(above)) above = document[above].parent;
            const Entity entity = session_.preview->EntityOf(id);
            if (above == kNoItem && entity.alive() && entity.active() && !document.IsHidden(id) &&
                BodyOf(id) != nullptr)
                AddBody(id, *BodyOf(id), {{"motion", "static"}});
        }
        detail::CreateFromPlan(world_, plan_);

        std::vector<Entity> bodies = world_.Entities();
        bodies.resize(falling.size());
        const auto is_awake = [](Entity body) { return body.Components().back().Get("awake").As<bool>(); };
        const int rate = world_.project().settings().tick_rate;
        while (world_.time() < kLongestFall && std::ranges::any_of(bodies, is_awake))
            world_.RunFrame(FrameLength(0, rate));
        std::vector<std::optional<Transform>> poses;
        for (const Entity body : bodies)
            poses.push_back(is_awake(body) ? std::nullopt : std::optional(body.world_transform()));
        return poses;
    }

private:
    [[nodiscard]] const detail::ComponentPlan* BodyOf(ItemId id) const {
        const auto& components = session_.document()[id].resolved->components;
        const auto found = std::ranges::find_if(
            components, [&](const auto& each) { return each.enabled && each.type == &body_type_; });
        return found == components.end() ? nullptr : &*found;
    }

    void AddBody(ItemId id, detail::ComponentPlan body, const Fields& changes) {
        for (const auto& [field, value] : changes) detail::Override(world_, body, field, value);
        body.key_symbol = detail::kNumberedKey;
        plan_.callbacks = world_.project().data().links[body_type_.id].callbacks;
        plan_.entities.push_back({.label = detail::MakeLabel({.name = session_.document()[id].name}),
                                  .local = session_.document().WorldPose(id),
                                  .components = {std::move(body)}});
    }

    void AddFalling(ItemId id) {
        const Document& document = session_.document();
        Fields changes{{"motion", "dynamic"},  {"velocity", vec3(0)},    {"angular_velocity", vec3(0)},
                       {"gravity_scale", 1.0}, {"always_active", false}, {"awake", true},
                       {"continuous", true}};
        if (const detail::ComponentPlan* body = BodyOf(id)) {
            const auto is_mesh = [](const detail::FieldPlan& field) { return field.value == Value("mesh"); };
            if (std::ranges::any_of(body->fields, is_mesh)) changes.emplace_back("shape", "convex");
            return AddBody(id, *body, changes);
        }
        // Without a body it falls as the box around itself and its children.
        constexpr float kThinnest = 0.05F;
        std::optional<view::Box> all;
        for (const ItemId part : document.Subtree(id)) {
            const std::optional<Bounds> bounds = BoundsOf(session_.preview->EntityOf(part));
            if (!bounds) continue;
            const view::Box box =
                view::Box{bounds->min, bounds->max}.Placed(document.WorldPose(id).ToLocal(document.WorldPose(part)));
            all = all ? all->With(box) : box;
        }
        const view::Box box = all.value_or(view::Box{vec3(0), vec3(0, kThinnest, 0)});
        changes.emplace_back("size", glm::max(box.size(), vec3(kThinnest)));
        changes.emplace_back("offset", box.center());
        AddBody(id, {.type = &body_type_}, changes);
    }

    const Session& session_;
    const detail::ComponentType& body_type_;
    World world_;
    detail::Plan plan_;
};

}  // namespace
}  // namespace editor

void Editor::SettleSelection() {
    using editor::Hook;
    editor::Session& session = *session_;
    const auto& types = project().data().types.component_types();
    const auto body_type =
        std::ranges::find_if(types, [](const auto& type) { return type->name == "RigidBody" && !type->backend; });
    if (body_type == types.end()) Fail("physics placement needs the physics module");
    std::vector<editor::ItemId> falling = session.SelectedRoots();
    if (falling.empty()) return;
    const auto tell_all = [&](Hook hook, const auto&... args) {
        Group("", [&] {
            for (const editor::ItemId id : falling) session.preview->TellItem(id, hook, args...);
        });
    };
    Group("Settle", [&] {
        tell_all(Hook::PlacementBegin);
        tell_all(Hook::EnablePhysics, true);
        std::erase_if(falling, [&](editor::ItemId id) { return !session.document()[id].present; });
        const std::vector<std::optional<Transform>> poses = editor::Drop(session, **body_type).Run(falling);
        Group("", [&] {
            for (std::size_t i = 0; i < falling.size(); ++i) {
                if (poses[i]) {
                    SetWorldPose(session, falling[i], *poses[i]);
                } else {
                    session.Warn(fmt::format("{} was left where it was: it did not come to rest on a RigidBody in {} s",
                                             session.document().PathOf(falling[i]), editor::kLongestFall));
                }
            }
        });
        tell_all(Hook::EnablePhysics, false);
    });
}

}  // namespace tickwork
