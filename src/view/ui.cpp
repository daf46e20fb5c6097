#include "tickwork/view/ui.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "tickwork/view/draw.h"
#include "view/menu.h"
#include "view/utf8.h"
#include "view/widget_looks.h"
#include "world/modules.h"

namespace tickwork {
namespace {

using view::UiAction;
using view::Widget;

constexpr std::size_t kMostWidgets = 1000;
constexpr int kLongestField = 1000;  // characters
constexpr float kKeySteps = 20;      // that take a slider without a `step` all the way

/// Where widgets go.
struct Flow {
    ScreenArea next{{(1 - Ui::kWidth) / 2, 0.3F}, {Ui::kWidth, Ui::kHeight}};
    glm::vec2 stride{0, Ui::kHeight + Ui::kGap};
};

/// A change of one of the actions of `ui`.
struct UiChange {
    UiAction action = UiAction::Up;
    int player = 1;
    float before = 0;
    float after = 0;
    glm::vec2 pointer{0};  ///< That player's, afterwards.
};

/// `tail` counts the characters after the caret.
void Edit(std::u32string& text, std::size_t& tail, char32_t key, std::size_t max_length) {
    const std::size_t caret = text.size() - tail;
    switch (key) {
        case view::kEditHome:
            tail = text.size();
            return;
        case view::kEditEnd:
            tail = 0;
            return;
        case view::kEditLeft:
            tail = std::min(tail + 1, text.size());
            return;
        case view::kEditRight:
            if (tail > 0) --tail;
            return;
        case view::kEditBackspace:
            if (caret > 0) text.erase(caret - 1, 1);
            return;
        case view::kEditDelete:
            if (tail > 0) text.erase(text.size() - tail--, 1);
            return;
        case view::kEditClear:
            text.clear();
            tail = 0;
            return;
        default:
            if (view::IsPrintable(key) && text.size() < max_length) text.insert(caret, 1, key);
    }
}

}  // namespace

/// It observes frames in order to read their input change by change, since a frame's last values would lose a second
/// character, or the place of a click.
struct Ui::Impl final : detail::FrameObserver {
    explicit Impl(World& owner) : world(owner), has_actions(view::HasUiActions(owner.project().settings())) {
        if (has_actions) detail::AddObserver(world, *this);
    }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() { detail::RemoveObserver(world, *this); }

    void BeforeFrame(Duration length) override;
    void AfterFrame() override {}
    void TakeInput();
    void Take(const UiChange& change);

    void RequireFrame(std::string_view what) const;
    void StartFlow(std::string_view what, const ScreenArea& first, glm::vec2 stride);
    /// Adds the next widget to `declared`, and returns what the player did to it.
    const view::WidgetInput& Declare(Widget::Kind kind, std::string_view label, bool enabled = true);
    [[nodiscard]] view::WidgetLooks& looks();

    /// By any player.
    [[nodiscard]] bool IsHeld(UiAction action) const;
    [[nodiscard]] glm::vec2 PointerOf(int player) const;
    /// For Click and the like.
    [[nodiscard]] const Widget& Require(std::string_view label, std::optional<Widget::Kind> kind) const;
    void ClickAt(glm::vec2 point) const;
    void Tap(UiAction action, float value) const;

    World& world;
    const bool has_actions;
    view::Menu menu;

