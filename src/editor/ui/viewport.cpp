#include "editor/ui/viewport.h"

#include <algorithm>

#include "editor/description.h"
#include "editor/ui/widgets.h"
#include "view/bounds.h"

namespace tickwork::editor {
namespace {

constexpr float kFieldOfView = 50;

OverlayKinds KindsFor(std::string_view visualiser) {
    const auto is = [&](std::string_view kind) { return visualiser == kind || visualiser == "all"; };
    return {is("colliders"), is("triggers"), is("lines"),  is("paths"),
            is("hearing"),   is("forces"),   is("states"), is("sight")};
}

bool WasClick(ImGuiMouseButton button) {
    return ImGui::IsMouseReleased(button) && ImGui::GetIO().MouseDragMaxDistanceSqr[button] < Em(0.3F) * Em(0.3F);
}

}  // namespace

void Viewport::Show(Subject& subject, Editor& editor, const std::function<void()>& menu) {
    picture_.corner = FromIm(ImGui::GetCursorScreenPos());
    picture_.size = glm::max(FromIm(ImGui::GetContentRegionAvail()), 1.F);
    if (file_ != editor.file()) {
        eyes_[std::exchange(file_, editor.file())] = eye_;
        const auto [known, is_new] = eyes_.try_emplace(file_);
        eye_ = known->second;
        // A recording that is opened at the start is still to be seen through its own camera.
        const bool keeps_camera = through_camera && subject.editor() == nullptr;
        if (is_new) Frame(subject);
        through_camera = through_camera || keeps_camera;
    }
    ImGui::InvisibleButton(
        "picture", ToIm(picture_.size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    hovered_ = ImGui::IsItemHovered();
    const bool editing = subject.editor() != nullptr;
    const bool game_has_mouse = !editing && through_camera && !editor.timeline()->paused();
    if (!through_camera) Steer();
    if (editing && ImGui::BeginDragDropTarget()) {
        if (const std::string prefab = AcceptText(kPrefabPayload); !prefab.empty())
            subject.Attempt([&] { Place(editor, prefab, FromIm(ImGui::GetMousePos())); });
        ImGui::EndDragDropTarget();
    }
    Render(subject, editor);

    const bool points = hovered_ && !ImGui::GetIO().KeyAlt && !flying_ && !game_has_mouse;
    const ItemId marker = editing ? markers_.Paint(editor.session(), picture_, points && !handles.dragging()) : kNoItem;
    const bool on_handle = editing && handles.Show(subject, picture_, settings, points);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clicking_ = points && !on_handle;
    if (clicking_ && WasClick(ImGuiMouseButton_Left)) {
        const Id id = UnderMouse(subject, marker);
        if (!ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyShift) {
            subject.Select({id});
        } else if (id != 0) {
            subject.Toggle(id);
        }
    }
    if (!game_has_mouse) PaintCompass();

    if (editing && hovered_ && WasClick(ImGuiMouseButton_Right) && !flew_) {
        if (const Id id = UnderMouse(subject, marker); id != 0 && !subject.IsSelected(id)) subject.Select({id});
        ImGui::OpenPopup("menu");
    }
    if (ImGui::BeginPopup("menu")) {
        menu();
        ImGui::EndPopup();
    }
}

void Viewport::Steer() {
    constexpr float kDegreesAnEm = 4;
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 moved = ImGui::IsItemActivated() ? glm::vec2(0) : FromIm(io.MouseDelta);
    const auto holds = [&](ImGuiMouseButton button) { return ImGui::IsItemActive() && ImGui::IsMouseDown(button); };
    const bool orbits = holds(ImGuiMouseButton_Middle) || (holds(ImGuiMouseButton_Left) && io.KeyAlt);
    flying_ = holds(ImGuiMouseButton_Right);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) flew_ = false;
    if (orbits && io.KeyShift) {
        eye_.pivot += eye_.rotation() * vec3(moved, 0) * (eye_.distance / picture_.size.y);
    } else if (orbits || flying_) {
        const vec3 before = eye_.position();
        eye_.yaw -= moved.x * kDegreesAnEm / Em(1);
        eye_.pitch = std::clamp(eye_.pitch + (moved.y * kDegreesAnEm / Em(1)), -89.F, 89.F);
        if (flying_) eye_.pivot += before - eye_.position();
    }
    if (hovered_) eye_.distance = std::clamp(eye_.distance * std::pow(0.85F, io.MouseWheel), 0.2F, 5000.F);
    if (!flying_) return;
    const auto push = [&](SDL_Scancode more, SDL_Scancode less) {
        return (io.KeysDown[more] ? 1.F : 0.F) - (io.KeysDown[less] ? 1.F : 0.F);
    };
    const vec3 way =
        (eye_.rotation() * vec3(push(SDL_SCANCODE_A, SDL_SCANCODE_D), 0, push(SDL_SCANCODE_W, SDL_SCANCODE_S))) +
        vec3(0, push(SDL_SCANCODE_E, SDL_SCANCODE_Q), 0);
    eye_.pivot += way * std::max(eye_.distance * 0.7F, 3.F) * (io.KeyShift ? 3.F : 1.F) * std::min(io.DeltaTime, 0.1F);
    flew_ = flew_ || way != vec3(0);
}

void Viewport::Render(const Subject& subject, Editor& editor) {
    const World& world = subject.world();
    const bool editing = subject.editor() != nullptr;
    const bool interpolates = !editing && !editor.timeline()->paused() && editor.visualiser().empty();
    picture_.view = {eye_.position(),
                     eye_.rotation(),
                     kFieldOfView,
                     1,
                     std::clamp(eye_.distance / 200, 0.02F, 1.F),
                     std::max(1000.F, eye_.distance * 4)};
    auto& local_view = world.System<LocalView>();
    if (!editing) local_view.Update(player);
    if (const std::optional<Viewpoint> games = through_camera ? local_view.viewpoint(interpolates) : std::nullopt) {
        picture_.view = *games;
    } else if (editing || world.frame() > 0) {  // A game may make its camera in its first frame.
        through_camera = false;
    }
    picture_.view.aspect = picture_.size.x / picture_.size.y;

    overlay_ = local_view.drawing();
    grid_.Clear();
    if (!editor.visualiser().empty()) AddOverlay(world, overlay_, KindsFor(editor.visualiser()));
    if (editing) {
        markers_.Sweep(editor.session(), picture_.view.position);
        subject.Attempt([&] { markers_.AddLines(editor.session(), overlay_); });
        if (shows_grid) AddGrid();
    }
    const auto any_above = [&subject](Entity entity, auto holds) {
        while (entity != Entity() && (subject.IdOf(entity) == 0 || !holds(subject.IdOf(entity))))
            entity = entity.parent();
        return entity != Entity();
    };
    const view::RenderOptions options{
        interpolates, overlay_.lines, grid_.lines,
        [&](Entity entity) { return editing && any_above(entity, [&](Id id) { return subject.IsHidden(id); }); },
        [&](Entity entity) {
            return !(interpolates && through_camera) &&
                   any_above(entity, [&](Id id) { return subject.IsSelected(id); });
        }};
    const glm::vec2 pixels = picture_.size * FromIm(ImGui::GetIO().DisplayFramebufferScale);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImage(renderer_.Render(world, picture_.view, glm::ivec2(pixels), options), ToIm(picture_.corner),
                  ToIm(picture_.corner + picture_.size), {0, 1}, {1, 0});
    hud_.Paint(world, overlay_, picture_.view, area(), list);
}

void Viewport::AddGrid() {
    constexpr int kCells = 30;  // to each side
    float step = 1;
    while (step * kCells < eye_.distance * 0.6F) step *= 5;
    const vec3 middle = glm::round(eye_.pivot / step) * vec3(step, 0, step);
    for (int i = -kCells; i <= kCells; ++i) {
        for (const int axis : {0, 2}) {
            // A little below the ground, so that a floor hides it.
            vec3 from = middle - vec3(0, 0.02F, 0);
            from[2 - axis] += static_cast<float>(i) * step;
            vec3 reach(0);
            reach[axis] = kCells * step;
            const ImVec4 own = ImGui::ColorConvertU32ToFloat4(AxisColor(axis));
            grid_.Line(from - reach, from + reach,
                       from[2 - axis] == 0 ? vec3(own.x, own.y, own.z) : vec3(0.75F, 0.8F, 0.88F));
        }
    }
}

void Viewport::PaintCompass() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 center = picture_.corner + glm::vec2(Em(2.6F), picture_.size.y - Em(2.6F));
    list.AddCircleFilled(ToIm(center), Em(2.1F), IM_COL32(20, 24, 30, 110));
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec2 way = -glm::vec2(glm::mat3_cast(glm::conjugate(picture_.view.rotation))[axis]);
        list.AddLine(ToIm(center), ToIm(center + (way * Em(1.05F))), AxisColor(axis), Em(0.12F));
        const char* name = std::array{"X", "Y", "Z"}.at(static_cast<std::size_t>(axis));
        list.AddText(ToIm(glm::round(center + (way * Em(1.55F)) - (FromIm(ImGui::CalcTextSize(name)) / 2.F))),
                     AxisColor(axis), name);
    }
}

