// The widgets of the fields that hold others: structs, arrays, maps and optionals.

#include <algorithm>

#include <fmt/core.h>
#include <imgui_internal.h>

#include "editor/ui/fields.h"
#include "reflect/typed_values.h"

namespace tickwork::editor {
namespace {

/// What is inside a container goes by the range of the field that holds it.
Field PartOf(const Field& field, const Type& type, std::string name) {
    return {.name = std::move(name), .type = &type, .attributes = {.range = field.attributes.range}};
}

/// Such as "3 items", and a button. Returns whether the user wants one more.
bool CountAndButton(std::size_t count, bool can_grow) {
    const float right = ImGui::GetCursorPosX() + ImGui::CalcItemWidth();
    ImGui::AlignTextToFramePadding();
    Dimmed(count == 1 ? "1 item" : fmt::format("{} items", count));
    if (!can_grow) return false;
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - ImGui::GetFrameHeight());
    return IconButton(Icon::Plus, "Add an item", false);
}

bool ArrayHead(const Type& type, Value::List& items) {
    if (!CountAndButton(items.size(), type.fixed_length == 0)) return false;
    // A copy of the last is likelier than a blank to be something that the component accepts.
    items.push_back(items.empty() ? Blank(*type.element) : Value(items.back()));
    return true;
}

/// Nothing once every enumerator is a key.
std::optional<std::string> UnusedKey(const Type& key, const Value& map) {
    for (std::size_t i = 0; key.kind != Kind::Enum || i < key.enumerators.size(); ++i) {
        std::string text = key.kind == Kind::Enum ? key.enumerators[i].name
                                                  : fmt::format("{}{}", key.kind == Kind::String ? "key" : "", i);
        if (map.Find(text) == nullptr) return text;
    }
    return std::nullopt;
}

bool MapHead(const Type& type, Value& map) {
    auto& entries = map.As<Value::Map>();
    const std::optional<std::string> key = UnusedKey(type.key->StandIn(), map);
    if (!CountAndButton(entries.size(), key.has_value()) || !key) return false;
    entries.emplace_back(*key, entries.empty() ? Blank(*type.element) : Value(entries.back().second));
    return true;
}

}  // namespace

bool Unfolds(const Type& type) {
    const Type& held = detail::Unwrapped(type);
    if (held.is_tuple) return held.element->is_tuple;
    return held.is_container() || held.kind == Kind::Struct;
}

bool FieldWidgets::Head(const Subject& subject, const Field& field, Value& value,
                        const std::vector<std::string>& choices) {
    const Type& type = *field.type;
    if (type.kind == Kind::Optional) return OptionalHead(subject, field, value, choices);
    if (type.kind == Kind::Adapted) return Head(subject, PartOf(field, *type.element, field.name), value, choices);
    if (value.is_null()) value = Blank(type);
    if (!Unfolds(type)) return Leaf(subject, field, value, choices);
    if (type.kind == Kind::Map) return MapHead(type, value);
    if (type.kind == Kind::Array && !type.is_tuple) return ArrayHead(type, value.As<Value::List>());
    Dimmed(type.name);
    return false;
}

bool FieldWidgets::OptionalHead(const Subject& subject, const Field& field, Value& value,
                                const std::vector<std::string>& choices) {
    const float right = ImGui::GetCursorPosX() + ImGui::CalcItemWidth();
    const Type& element = *field.type->element;
    // A file cannot tell an optional that holds no entity from an empty one, so the picker's "(none)" is the latter.
    const Kind kind = element.StandIn().kind;
    const bool has_box = kind != Kind::Entity && kind != Kind::Reference;
    bool is_set = !value.is_null();
    const bool toggled = has_box && ImGui::Checkbox("##set", &is_set);
    if (toggled) value = is_set ? Blank(element) : Value();
    if (has_box) {
        Tip("Whether it has a value");
        if (!is_set) return toggled;
        ImGui::SameLine();
    }
    ImGui::PushItemWidth(right - ImGui::GetCursorPosX());
    const bool changed = Head(subject, PartOf(field, element, field.name), value, choices);
    ImGui::PopItemWidth();
    return changed || toggled;
}

