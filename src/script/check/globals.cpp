// Enumerators, constants and global variables, and the order in which those get their first values.

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/model/limits.h"

namespace tickwork::script::check {
namespace {

/// Whether it may turn out to be a constant that needs no storage, or has no type yet.
bool NeedsItsValue(const Global& global) {
    return global.type == nullptr ||
           (global.is_const && (global.type->is_primitive() || global.type->kind == TypeKind::String));
}

}  // namespace

void Checker::CheckConstants() {
    for (Global& global : declarations_.globals) {
        if (global.syntax != nullptr && !NeedsItsValue(global)) Allocate(global);
    }
    for (Global& global : declarations_.globals) {
        if (!global.is_enumerator) continue;
        Guarded([&] { CheckGlobal(global); });
        const bool is_known = global.value != nullptr && !global.value->is_error();
        program_.Edit(*global.type)
            .enumerators.push_back(
                {global.syntax->symbol.name, is_known ? FromSlot<std::int32_t>(global.value->scalars[0]) : 0});
    }
}

Node* Checker::UseGlobal(Global& global) {
    if (frame_->global != nullptr || global.value == nullptr) {
        if (global.state == Global::State::Checking)
            return Fail(position_, fmt::format("'{}' is used before it has a value", global.syntax->symbol.name));
        CheckGlobal(global);
    }
    if (global.value == nullptr) return Failed();
    if (frame_->global != nullptr && global.value->kind == Kind::Global) frame_->global->uses.push_back(&global);
    Node* use = Duplicate(*global.value);
    use->position = position_;
    use->is_const = global.is_const;
    return use;
}

void Checker::CheckGlobal(Global& global) {
    if (global.state != Global::State::Unchecked) return;
    const Descent descent(*this, position_, 4);
    global.state = Global::State::Checking;
    Frame frame{.context = {global.scope}, .global = &global};
    const Entering entering(*this, frame);
    const Position outer = std::exchange(position_, global.syntax->symbol.position);
    try {
        global.is_enumerator ? CheckEnumerator(global) : CheckInitializer(global);
    } catch (const TooLarge&) {
        global.state = Global::State::Checked;
        throw;
    }
    global.state = Global::State::Checked;
    position_ = outer;
    if (global.initializer == nullptr) return;

    // Numbers come first, in as many passes through the source as their uses of one another need; then the rest.
    global.is_late = !global.type->is_primitive() || std::ranges::any_of(global.uses, &Global::is_late);
    for (const Global* used : global.uses) {
        if (used->is_late != global.is_late) continue;
        global.pass = std::max(global.pass,
                               used->pass + (used->syntax->symbol.position > global.syntax->symbol.position ? 1 : 0));
    }
}

void Checker::CheckEnumerator(Global& enumerator) {
    Node* value = Zero(*core_.int32);
    if (enumerator.syntax->value != nullptr) {
        value = Value(Check(*enumerator.syntax->value));
    } else if (enumerator.previous != nullptr) {
        // From the first that is not known, so that a long enum does not recurse.
        std::vector<Global*> unknown;
        for (Global* earlier = enumerator.previous; earlier != nullptr && earlier->state == Global::State::Unchecked;) {
            unknown.push_back(earlier);
            earlier = earlier->syntax->value == nullptr ? earlier->previous : nullptr;
        }
        std::for_each(unknown.rbegin(), unknown.rend(), [&](Global* earlier) { CheckGlobal(*earlier); });
        value = Binary("+", UseGlobal(*enumerator.previous), Constant(*core_.int32, 1));
    }
    if (!value->is_error() &&
        (value->kind != Kind::Constant || !value->type->is_primitive() || value->type == core_.boolean))
        value = Fail(position_, "the value of an enumerator must be a constant whole number");
    enumerator.value = ConvertPrimitive(value, *enumerator.type);
}

void Checker::CheckInitializer(Global& global) {
    Typed typed{global.type, global.is_const};
    Node* value = InitialValue(*global.syntax, typed);
    global.type = typed.type;
    global.is_const = typed.is_const;
    if (global.value == nullptr && global.is_const && (IsFoldable(*value) || value->is_error())) {
        global.value = value;
        return;
    }
    if (global.value == nullptr) Allocate(global);
    // It starts as zeros, and an earlier initialiser may have changed it since.
    const bool is_left_alone =
        value->kind == Kind::Constant && global.syntax->value == nullptr && !global.syntax->arguments;
    global.initializer =
        is_left_alone ? Block({}) : At(global.syntax->symbol.position, Store(Duplicate(*global.value), value));
}

void Checker::Allocate(Global& global) {
    Node* place = Make(global.type->kind == TypeKind::Error ? Kind::Constant : Kind::Global, *global.type);
    place->offset = Program::AddMember(program_.Edit(*core_.globals), {global.syntax->symbol, global.type, nullptr, 0,
                                                                       Visibility::Public, global.is_const})
                        .offset;
    global.value = place;
}

void Checker::DefineInitializer() {
    std::vector<const Global*> stored;
    for (Global& global : declarations_.globals) {
        Guarded([&] { CheckGlobal(global); });
        if (global.initializer != nullptr) stored.push_back(&global);
    }
    std::ranges::stable_sort(stored, {}, [](const Global* global) { return std::pair(global->is_late, global->pass); });
    std::ranges::stable_sort(program_.Edit(*core_.globals).members, {}, &Member::position);
    Nodes steps;
    for (const Global* global : stored) steps.push_back(global->initializer);
    Function function{{"<globals>"}};
    function.position = stored.empty() ? Position() : stored.front()->syntax->symbol.position;
    function.result = core_.void_type;
    program_.initializer = &program_.AddFunction(std::move(function));
    declarations_.tree.bodies.push_back({.function = program_.initializer, .code = Block(std::move(steps))});
}

}  // namespace tickwork::script::check