Id Viewport::UnderMouse(const Subject& subject, ItemId marker) const {
    const vec3 ray = picture_.RayAt(FromIm(ImGui::GetMousePos()));
    const Editor* editor = subject.editor();
    if (editor == nullptr)
        return subject.IdOf(EntityAlong(subject.world(), picture_.view.position, ray, &Entity::active).first);
    const Session& session = editor->session();
    return marker != kNoItem ? session.OwnerOf(subject.EntityOf(marker))
                             : session.ItemOf(editor->Pick(picture_.view.position, ray));
}

void Viewport::Frame(const Subject& subject) {
    std::vector<Entity> open;
    for (const Id id : subject.Selection().empty() ? subject.ChildrenOf(0) : subject.Selection())
        open.push_back(subject.EntityOf(id));
    std::optional<view::Box> whole;
    std::optional<view::Box> origins;
    while (!open.empty()) {
        const Entity entity = open.back();
        open.pop_back();
        const Bounds bounds = BoundsOf(entity).value_or(Bounds());
        if (!entity.alive()) continue;
        const view::Box box = view::Box{bounds.min, bounds.max}.Placed(entity.world_transform());
        const view::Box origin{entity.position(), entity.position()};
        whole = whole.value_or(box).With(box);
        origins = origins.value_or(origin).With(origin);
        std::ranges::copy(entity.Children(), std::back_inserter(open));
    }
    if (!whole) return;
    // The ground of a level reaches far beyond what stands on it.
    constexpr float kLevel = 10;  // metres
    const view::Box box = glm::length(origins->size()) > kLevel ? *origins : *whole;
    const float size = glm::length(box.size());
    eye_.pivot = box.center();
    eye_.distance = std::clamp(std::min(size * 2.5F, 5 + (size * 0.7F)), 4.F, 5000.F);
    through_camera = false;
}

