#include "view/menu.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

#include "base/fail.h"
#include "tickwork/world/project.h"

namespace tickwork::view {
namespace {

constexpr Duration kRepeatDelay = std::chrono::milliseconds(400);
constexpr Duration kRepeatPeriod = std::chrono::milliseconds(100);
constexpr int kFramesToFindFocus = 2;

glm::vec2 VectorOf(UiAction direction) {
    if (direction == UiAction::Up) return {0, -1};
    if (direction == UiAction::Down) return {0, 1};
    return {direction == UiAction::Left ? -1 : 1, 0};
}

/// A label may show a value, and a menu may slide in, but nothing does both at once.
bool IsSameWidget(const Widget& a, const Widget& b) {
    return a.kind == b.kind && (a.label == b.label || a.area == b.area);
}

Value SaveWidget(const Widget& widget) {
    const auto& [corner, size] = widget.area;
    return Value::List{static_cast<int>(widget.kind), widget.label, corner.x, corner.y, size.x, size.y, widget.enabled};
}

std::int64_t SavedNumber(const Value& saved, std::int64_t low, std::int64_t high) {
    const std::int64_t number = saved.AsInteger();
    if (number < low || number > high) Fail("the state of a menu is impossible");
    return number;
}

Widget LoadWidget(const Value& saved) {
    const auto& items = saved.As<Value::List>();
    if (items.size() != 7) Fail("the state of a widget is impossible");
    return {static_cast<Widget::Kind>(SavedNumber(items[0], 0, static_cast<int>(Widget::Kind::TextField))),
            items[1].As<std::string>(),
            {{items[2].As<float>(), items[3].As<float>()}, {items[4].As<float>(), items[5].As<float>()}},
            items[6].As<bool>()};
}

}  // namespace

ScreenArea Widget::control() const { return {area.At({0.45F, 0}), area.size * glm::vec2(0.5F, 1)}; }

bool Widget::Contains(glm::vec2 point) const {
    const glm::vec2 part = area.PointOf(point);
    return part.x >= 0 && part.x < 1 && part.y >= 0 && part.y < 1;
}

void Menu::BeginFrame() {
    inputs_.assign(widgets_.size(), {});
    if (typing_) InputOfFocus().caret = caret;
}

void Menu::Press(UiAction action, glm::vec2 pointer, int player) {
    if (widgets_.empty()) return;
    player_ = player;
    if (action == UiAction::Back) {
        back_ = back_ || !std::exchange(typing_, false);
    } else if (action == UiAction::Click) {
        const int hit = WidgetAt(pointer);
        typing_ = typing_ && hit == focus_;
        if (hit == kNone || !widgets_[hit].enabled) return;
        MoveFocus(hit);
        // A click on a slider's label only gives it the focus.
        held_ = !FocusIs(Widget::Kind::Slider) || widgets_[hit].control().PointOf(pointer).x > -0.05F;
        Drag(pointer);
    } else if (action == UiAction::Accept) {
        if (!std::exchange(typing_, false)) Activate();
    } else if (action == UiAction::Next) {
        MoveFocus(NextEnabled(focus_));
    } else {
        Steer(action);
        repeating_ = action;
        until_repeat_ = kRepeatDelay;
    }
}

void Menu::Release(UiAction action, glm::vec2 pointer) {
    if (repeating_ == action) repeating_.reset();
    if (action == UiAction::Click && std::exchange(held_, false) && WidgetAt(pointer) == focus_) Activate();
}

void Menu::Point(glm::vec2 pointer) {
    if (held_) return Drag(pointer);
    const int hit = WidgetAt(pointer);
    if (!typing_ && hit != kNone && widgets_[hit].enabled) MoveFocus(hit);
}

void Menu::Type(char32_t letter, int player) {
    if (!typing_) return;
    player_ = player;
    if (letter == kEditEnter) {
        typing_ = false;
    } else {
        InputOfFocus().typed += letter;
    }
}

void Menu::KeepOnly(const std::function<bool(UiAction)>& is_held) {
    held_ = held_ && is_held(UiAction::Click);
    if (repeating_ && !is_held(*repeating_)) repeating_.reset();
}

void Menu::Wait(Duration length) {
    if (!repeating_) return;
    // At most once in a frame, so that a hitch does not send the focus flying.
    if (until_repeat_ <= Duration()) {
        Steer(*repeating_);
        until_repeat_ = kRepeatPeriod;
    }
    until_repeat_ -= std::min(length, until_repeat_);
}

const WidgetInput* Menu::InputOf(int index, const Widget& widget) const {
    assert(inputs_.size() == widgets_.size());
    const bool is_known = index < std::ssize(widgets_) && widget.enabled && IsSameWidget(widgets_[index], widget);
    return is_known ? &inputs_[index] : nullptr;
}

void Menu::RequestFocus(std::string_view label) {
    wanted_focus_ = label;
    wanted_for_ = kFramesToFindFocus;
}

void Menu::EndFrame(std::vector<Widget> widgets) {
    const int kept = FocusAmong(widgets);
    widgets_ = std::move(widgets);
    focus_ = kept;
    back_ = false;
    if (kept == kNone) {
        held_ = typing_ = false;
        repeating_.reset();
        MoveFocus(NextEnabled(kNone));
    }
    if (wanted_for_ == 0) return;
    --wanted_for_;
    const auto wanted = std::ranges::find_if(
        widgets_, [this](const Widget& widget) { return widget.enabled && widget.label == wanted_focus_; });
    if (wanted == widgets_.end()) return;
    MoveFocus(static_cast<int>(wanted - widgets_.begin()));
    wanted_for_ = 0;
}

int Menu::WidgetAt(glm::vec2 point) const {
    int index = static_cast<int>(widgets_.size()) - 1;
    while (index != kNone && !widgets_[index].Contains(point)) --index;
    return index;
}

void Menu::MoveFocus(int to) {
    if (to == kNone || std::exchange(focus_, to) == to) return;
    held_ = typing_ = false;
}

void Menu::Steer(UiAction direction) {
    if (focus_ == kNone) return;
    const glm::vec2 vector = VectorOf(direction);
    if (vector.x != 0 && typing_) return;  // The keys that move the caret come as text.
    if (vector.x != 0 && FocusIs(Widget::Kind::Slider)) {
        InputOfFocus().steps += static_cast<int>(vector.x);
    } else {
        MoveFocus(Neighbour(vector));
    }
}

void Menu::Activate() {
    if (focus_ == kNone) return;
    ++InputOfFocus().presses;
    if (FocusIs(Widget::Kind::TextField) && !std::exchange(typing_, true)) caret = 0;
}

void Menu::Drag(glm::vec2 pointer) {
    if (!held_ || !FocusIs(Widget::Kind::Slider)) return;
    const float along = widgets_[focus_].control().PointOf(pointer).x;
    InputOfFocus() = {.fraction = along > 0 ? std::min(along, 1.F) : 0};
}

// The nearest that way, with a strong liking for those in line. Past the end of a line it goes on at the other end.
int Menu::Neighbour(glm::vec2 direction) const {
    constexpr float kOffLineCost = 4;
    constexpr float kWrapCost = 1000;
    constexpr float kLeast = 1e-4F;
    const ScreenArea& from = widgets_[focus_].area;
    const glm::vec2 sideways = 1.F - glm::abs(direction);
    int best = kNone;
    float least_cost = std::numeric_limits<float>::max();
    for (int index = 0; index < std::ssize(widgets_); ++index) {
        const ScreenArea& to = widgets_[index].area;
        const glm::vec2 offset = to.At(glm::vec2(0.5F)) - from.At(glm::vec2(0.5F));
        const glm::vec2 gap = glm::abs(offset) - ((from.size + to.size) / 2.F);
        const float ahead = glm::dot(offset, direction);
        const float aside = glm::dot(gap, sideways);
        const bool is_level = glm::dot(gap, glm::abs(direction)) < -kLeast;
        if (!widgets_[index].enabled || is_level || (ahead < 0 && aside >= 0)) continue;
        const float cost = ahead + (kOffLineCost * std::max(aside, 0.F)) + (ahead < 0 ? kWrapCost : 0);
        if (cost < least_cost - kLeast) std::tie(best, least_cost) = std::pair(index, cost);
    }
    return best;
}

int Menu::NextEnabled(int after) const {
    const auto count = static_cast<int>(widgets_.size());
    for (int step = 1; step <= count; ++step) {
        if (const int index = (after + step) % count; widgets_[index].enabled) return index;
    }
    return kNone;
}

int Menu::FocusAmong(const std::vector<Widget>& next) const {
    if (focus_ == kNone) return kNone;
    const Widget& focused = widgets_[focus_];
    const auto is_namesake = [&](const Widget& widget) {
        return widget.enabled && widget.kind == focused.kind && widget.label == focused.label;
    };
    if (focus_ < std::ssize(next) && is_namesake(next[focus_])) return focus_;
    if (const auto moved = std::ranges::find_if(next, is_namesake); moved != next.end())
        return static_cast<int>(moved - next.begin());

    // A new label in the same place is the same widget, unless every label is new, as on another page.
    if (!std::ranges::equal(widgets_, next, IsSameWidget) || !next[focus_].enabled) return kNone;
    const bool all_are_new = std::ranges::equal(widgets_, next, std::not_equal_to(), &Widget::label, &Widget::label);
    return all_are_new && focused.kind == Widget::Kind::Button ? kNone : focus_;
}

bool Menu::FocusIs(Widget::Kind kind) const { return focus_ != kNone && widgets_[focus_].kind == kind; }

WidgetInput& Menu::InputOfFocus() {
    assert(focus_ != kNone && inputs_.size() == widgets_.size());
    return inputs_[focus_];
}

Value Menu::Save() const {
    if (widgets_.empty() && wanted_for_ == 0 && player_ == 1) return {};
    Value::List widgets;
    for (const Widget& widget : widgets_) widgets.push_back(SaveWidget(widget));
    Value::Map saved{{"widgets", std::move(widgets)}, {"focus", focus_}, {"held", held_}, {"player", player_}};
    if (typing_) saved.emplace_back("caret", static_cast<std::int64_t>(caret));
    if (wanted_for_ > 0) {
        saved.emplace_back("wanted_focus", wanted_focus_);
        saved.emplace_back("wanted_for", wanted_for_);
    }
    if (repeating_) {
        saved.emplace_back("repeating", static_cast<int>(*repeating_));
        saved.emplace_back("until_repeat", until_repeat_.count());
    }
    return saved;
}

Menu Menu::Load(const Value& saved) {
    Menu menu;
    if (saved.is_null()) return menu;
    for (const Value& widget : saved["widgets"].As<Value::List>()) menu.widgets_.push_back(LoadWidget(widget));
    menu.focus_ = static_cast<int>(SavedNumber(saved["focus"], kNone, std::ssize(menu.widgets_) - 1));
    menu.held_ = saved["held"].As<bool>() && menu.focus_ != kNone;
    menu.player_ = static_cast<int>(SavedNumber(saved["player"], 1, kMostPlayers));
    if (const Value* caret = saved.Find("caret")) {
        menu.typing_ = menu.FocusIs(Widget::Kind::TextField);
        menu.caret = static_cast<std::size_t>(SavedNumber(*caret, 0, std::numeric_limits<int>::max()));
    }
    if (const Value* label = saved.Find("wanted_focus")) {
        menu.wanted_focus_ = label->As<std::string>();
        menu.wanted_for_ = static_cast<int>(SavedNumber(saved["wanted_for"], 1, kFramesToFindFocus));
    }
    if (const Value* direction = saved.Find("repeating")) {
        menu.repeating_ = static_cast<UiAction>(SavedNumber(*direction, 0, static_cast<int>(UiAction::Right)));
        menu.until_repeat_ = Duration(SavedNumber(saved["until_repeat"], 0, kRepeatDelay.count()));
    }
    return menu;
}

}  // namespace tickwork::view
