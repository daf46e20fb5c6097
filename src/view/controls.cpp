#include "view/controls.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "content/problems.h"
#include "world/modules.h"

namespace tickwork::view {
namespace {

using NamedBindings = std::vector<std::pair<std::string, Binding>>;

NamedBindings ListBindings() {
    NamedBindings all;
    // Controls with consecutive codes. A slash separates the names of one control.
    const auto add = [&](Device device, int code, std::string_view controls, int half = 0) {
        for (const std::string_view names : Split(controls, ' ')) {
            for (const std::string_view name : Split(names, '/')) all.emplace_back(name, Binding{{device, code}, half});
            ++code;
        }
    };
    add(Device::Key, 4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0");
    add(Device::Key, 40,
        "enter/return escape/esc backspace tab space minus equals left_bracket right_bracket backslash");
    add(Device::Key, 51, "semicolon apostrophe grave comma period slash caps_lock");
    add(Device::Key, 58, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12");
    add(Device::Key, 72, "pause insert home page_up delete end page_down right left down up");
    add(Device::Key, 84, "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter");
    add(Device::Key, 89, "keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 keypad_0");
    add(Device::Key, 224, "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super");
    add(Device::Key, 224 + kEitherSide, "ctrl shift alt");
    add(Device::MouseButton, 1, "mouse_left mouse_middle mouse_right mouse_back mouse_forward");
    add(Device::MouseMotion, 0, "mouse_x mouse_y wheel");
    add(Device::MouseMotion, static_cast<int>(MouseAxis::Wheel), "wheel_up", 1);
    add(Device::MouseMotion, static_cast<int>(MouseAxis::Wheel), "wheel_down", -1);
    add(Device::Pointer, 0, "pointer_x pointer_y screen_aspect");
    add(Device::PadButton, 0, "pad_a pad_b pad_x pad_y pad_back pad_guide pad_start left_stick right_stick");
    add(Device::PadButton, 9, "left_shoulder right_shoulder pad_up pad_down pad_left pad_right");
    add(Device::PadAxis, 0, "left_stick_x left_stick_y right_stick_x right_stick_y left_trigger right_trigger");
    add(Device::PadAxis, 0, "left_stick_right left_stick_up right_stick_right right_stick_up", 1);
    add(Device::PadAxis, 0, "left_stick_left left_stick_down right_stick_left right_stick_down", -1);
    return all;
}

const NamedBindings& AllBindings() {
    static const NamedBindings all = ListBindings();
    return all;
}

std::string Folded(std::string_view name) {
    std::string folded = LowerCase(std::string(name));
    std::erase_if(folded, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return folded;
}

void WarnOfUnknownControls(const content::Node& node, content::Problems& problems) {
    for (const content::Entry& entry : node.entries) WarnOfUnknownControls(*entry.value, problems);
    for (const content::Node* item : node.items) WarnOfUnknownControls(*item, problems);
    if (node.shape != content::Shape::Scalar || FindBinding(node.text)) return;
    problems.Report(
        node, fmt::format("no key, button or axis is called '{}'{}", node.text, SuggestKey(node.text, AllBindings())),
        {}, Severity::Warning);
}

void CheckControls(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    if (project->settings.input.empty()) return;
    // The settings keep no places, so the file is read again. Its other problems are known already.
    std::vector<Diagnostic> known;
    content::Problems repeated(known);
    content::Problems problems(diagnostics);
    for (const char* name : kSettingsFiles) {
        const auto file = content::YamlFile::Read(project->files, name, repeated);
        for (const char* key : {"input", "split_keyboard"}) {
            const content::Node* input = file->root() != nullptr ? file->root()->Find(key) : nullptr;
            if (input != nullptr) WarnOfUnknownControls(*input, problems);
        }
    }
}

}  // namespace

std::optional<Binding> FindBinding(std::string_view name) {
    static const auto by_name = [] {
        std::map<std::string, Binding> folded;
        for (const auto& [each, binding] : AllBindings()) folded[Folded(each)] = binding;
        return folded;
    }();
    const auto found = by_name.find(Folded(name));
    return found != by_name.end() ? std::optional(found->second) : std::nullopt;
}

void RequireBinding(std::string_view name) {
    if (!FindBinding(name)) Fail("no key, button or axis is called '{}'{}", name, SuggestKey(name, AllBindings()));
}

std::string NameOf(const Binding& binding) {
    const auto found = std::ranges::find_if(AllBindings(), [&](const auto& each) {
        return each.second.control == binding.control && each.second.half == binding.half;
    });
    return found != AllBindings().end() ? found->first : "";
}

void AddControlCheck(Registry& types) { types.AddLoadStep(CheckControls); }

}  // namespace tickwork::view
