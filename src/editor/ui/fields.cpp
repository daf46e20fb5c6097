#include "editor/ui/fields.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <imgui_internal.h>

#include "content/scalars.h"
#include "editor/description.h"
#include "editor/ui/outline.h"
#include "reflect/native_object.h"
#include "reflect/typed_values.h"
#include "world/modules.h"

namespace tickwork::editor {
namespace {

constexpr const char* kNumberFormat = "%.7g";

bool Number(const Field& field, Value& value) {
    constexpr double kWidestSlider = 1000;
    const std::optional<Range>& range = field.attributes.range;
    const bool slides = range && range->high - range->low <= kWidestSlider;
    const auto show = [&](auto number, ImGuiDataType kind, const char* format, float speed) {
        using T = decltype(number);
        const auto low = static_cast<T>(range ? std::max(range->low, -1e18) : 0);
        const auto high = static_cast<T>(range ? std::min(range->high, 1e18) : 0);
        if (slides) speed = std::min(speed, static_cast<float>(range->high - range->low) / 200);
        const bool changed = ImGui::DragScalar("##value", kind, &number, speed, range ? &low : nullptr,
                                               range ? &high : nullptr, format, ImGuiSliderFlags_AlwaysClamp);
        if (changed) value = number;
        return changed;
    };
    const double number = value.AsNumber();
    const auto speed = static_cast<float>(std::max(0.01, std::abs(number) / 200));
    bool changed = false;
    if (field.type->kind == Kind::Int || field.type->kind == Kind::UInt) {
        const auto* large = value.If<std::uint64_t>();
        changed = show(large != nullptr ? static_cast<std::int64_t>(*large) : value.AsInteger(), ImGuiDataType_S64,
                       nullptr, 0.2F);
    } else {
        changed = show(number, ImGuiDataType_Double, kNumberFormat, speed);
        // A drag goes in hundredths, so that files get no long fractions; what is typed is kept.
        if (changed && !ImGui::TempInputIsActive(ImGui::GetItemID())) {
            const double rounded = std::round(value.AsNumber() * 100) / 100;
            value = range ? std::clamp(rounded, range->low, range->high) : rounded;
        }
    }
    if (slides && range->high > range->low) {
        const ImVec2 min = ImGui::GetItemRectMin();
        const ImVec2 max = ImGui::GetItemRectMax();
        const auto part = static_cast<float>(std::clamp((number - range->low) / (range->high - range->low), 0.0, 1.0));
        ImGui::GetWindowDrawList()->AddRectFilled({min.x, max.y - Em(0.14F)}, {min.x + ((max.x - min.x) * part), max.y},
                                                  ImGui::GetColorU32(ImGuiCol_SliderGrab));
    }
    return changed;
}

/// Calls `widget(axis)` for each of several widgets, which share the width of one. Returns whether any returned true.
template <class Widget>
bool SideBySide(int count, Widget widget) {
    const float gap = std::round(Em(0.2F));
    const auto all = static_cast<float>(count);
    const float width = std::floor((ImGui::CalcItemWidth() - ((all - 1) * gap)) / all);
    bool changed = false;
    for (int axis = 0; axis < count; ++axis) {
        if (axis > 0) ImGui::SameLine(0, gap);
        ImGui::PushID(axis);
        ImGui::SetNextItemWidth(width);
        changed = widget(axis) || changed;
        const ImVec2 min = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {min.x, min.y + Em(0.3F)}, {min.x + Em(0.13F), ImGui::GetItemRectMax().y - Em(0.3F)},
            axis < 3 ? ImGui::GetColorU32(AxisColor(axis)) : ImGui::GetColorU32(ImGuiCol_TextDisabled));
        ImGui::PopID();
    }
    return changed;
}

/// Of a vec2, an ivec3 or one of their kin.
bool Numbers(const Field& field, Value::List& parts) {
    const Field part{.type = field.type->element, .attributes = {.range = field.attributes.range}};
    return SideBySide(static_cast<int>(parts.size()),
                      [&](int axis) { return Number(part, parts[static_cast<std::size_t>(axis)]); });
}

bool Vector(vec3& vector, float speed, const std::optional<Range>& range) {
    return SideBySide(3, [&](int axis) {
        float part = Rounded(vector, 10'000)[axis];
        if (!ImGui::DragFloat("##part", &part, speed, range ? static_cast<float>(range->low) : 0,
                              range ? static_cast<float>(range->high) : 0, "%.6g", ImGuiSliderFlags_AlwaysClamp))
            return false;
        vector[axis] = ImGui::TempInputIsActive(ImGui::GetItemID()) ? part : Rounded(vec3(part), 100).x;
        return true;
    });
}

bool VectorOrColor(const Field& field, Value& value) {
    vec3 vector = value.As<vec3>();
    bool changed = false;
    if (Mentions(field.name, "color") || Mentions(field.name, "colour")) {
        changed = ImGui::ColorEdit3("##value", &vector.x, ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoInputs);
        if (changed) vector = Rounded(vector, 1000);
        ImGui::SameLine();
        Dimmed(fmt::format("{:.2f}  {:.2f}  {:.2f}", vector.x, vector.y, vector.z));
    } else {
        changed = Vector(vector, 0.02F, field.attributes.range);
    }
    if (changed) value = vector;
    return changed;
}

bool DropDown(const std::vector<std::string>& choices, Value& value) {
    const std::string current = value.If<std::string>() != nullptr ? value.As<std::string>() : value.ToString();
    const auto shown = [](const std::string& choice) { return choice.empty() ? "(none)" : choice.c_str(); };
    if (!BeginDropDown("##value", shown(current))) return false;
    bool changed = false;
    for (const std::string& choice : choices) {
        if (!ImGui::Selectable(shown(choice), choice == current)) continue;
        // The loader reads a plain word by the field's type, so a number or a bool can be offered too.
        const bool is_text = value.If<std::string>() != nullptr || value.If<detail::EntityHandle>() != nullptr;
        value = is_text ? Value(choice) : content::ParseNumber(choice).value_or(choice);
        changed = true;
    }
    ImGui::EndCombo();
    return changed;
}

}  // namespace

Value Blank(const Type& type) {
    switch (type.kind) {
        case Kind::Bool:
            return false;
        case Kind::Int:
        case Kind::UInt:
        case Kind::Float:
        case Kind::Time:
            return 0;
        case Kind::String:
            return "";
        case Kind::Vec3:
            return vec3(0);
        case Kind::Quat:
            return quat(1, 0, 0, 0);
        case Kind::Enum:
            return type.enumerators.empty() ? Value(0) : Value(type.enumerators.front().name);
        case Kind::Struct:
        case Kind::Map:
            return Value::Map();
        case Kind::Array:
            return type.fixed_length == 0 ? Value::List() : Value::List(type.fixed_length, Blank(*type.element));
        case Kind::Adapted:  // A blank stand-in may be one that the host refuses.
            return Read(type, detail::NativeObject().Make(type));
        default:
            return {};
    }
}

std::string Titled(std::string_view name) {
    std::string title(name);
    std::ranges::replace(title, '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

bool IsShown(const Field& field) {
    const Type* type = &field.type->Innermost();
    const bool is_dictionary = type->kind == Kind::Any && type->element != nullptr;  // It may hold functions.
    return type->kind != Kind::Opaque && type->kind != Kind::Timer && !is_dictionary;
}

bool FieldWidgets::BeginRow(const std::string& label, std::string_view tip, bool unfolds, bool marked) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    if (!marked) ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_Text, 0.72F));
    if (marked) ImGui::PushStyleColor(ImGuiCol_Text, kPrefabColor);
    bool open = false;
    if (unfolds) {
        open = ImGui::TreeNodeEx(label.c_str(), ImGuiTreeNodeFlags_SpanAvailWidth);
    } else {
        Label(label);
    }
    ImGui::PopStyleColor();
    Tip(tip);
    ImGui::TableNextColumn();
    return open;
}