    // Of the frame under way.
    bool in_frame = false;
    Duration frame_length{};
    std::vector<UiChange> changes;
    Flow flow;
    std::vector<Widget> declared;
    std::optional<view::WidgetLooks> made_looks;
};

// Other observers take snapshots now, so the menu has to wait for the frame.
void Ui::Impl::BeforeFrame(Duration length) {
    frame_length = length;
    changes.clear();
    std::map<std::pair<int, UiAction>, float> values;
    const auto value_of = [&](int player, UiAction action) -> float& {
        return values.try_emplace({player, action}, world.input().Player(player).Axis(view::NameOf(action)))
            .first->second;
    };
    for (const Value& waiting : detail::CaptureWaitingInput(world)) {
        const auto* items = waiting.If<Value::List>();  // Or else it is what a server's client did.
        if (items == nullptr) continue;
        const auto action = view::FindUiAction(items->at(0).As<std::string>(), world.project().settings());
        if (!action) continue;
        const int player = items->size() > 2 ? static_cast<int>(items->at(2).AsInteger()) : 1;
        const float after = items->at(1).As<float>();
        const float before = std::exchange(value_of(player, *action), after);
        changes.push_back({*action,
                           player,
                           before,
                           after,
                           {value_of(player, UiAction::PointerX), value_of(player, UiAction::PointerY)}});
    }
}

void Ui::Impl::TakeInput() {
    menu.BeginFrame();
    for (std::size_t i = 0; i < changes.size(); ++i) {
        // The two are one move, which passes over nothing on its way.
        const bool is_half_a_move = changes[i].action == UiAction::PointerX && i + 1 < changes.size() &&
                                    changes[i + 1].action == UiAction::PointerY &&
                                    changes[i + 1].player == changes[i].player;
        if (!is_half_a_move) Take(changes[i]);
    }
    menu.KeepOnly([this](UiAction action) { return IsHeld(action); });
    menu.Wait(frame_length);
}

void Ui::Impl::Take(const UiChange& change) {
    constexpr float kLastLetter = 0x10FFFF;
    const bool is_held = change.after >= view::kUiThreshold;
    if (change.action == UiAction::PointerX || change.action == UiAction::PointerY) {
        menu.Point(change.pointer);
    } else if (change.action == UiAction::Text) {
        if (change.after >= 1 && change.after <= kLastLetter)
            menu.Type(static_cast<char32_t>(change.after), change.player);
    } else if (is_held != (change.before >= view::kUiThreshold)) {
        is_held ? menu.Press(change.action, change.pointer, change.player)
                : menu.Release(change.action, change.pointer);
    }
}

void Ui::Impl::RequireFrame(std::string_view what) const {
    detail::RequireThawed(world);
    if (!has_actions) Fail("{} needs the input actions of a menu, which C++ asks for with AddUiInput(types)", what);
    if (!in_frame || detail::InTick(world))
        Fail("{} is for a callback that runs once in every frame, such as OnUpdate or OnPreFrame", what);
}

void Ui::Impl::StartFlow(std::string_view what, const ScreenArea& first, glm::vec2 stride) {
    RequireFrame(what);
    if (!IsFinite(vec3(first.corner, stride.x + stride.y)) || !IsFinite(vec3(first.size, 0)) ||
        std::min(first.size.x, first.size.y) <= 0) {
        Fail("{} needs finite numbers, and a width and a height above 0", what);
    }
    flow = {first, stride};
}

const view::WidgetInput& Ui::Impl::Declare(Widget::Kind kind, std::string_view label, bool enabled) {
    static const view::WidgetInput nothing;
    RequireFrame("a widget");
    if (declared.size() == kMostWidgets) Fail("a frame may have up to {} widgets", kMostWidgets);
    const auto index = static_cast<int>(declared.size());
    declared.push_back({kind, std::string(label), flow.next, enabled});
    flow.next.corner += flow.stride;
    const view::WidgetInput* input = menu.InputOf(index, declared.back());
    return input != nullptr ? *input : nothing;
}

view::WidgetLooks& Ui::Impl::looks() {
    if (!made_looks) made_looks.emplace(world.System<Draw>(), world.project().Settings<UiSettings>());
    return *made_looks;
}

bool Ui::Impl::IsHeld(UiAction action) const {
    for (int player = 1; player <= world.input().players(); ++player) {
        if (world.input().Player(player).Axis(view::NameOf(action)) >= view::kUiThreshold) return true;
    }
    return false;
}

glm::vec2 Ui::Impl::PointerOf(int player) const {
    const Input input = world.input().Player(player);
    return {input.Axis(view::NameOf(UiAction::PointerX)), input.Axis(view::NameOf(UiAction::PointerY))};
}

const Widget& Ui::Impl::Require(std::string_view label, std::optional<Widget::Kind> kind) const {
    detail::RequireBetweenFrames(world, "Working a menu in a player's place");
    const std::vector<Widget>& widgets = menu.widgets();
    const auto found = std::ranges::find(widgets, label, &Widget::label);
    if (found == widgets.end()) {
        if (widgets.empty()) Fail("there is no widget '{}': the last frame showed no menu", label);
        std::string labels;
        for (const Widget& widget : widgets) labels += fmt::format("{}'{}'", labels.empty() ? "" : ", ", widget.label);
        Fail("there is no widget '{}': the last frame showed {}", label, labels);
    }
    if (kind && found->kind != kind)
        Fail("'{}' is no {}", label, kind == Widget::Kind::Slider ? "slider" : "text field");
    if (!found->enabled) Fail("'{}' is not enabled", label);
    const int top = menu.WidgetAt(found->area.At(glm::vec2(0.5F)));
    if (top > found - widgets.begin()) Fail("'{}' lies beneath '{}'", label, widgets[top].label);
    return *found;
}

void Ui::Impl::ClickAt(glm::vec2 point) const {
    world.input().Set(view::NameOf(UiAction::PointerX), point.x);
    world.input().Set(view::NameOf(UiAction::PointerY), point.y);
    Tap(UiAction::Click, 1);
}

void Ui::Impl::Tap(UiAction action, float value) const {
    world.input().Set(view::NameOf(action), value);
    world.input().Set(view::NameOf(action), 0);
}

Ui::Ui(World& world) : impl_(std::make_unique<Impl>(world)) {}
Ui::~Ui() = default;

void Ui::Column(float x, float y, float width, float height, float gap) {
    impl_->StartFlow("ui.Column", {{x, y}, {width, height}}, {0, height + gap});
}

void Ui::Row(float x, float y, float width, float height, float gap) {
    impl_->StartFlow("ui.Row", {{x, y}, {width, height}}, {width + gap, 0});
}

bool Ui::Button(std::string_view label, bool enabled) {
    const view::WidgetInput& input = impl_->Declare(Widget::Kind::Button, label, enabled);
    impl_->looks().Button(impl_->declared.back());
    return input.presses > 0;
}

bool Ui::Toggle(std::string_view label, bool value) {
    if (impl_->Declare(Widget::Kind::Toggle, label).presses % 2 == 1) value = !value;
    impl_->looks().Toggle(impl_->declared.back(), value);
    return value;
}

float Ui::Slider(std::string_view label, float value, float low, float high, float step) {
    const float span = high - low;
    if (!IsFinite(vec3(value, span, step)) || span <= 0 || step < 0)
        Fail("the slider '{}' needs finite numbers, `low` below `high`, and a `step` of 0 or more", label);
    const view::WidgetInput& input = impl_->Declare(Widget::Kind::Slider, label);
    if (input.fraction || input.steps != 0) {
        // Keys land on whole steps, so that going there and back gives the same number.
        const double unit = step > 0 ? double{step} : double{span} / kKeySteps;
        const double offset = input.fraction ? double{*input.fraction} * span : std::clamp(value - low, 0.F, span);
        const bool snaps = step > 0 || input.steps != 0;
        const double moved = snaps ? (std::round(offset / unit) + input.steps) * unit : offset;
        value = static_cast<float>(std::clamp<double>(low + moved, low, high));
    }
    impl_->looks().Slider(impl_->declared.back(), std::clamp((value - low) / span, 0.F, 1.F));
    return value;
}

std::string Ui::TextField(std::string_view label, std::string_view text, int max_length) {
    if (max_length < 1 || max_length > kLongestField)
        Fail("the `max_length` of '{}' must be from 1 to {}, not {}", label, kLongestField, max_length);
    view::Menu& menu = impl_->menu;
    const auto index = static_cast<int>(impl_->declared.size());
    const view::WidgetInput& input = impl_->Declare(Widget::Kind::TextField, label);
    const Widget& widget = impl_->declared.back();
    const bool is_typing = menu.typing() && menu.focus() == index && menu.InputOf(index, widget) != nullptr;

    std::u32string letters = view::FromUtf8(text);
    std::size_t tail = std::min(input.caret, letters.size());
    for (const char32_t key : input.typed) Edit(letters, tail, key, static_cast<std::size_t>(max_length));
    std::string edited = input.typed.empty() ? std::string(text) : view::ToUtf8(letters);
    std::optional<std::size_t> caret;
    if (is_typing) {
        menu.caret = tail;
        caret = view::ToUtf8(letters.substr(0, letters.size() - tail)).size();
    }
    impl_->looks().TextField(widget, edited, caret);
    return edited;
}

bool Ui::Back() const { return impl_->menu.back(); }

void Ui::Focus(std::string_view label) {
    detail::RequireThawed(impl_->world);
    if (impl_->has_actions) impl_->menu.RequestFocus(label);
}

bool Ui::shown() const { return !impl_->menu.widgets().empty(); }

std::vector<std::string> Ui::Labels() const {
    std::vector<std::string> labels;
    for (const Widget& widget : impl_->menu.widgets()) labels.push_back(widget.label);
    return labels;
}

std::string Ui::focused() const {
    const view::Menu& menu = impl_->menu;
    return menu.focus() != view::Menu::kNone ? menu.widgets()[menu.focus()].label : "";
}

bool Ui::typing() const { return impl_->menu.typing(); }

bool Ui::hovered() const {
    for (int each = 1; shown() && each <= impl_->world.input().players(); ++each) {
        const glm::vec2 pointer = impl_->PointerOf(each);  // At rest, it has yet to move.
        if (pointer != glm::vec2(0) && impl_->menu.WidgetAt(pointer) != view::Menu::kNone) return true;
    }
    return false;
}

int Ui::player() const { return impl_->menu.player(); }

void Ui::Click(std::string_view label) { impl_->ClickAt(impl_->Require(label, {}).area.At(glm::vec2(0.5F))); }

void Ui::Slide(std::string_view label, float fraction) {
    if (!(fraction >= 0 && fraction <= 1)) Fail("ui.Slide takes a fraction from 0 to 1, not {}", fraction);
    // A little beyond the ends, so that rounding cannot fall short of them.
    const float along = fraction == 0 || fraction == 1 ? (1.02F * fraction) - 0.01F : fraction;
    impl_->ClickAt(impl_->Require(label, Widget::Kind::Slider).control().At({along, 0.5F}));
}

void Ui::Type(std::string_view label, std::string_view text) {
    impl_->ClickAt(impl_->Require(label, Widget::Kind::TextField).area.At(glm::vec2(0.5F)));
    impl_->Tap(UiAction::Text, view::kEditClear);
    for (const char32_t letter : view::FromUtf8(text)) impl_->Tap(UiAction::Text, static_cast<float>(letter));
    impl_->Tap(UiAction::Text, view::kEditEnter);
}

void Ui::Run(Stage stage) {
    Impl& ui = *impl_;
    if (!ui.has_actions) return;
    if (stage == Stage::Input) {
        ui.in_frame = true;
        ui.flow = {};
        ui.TakeInput();
    } else if (stage == Stage::Streaming) {  // The frame's last, and so before any save that it asked for.
        ui.in_frame = false;
        ui.menu.EndFrame(std::exchange(ui.declared, {}));
        ui.looks().EndFrame(ui.menu);
    }
}

Value Ui::Save(const StateScope& scope) { return scope.whole_world ? impl_->menu.Save() : Value(); }

void Ui::Load(const Value& state, const StateScope& scope) {
    if (scope.whole_world) impl_->menu = impl_->has_actions ? view::Menu::Load(state) : view::Menu();
}

void view::AddUi(Registry& types) {
    // clang-format off
    types.Settings<UiSettings>("UiSettings", "ui")
        .Field("font", &UiSettings::font).Description("A file below fonts/, for all text that names no other")
        .Field("text_size", &UiSettings::text_size).Range(1, Drawing::kScreenHeight)
            .Description("Of widgets, on a screen 720 high")
        .Field("text_color", &UiSettings::text_color).Range(0, 1)
        .Field("color", &UiSettings::color).Range(0, 1).Description("Of a widget")
        .Field("focus_color", &UiSettings::focus_color).Range(0, 1).Description("Of the widget that has the focus")
        .Field("accent_color", &UiSettings::accent_color).Range(0, 1).Description("Of a toggle that is on, and of a slider")
        .Field("opacity", &UiSettings::opacity).Range(0, 1).Description("Of a widget's background");
    const std::initializer_list<const char*> flow{"x", "y", "width = 0.3f", "height = 0.07f", "gap = 0.015f"};
    types.System<Ui>("Ui", "ui").Description("A menu, which the game declares anew in each frame")
        .Property("shown", &Ui::shown).Description("Whether the last frame had widgets")
        .Property("focused", &Ui::focused).Description("The label of the widget that has the focus")
        .Property("typing", &Ui::typing).Description("Whether a text field has the keyboard")
        .Property("hovered", &Ui::hovered).Description("Whether the pointer is over a widget")
        .Property("player", &Ui::player).Description("The player who last used the menu")
        .Method("Column", &Ui::Column, flow).Description("Puts the next widget there, and each further one below the last")
        .Method("Row", &Ui::Row, flow).Description("The same from left to right")
        .Method("Button", &Ui::Button, {"label", "enabled = true"}).Description("Whether it was pressed")
        .Method("Toggle", &Ui::Toggle, {"label", "value"}).Description("Returns the new value")
        .Method("Slider", &Ui::Slider, {"label", "value", "low = 0", "high = 1", "step = 0"})
            .Description("Returns the new value")
        .Method("TextField", &Ui::TextField, {"label", "text", "max_length = 32"}).Description("Returns the new text")
        .Method("Back", &Ui::Back).Description("Whether the player asked in this frame to leave the menu")
        .Method("Focus", &Ui::Focus, {"label"}).Description("Gives the focus to that widget of this frame or the next")
        .Method("Labels", &Ui::Labels).Description("Of the last frame's widgets")
        .Method("Click", &Ui::Click, {"label"}).Description("For tests: clicks that widget in the next frame")
        .Method("Slide", &Ui::Slide, {"label", "fraction"}).Description("For tests: drags a slider to that part of its way")
        .Method("Type", &Ui::Type, {"label", "text"}).Description("For tests: replaces a text field's text");
    // clang-format on
    AddUiActionsForScripts(types);
}

}  // namespace tickwork