bool FieldWidgets::Row(const Subject& subject, const Field& field, Value& value, const Value& fallback,
                       const std::vector<std::string>& choices, bool* removed) {
    ImGui::PushID(field.name.c_str());
    const bool open = BeginRow(Titled(field.name), field.attributes.description, Unfolds(*field.type));
    const float button = ImGui::GetFrameHeight();
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::PushItemWidth(-button - 1);
    bool changed = false;
    const auto* members = field.type->kind == Kind::Struct ? value.If<Value::Map>() : nullptr;
    if (const auto* text =
            members != nullptr && !members->empty() ? members->front().second.If<std::string>() : nullptr) {
        Dimmed(*text);
    } else {
        changed = Head(subject, field, value, choices);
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
    if (value.is_null()) return false;
    const Field held = PartOf(field, detail::Unwrapped(*field.type), field.name);
    if (auto* items = value.If<Value::List>()) return Items(subject, held, *items, fallback, choices);
    if (held.type->kind == Kind::Map) return Entries(subject, held, value.As<Value::Map>(), choices);
    return Members(subject, *held.type, value, fallback);
}

bool FieldWidgets::Items(const Subject& subject, const Field& field, Value::List& items, const Value& fallback,
                         const std::vector<std::string>& choices) {
    const Value none;
    const auto* others = fallback.If<Value::List>();
    bool changed = false;
    std::optional<std::size_t> gone;
    for (std::size_t i = 0; i < items.size(); ++i) {
        bool removed = false;
        changed = Row(subject, PartOf(field, *field.type->element, std::to_string(i)), items[i],
                      others != nullptr && i < others->size() ? (*others)[i] : none, choices,
                      field.type->fixed_length == 0 ? &removed : nullptr) ||
                  changed;
        if (removed) gone = i;
    }
    if (gone) items.erase(items.begin() + static_cast<std::ptrdiff_t>(*gone));
    return changed || gone;
}

bool FieldWidgets::Entries(const Subject& subject, const Field& field, Value::Map& entries,
                           const std::vector<std::string>& choices) {
    const Type& key_type = *field.type->key;
    bool changed = false;
    std::optional<std::size_t> gone;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        auto& [text, entry] = entries[i];
        ImGui::PushID(static_cast<int>(i));
        Value key = detail::KeyOfText(key_type, text);
        bool removed = false;
        const bool is_renamed = Row(subject, {.name = "key", .type = &key_type}, key, {}, {}, &removed);
        if (is_renamed && std::ranges::count(entries, detail::TextOfKey(key), &Fields::value_type::first) == 0) {
            text = detail::TextOfKey(key);
            changed = true;
        }
        ImGui::Indent();
        changed = Row(subject, PartOf(field, *field.type->element, "value"), entry, {}, choices, nullptr) || changed;
        ImGui::Unindent();
        ImGui::PopID();
        if (removed) gone = i;
    }
    if (gone) entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(*gone));
    return changed || gone;
}

bool FieldWidgets::Members(const Subject& subject, const Type& type, Value& value, const Value& fallback) {
    // What neither names has the struct's own default.
    const Value defaults = detail::Completed(type, Value::Map());
    const Value none;
    bool changed = false;
    for (const Field& member : type.fields) {
        if (member.access != Access::Public || !IsShown(member)) continue;
        const Value* other = fallback.Find(member.name);
        if (other == nullptr) other = defaults.Find(member.name);
        if (other == nullptr) other = &none;
        Value part = value.Find(member.name) != nullptr ? value[member.name] : *other;
        if (!Row(subject, member, part, *other, {}, nullptr)) continue;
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
