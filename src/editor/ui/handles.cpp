#include "editor/ui/handles.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "editor/session.h"
#include "editor/ui/widgets.h"

namespace tickwork::editor {
namespace {

vec3 AxisOf(const Transform& frame, int axis) { return glm::mat3_cast(frame.rotation)[axis % 3]; }
float Stepped(float value, float step) { return step > 0 ? std::round(value / step) * step : value; }
float Cross(glm::vec2 a, glm::vec2 b) { return (a.x * b.y) - (a.y * b.x); }

/// On the screen, to a line through the points; 0 inside a convex outline that is `filled`.
float DistanceTo(glm::vec2 mouse, const std::vector<glm::vec2>& points, bool filled) {
    float least = 1e9F;
    std::size_t to_the_left = 0;
    for (std::size_t i = 0; i + (filled ? 0 : 1) < points.size(); ++i) {
        const glm::vec2 along = points[(i + 1) % points.size()] - points[i];
        const float part =
            std::clamp(glm::dot(mouse - points[i], along) / std::max(glm::dot(along, along), 1e-6F), 0.F, 1.F);
        least = std::min(least, glm::distance(mouse, points[i] + (along * part)));
        to_the_left += Cross(along, mouse - points[i]) > 0 ? 1 : 0;
    }
    return filled && (to_the_left == 0 || to_the_left == points.size()) ? 0 : least;
}

}  // namespace

std::vector<Handles::Figure> Handles::FiguresOf(const Picture& picture, const Transform& frame, float length,
                                                Tool tool) {
    constexpr int kRingSides = 48;
    const vec3 to_eye = glm::normalize(picture.view.position - frame.position);
    std::vector<Figure> figures;
    const auto add = [&](Part part, const std::vector<vec3>& offsets, bool filled) {
        Figure figure{part, {}, filled};
        for (const vec3 offset : offsets) {
            if (const auto point = picture.Project(frame.position + (offset * length))) figure.points.push_back(*point);
        }
        if (figure.points.size() == offsets.size()) figures.push_back(std::move(figure));
    };
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 along = AxisOf(frame, axis);
        const vec3 u = AxisOf(frame, axis + 1);
        const vec3 v = AxisOf(frame, axis + 2);
        const float facing = std::abs(glm::dot(along, to_eye));
        std::vector<vec3> ring;
        for (int i = 0; i <= kRingSides && tool == Tool::Rotate; ++i)
            ring.push_back(AngleAxis(360.F * static_cast<float>(i) / kRingSides, along) * u * 0.9F);
        // An axis that points at the eye, or a plane seen edge on, cannot be dragged along.
        if (tool == Tool::Rotate) add(axis, ring, false);
        if (tool != Tool::Rotate && facing < 0.98F) add(axis, {along * 0.15F, along}, false);
        if (tool == Tool::Move && facing > 0.2F)
            add(3 + axis, {(u + v) * 0.22F, (u * 0.45F) + (v * 0.22F), (u + v) * 0.45F, (u * 0.22F) + (v * 0.45F)},
                true);
    }
    const vec3 right = picture.view.rotation * vec3(0.07F, 0, 0);
    const vec3 up = picture.view.rotation * vec3(0, 0.07F, 0);
    if (tool != Tool::Rotate) add(kMiddle, {right + up, right - up, -right - up, up - right}, true);
    return figures;
}