bool FieldWidgets::Leaf(const Subject& subject, const Field& field, Value& value,
                        const std::vector<std::string>& choices) {
    const Type& type = *field.type;
    if (!choices.empty()) return DropDown(choices, value);
    if (!type.data_class.empty()) {
        std::vector<std::string> ids = subject.world().project().RowIds(type.data_class);
        ids.insert(ids.begin(), "");
        return DropDown(ids, value);
    }
    switch (type.kind) {
        case Kind::Bool:
            return ImGui::Checkbox("##value", &value.As<bool>());
        case Kind::Int:
        case Kind::UInt:
        case Kind::Float:
            return Number(field, value);
        case Kind::Time:
            if (value.If<Value::Map>() != nullptr) value = ToSeconds(detail::DurationOf(value));
            return Number(field, value);
        case Kind::Array:
            return Numbers(field, value.As<Value::List>());
        case Kind::String:
            return text_.Show("##value", value.As<std::string>());
        case Kind::Vec3:
            return VectorOrColor(field, value);
        case Kind::Quat:
            return Rotation(value);
        case Kind::Enum: {
            std::vector<std::string> names;
            for (const Enumerator& enumerator : type.enumerators) names.push_back(enumerator.name);
            return DropDown(names, value);
        }
        case Kind::Entity:
        case Kind::Reference:
            return EntityPicker(subject, type, value);
        default:
            Dimmed(value.ToString());
            return false;
    }
}