void Viewport::Place(Editor& editor, const std::string& prefab, std::optional<glm::vec2> point) const {
    const glm::vec2 at = point.value_or(picture_.corner + (picture_.size / 2.F));
    const Session& session = editor.session();
    const auto [ground, distance] =
        EntityAlong(editor.world(), picture_.view.position, picture_.RayAt(at), [&](Entity entity) {
            return entity.active() && BoundsOf(entity) && !session.document().IsHidden(session.preview->ItemOf(entity));
        });
    vec3 position = picture_.view.position + (picture_.RayAt(at) * (ground != Entity() ? distance : eye_.distance));
    if (ground == Entity()) position = picture_.OnPlane(at, vec3(0), {0, 1, 0}).value_or(position);
    const float height = Rounded(position, 100).y;
    position = Rounded(position, settings.snap ? 1 / settings.grid : 100);
    position.y = height;
    editor.Group(prefab.empty() ? "Create entity" : "Place " + prefab, [&] {
        const EntitySource made = editor.Create(prefab);
        if (!made.alive()) return;
        Transform pose = made.world_transform();
        // It stands on the ground wherever its origin is.
        const float lowest = editor.BoundsOf(made).value_or(Bounds()).min.y * pose.scale.y;
        pose.position = position - vec3(0, std::min(Rounded(vec3(lowest), 20).y, 0.F), 0);
        made.set_world_transform(pose);
        editor.Select({&made, 1});
    });
}

}  // namespace tickwork::editor