void Handles::Paint(const Figure& figure, Tool tool, bool lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImU32 color = figure.part == kMiddle ? IM_COL32(240, 240, 240, 255) : AxisColor(figure.part % 3);
    if (lit) color = IM_COL32(255, 220, 90, 255);
    std::vector<ImVec2> points;
    std::ranges::transform(figure.points, std::back_inserter(points), ToIm);
    const int count = static_cast<int>(points.size());
    if (figure.filled) {
        list.AddConvexPolyFilled(points.data(), count, (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, lit ? 170 : 100));
        list.AddPolyline(points.data(), count, color, ImDrawFlags_Closed, Em(0.08F));
        return;
    }
    list.AddPolyline(points.data(), count, IM_COL32(0, 0, 0, 70), 0, Em(0.3F));
    list.AddPolyline(points.data(), count, color, 0, Em(0.17F));
    const glm::vec2 tip = figure.points.back();
    if (tool == Tool::Scale) list.AddRectFilled(ToIm(tip - Em(0.32F)), ToIm(tip + Em(0.32F)), color, Em(0.1F));
    if (tool != Tool::Move) return;
    const glm::vec2 along = glm::normalize(tip - figure.points.front()) * Em(0.45F);
    const glm::vec2 across = glm::vec2(-along.y, along.x) * 0.8F;
    list.AddTriangleFilled(ToIm(tip + along), ToIm(tip - along + across), ToIm(tip - along - across), color);
}

bool Handles::Show(Subject& subject, const Picture& picture, const HandleSettings& settings, bool hovered) {
    Editor& editor = *subject.editor();
    if (drag_) Follow(subject, picture, settings);
    const std::vector<ItemId>& selection = editor.session().file->selection;
    if (selection.empty()) return dragging();
    Transform frame = editor.session().document().WorldPose(selection.back());
    if (!settings.local && settings.tool != Tool::Scale) frame.rotation = {1, 0, 0, 0};
    const float depth = glm::dot(frame.position - picture.view.position, picture.view.rotation * vec3(0, 0, 1));
    if (depth < picture.view.near_clip) return dragging();
    const float length = Em(5.5F) * 2 * depth * std::tan(glm::radians(picture.view.field_of_view / 2)) / picture.size.y;

    const glm::vec2 mouse = FromIm(ImGui::GetMousePos());
    const std::vector<Figure> figures = FiguresOf(picture, frame, length, settings.tool);
    Part lit = drag_ ? drag_->part : kNone;
    float least = Em(0.5F);
    for (const Figure& figure : figures) {
        const float distance = DistanceTo(mouse, figure.points, figure.filled);
        if (!hovered || drag_ || distance > least) continue;
        least = distance;
        lit = figure.part;
    }
    for (const Figure& figure : figures) Paint(figure, settings.tool, figure.part == lit);
    if (!drag_ && lit != kNone && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        drag_ = Drag{lit, frame, mouse, length};
        for (const ItemId id : editor.session().SelectedRoots())
            drag_->poses.emplace_back(editor.session().SourceOf(id), editor.session().document().WorldPose(id));
        constexpr std::array kLabels{"Move", "Rotate", "Scale"};
        editor.BeginStep(kLabels.at(static_cast<std::size_t>(settings.tool)));
    }
    return lit != kNone;
}

void Handles::Cancel(Editor& editor) {
    if (std::exchange(drag_, std::nullopt)) editor.CancelStep();
}

vec3 Handles::Offset(const Picture& picture, float grid) const {
    const Transform& frame = drag_->frame;
    const Part part = drag_->part;
    const vec3 axis = AxisOf(frame, part);
    const vec3 to_eye = picture.view.position - frame.position;
    // The middle slides along the ground, and an axis in the plane through it that faces the eye most.
    vec3 normal = part == kMiddle ? AxisOf(frame, 1) : axis;
    if (part < 3) normal = glm::normalize(to_eye - (axis * glm::dot(to_eye, axis)));
    const std::optional<vec3> from = picture.OnPlane(drag_->mouse, frame.position, normal);
    const std::optional<vec3> to = picture.OnPlane(FromIm(ImGui::GetMousePos()), frame.position, normal);
    vec3 offset(0);
    for (int each = 0; each < 3 && from && to; ++each) {
        const vec3 along = AxisOf(frame, each);
        const bool is_free = part < 3 ? each == part : each != (part == kMiddle ? 1 : part - 3);
        const float start = glm::dot(frame.position, along);
        if (is_free) offset += along * (Stepped(start + glm::dot(*to - *from, along), grid) - start);
    }
    return offset;
}