bool FieldWidgets::Rotation(Value& value) {
    const ImGuiID own = ImGui::GetID("rotation");
    if (!ImGui::IsAnyItemActive()) turning_ = 0;
    vec3 degrees = own == turning_ ? degrees_ : RoundedEuler(value.As<quat>());
    if (!Vector(degrees, 0.5F, std::nullopt)) return false;
    turning_ = own;
    degrees_ = degrees;
    value = FromEuler(degrees);
    return true;
}

std::optional<Entity> FieldWidgets::EntityList(const Subject& subject, const Type& type, Entity current) {
    constexpr int kMostListed = 100;
    const auto fits = [&](Entity entity) {
        return subject.IdOf(entity) != 0 &&
               (type.kind == Kind::Entity ||
                detail::First(entity, static_cast<const detail::ComponentType&>(*type.element)));
    };
    const bool take_first = PopupSearchBox(search_);
    std::optional<Entity> chosen;
    if (ImGui::Selectable("(none)", current == Entity())) chosen = Entity();
    int listed = 0;
    for (const Entity entity : subject.world().Entities()) {
        if (!fits(entity) || !Mentions(entity.path(), search_)) continue;
        if (++listed > kMostListed) break;
        ImGui::PushID(listed);
        if (ImGui::Selectable(entity.path().c_str(), entity == current) || (take_first && listed == 1)) chosen = entity;
        ImGui::PopID();
    }
    if (listed > kMostListed) Dimmed("Type to find the others");
    if (take_first) ImGui::CloseCurrentPopup();
    return chosen;
}

bool FieldWidgets::EntityPicker(const Subject& subject, const Type& type, Value& value) {
    const Value& target = value.Find("entity") != nullptr ? value["entity"] : value;
    const Entity current =
        target.If<detail::EntityHandle>() != nullptr ? Entity(target.As<detail::EntityHandle>()) : Entity();
    std::string shown = current.alive() ? current.path() : "(none)";
    if (const auto* outside = target.If<std::string>()) shown = *outside;
    std::optional<Entity> chosen;
    if (BeginDropDown("##value", shown.c_str())) {
        chosen = EntityList(subject, type, current);
        ImGui::EndCombo();
    } else if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(kEntityPayload))
            chosen = subject.EntityOf(*static_cast<const Id*>(payload->Data));
        ImGui::EndDragDropTarget();
    }
    if (chosen) value = chosen->handle();
    return chosen.has_value();
}

}  // namespace tickwork::editor
