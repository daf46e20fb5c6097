#include "editor/ui/fields.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <imgui_internal.h>

#include "content/scalars.h"
#include "editor/description.h"
#include "editor/ui/outline.h"
#include "world/modules.h"

namespace tickwork::editor {
namespace {

constexpr const char* kNumberFormat = "%.7g";

Value Blank(const Type& type) {
    switch (type.kind) {
        case Kind::Bool:
            return false;
        case Kind::Int:
        case Kind::UInt:
        case Kind::Float:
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
            return Value::Map();
        case Kind::Array:
            return Value::List();
        default:
            return {};
    }
}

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
    if (field.type->kind != Kind::Float) {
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

bool Vector(vec3& vector, float speed, const std::optional<Range>& range) {
    const float gap = std::round(Em(0.2F));
    const float width = std::floor((ImGui::CalcItemWidth() - (2 * gap)) / 3);
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0) ImGui::SameLine(0, gap);
        ImGui::PushID(axis);
        ImGui::SetNextItemWidth(width);
        float part = Rounded(vector, 10'000)[axis];
        if (ImGui::DragFloat("##part", &part, speed, range ? static_cast<float>(range->low) : 0,
                             range ? static_cast<float>(range->high) : 0, "%.6g", ImGuiSliderFlags_AlwaysClamp)) {
            vector[axis] = ImGui::TempInputIsActive(ImGui::GetItemID()) ? part : Rounded(vec3(part), 100).x;
            changed = true;
        }
        const ImVec2 min = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled({min.x, min.y + Em(0.3F)},
                                                  {min.x + Em(0.13F), ImGui::GetItemRectMax().y - Em(0.3F)},
                                                  ImGui::GetColorU32(AxisColor(axis)));
        ImGui::PopID();
    }
    return changed;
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

std::string Titled(std::string_view name) {
    std::string title(name);
    std::ranges::replace(title, '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

bool IsShown(const Field& field) {
    const Type* type = field.type;
    while (type->kind == Kind::Array) type = type->element;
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
    if (value.is_null()) value = Blank(type);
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

bool FieldWidgets::ArrayHead(const Field& field, Value& value) {
    if (value.is_null()) value = Value::List();
    auto& items = value.As<Value::List>();
    const float right = ImGui::GetCursorPosX() + ImGui::CalcItemWidth();
    ImGui::AlignTextToFramePadding();
    Dimmed(items.size() == 1 ? "1 item" : fmt::format("{} items", items.size()));
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - ImGui::GetFrameHeight());
    if (!IconButton(Icon::Plus, "Add an item", false)) return false;
    // A copy of the last is likelier than a blank to be something that the component accepts.
    items.push_back(items.empty() ? Blank(*field.type->element) : Value(items.back()));
    return true;
}

bool FieldWidgets::Row(const Subject& subject, const Field& field, Value& value, const Value& fallback,
                       const std::vector<std::string>& choices, bool* removed) {
    const Kind kind = field.type->kind;
    ImGui::PushID(field.name.c_str());
    const bool open =
        BeginRow(Titled(field.name), field.attributes.description, kind == Kind::Array || kind == Kind::Struct);
    const float button = ImGui::GetFrameHeight();
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::PushItemWidth(-button - 1);
    bool changed = false;
    if (kind == Kind::Array) {
        changed = ArrayHead(field, value);
    } else if (kind != Kind::Struct) {
        changed = Leaf(subject, field, value, choices);
    } else {
        const auto* members = value.If<Value::Map>();
        const auto* text =
            members != nullptr && !members->empty() ? members->front().second.If<std::string>() : nullptr;
        Dimmed(text != nullptr ? *text : field.type->name);
    }
    ImGui::PopItemWidth();
    if (removed != nullptr) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(right - button);
        *removed = IconButton(Icon::Cross, "Remove this item", false);
    }
    if (open) {
        changed = Parts(subject, field, value, fallback, choices) || changed;
        ImGui::TreePop();
    }
    ImGui::PopID();
    return changed;
}

bool FieldWidgets::Parts(const Subject& subject, const Field& field, Value& value, const Value& fallback,
                         const std::vector<std::string>& choices) {
    const Value none;
    bool changed = false;
    if (value.is_null()) value = Blank(*field.type);
    if (auto* items = value.If<Value::List>()) {
        const auto* others = fallback.If<Value::List>();
        std::optional<std::size_t> gone;
        for (std::size_t i = 0; i < items->size(); ++i) {
            const Field item{.name = std::to_string(i),
                             .type = field.type->element,
                             .attributes = {.range = field.attributes.range}};
            bool removed = false;
            changed = Row(subject, item, (*items)[i], others != nullptr && i < others->size() ? (*others)[i] : none,
                          choices, &removed) ||
                      changed;
            if (removed) gone = i;
        }
        if (gone) items->erase(items->begin() + static_cast<std::ptrdiff_t>(*gone));
        return changed || gone;
    }
    for (const Field& member : field.type->fields) {
        if (member.access != Access::Public || !IsShown(member)) continue;
        const Value& other = fallback.Find(member.name) != nullptr ? fallback[member.name] : none;
        Value part = value.Find(member.name) != nullptr ? value[member.name] : other;
        if (!Row(subject, member, part, other, {}, nullptr)) continue;
        if (Value* own = value.Find(member.name)) {
            *own = std::move(part);
        } else {
            value.As<Value::Map>().emplace_back(member.name, std::move(part));
        }
        changed = true;
    }
    return changed;
}

}  // namespace tickwork::editor