float Handles::Degrees(const Picture& picture, float step) const {
    const vec3 center = drag_->frame.position;
    const vec3 axis = AxisOf(drag_->frame, drag_->part);
    const glm::vec2 mouse = FromIm(ImGui::GetMousePos());
    const float facing = glm::dot(axis, glm::normalize(picture.view.position - center));
    const std::optional<vec3> from = picture.OnPlane(drag_->mouse, center, axis);
    const std::optional<vec3> to = picture.OnPlane(mouse, center, axis);
    if (from && to && std::abs(facing) > 0.15F) {
        const float sine = glm::dot(glm::cross(*from - center, *to - center), axis);
        return Stepped(glm::degrees(std::atan2(sine, glm::dot(*from - center, *to - center))), step);
    }
    // A ring seen edge on turns as its near side is pushed.
    const vec3 near_side = glm::cross(axis, glm::normalize(picture.view.position - center)) * drag_->length;
    const glm::vec2 along =
        picture.Project(center + near_side).value_or(mouse) - picture.Project(center).value_or(mouse);
    return Stepped(glm::degrees(glm::dot(mouse - drag_->mouse, along) / std::max(glm::dot(along, along), 1.F)), step);
}

vec3 Handles::Factor(const Picture& picture, float step) const {
    const glm::vec2 moved = FromIm(ImGui::GetMousePos()) - drag_->mouse;
    const auto bounded = [&](float growth) { return std::max(Stepped(1 + growth, step), step); };
    if (drag_->part == kMiddle) return vec3(bounded((moved.x - moved.y) / Em(8)));
    vec3 factor(1);
    factor[drag_->part] = bounded(glm::dot(Offset(picture, 0), AxisOf(drag_->frame, drag_->part)) / drag_->length);
    return factor;
}

void Handles::Follow(Subject& subject, const Picture& picture, const HandleSettings& settings) {
    Editor& editor = *subject.editor();
    if (!std::ranges::all_of(drag_->poses, [](const auto& pose) { return pose.first.alive(); })) return Cancel(editor);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const Drag ended = *std::exchange(drag_, std::nullopt);
        if (ended.moved && settings.tool == Tool::Move && ended.poses.size() == 1 && !ImGui::GetIO().KeyShift)
            subject.Attempt([&] { editor.SnapToAnchor(ended.poses.front().first, ended.length * 0.4F); });
        return editor.EndStep();
    }
    drag_->moved = drag_->moved || ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
    if (!drag_->moved) return;

    const bool snaps = settings.snap != ImGui::GetIO().KeyCtrl;
    const vec3 offset = settings.tool == Tool::Move ? Offset(picture, snaps ? settings.grid : 0.01F) : vec3(0);
    const float degrees = settings.tool == Tool::Rotate ? Degrees(picture, snaps ? settings.angle : 0.5F) : 0;
    const vec3 factor = settings.tool == Tool::Scale ? Factor(picture, snaps ? 0.1F : 0.01F) : vec3(1);
    const quat turn = AngleAxis(degrees, AxisOf(drag_->frame, drag_->part));
    const Transform before{drag_->frame.position, drag_->frame.rotation};
    const Transform after{before.position + offset, turn * before.rotation, factor};
    subject.Change("", [&] {
        for (const auto& [source, pose] : drag_->poses)
            source.set_world_transform(
                {after.ToParent(before.ToLocal(pose.position)), turn * pose.rotation, pose.scale * factor});
    });
    std::string amount = fmt::format("{:.2f} m", glm::length(offset));
    if (settings.tool == Tool::Rotate) amount = fmt::format("{:g}°", degrees + 0.F);
    if (settings.tool == Tool::Scale) amount = fmt::format("× {:.2f}", factor[drag_->part % 3]);
    ImGui::SetTooltip("%s", amount.c_str());
}

}  // namespace tickwork::editor
