#include "script/advice.h"

#include <array>

#include <fmt/core.h>

#include "base/text.h"
#include "script/program.h"

namespace tickwork::script {
namespace {

struct Hint {
    std::string_view message_has;
    std::string_view line_has;
    std::string_view note;
};

constexpr std::string_view kCopyHint =
    "if this is a property, it gives a copy: change that in a variable, then assign it back";
constexpr std::string_view kMoveHint = "`entity.Translate(offset)` moves an entity";

constexpr auto kHints = std::to_array<Hint>({
    {"Reference is read-only", "", kCopyHint},
    {"Reference is read-only", "position", kMoveHint},
    {"Not a valid lvalue", "", kCopyHint},
    {"Not a valid lvalue", "position", kMoveHint},
    {"is not an l-value", "", kCopyHint},
    {"is not an l-value", "position", kMoveHint},
    {"no set accessor", "active", "`entity.SetActive(on)` switches an entity"},
    {"must be handles", "null", "an Entity is never null: ask `alive`. Test a handle with `is null`"},
    {"Use a delegate object", "", "wrap the method, as in `Callback(Method)` or `Listener(Method)`"},
    {"Invalid operation on method", "", "a method needs its brackets, as in `length()`"},
    {"No matching symbol", "function(", "an anonymous function sees no local variable, and no `this`"},
    {"Expected", "for (", "a loop reads `for (uint i = 0; i < items.length(); i++)`"},
});

/// The word that ends just before the first `(`.
std::string_view FunctionNamedIn(std::string_view message) {
    const std::string_view before = message.substr(0, message.find('('));
    return before.substr(before.find_last_of(": '") + 1);
}

std::string_view FirstQuoted(std::string_view message) {
    const std::vector<std::string_view> parts = Split(message, '\'');
    return parts.size() > 2 ? parts[1] : "";
}

/// Of the game and of the API alike, whatever they belong to.
std::vector<std::string_view> DeclaredNames(const Outline& outline, const asIScriptEngine& engine) {
    std::vector<std::string_view> names;
    const auto add = [&](std::string_view name) { names.push_back(name.starts_with("get_") ? name.substr(4) : name); };
    for (const Declaration& global : outline.globals) add(global.name);
    for (const ClassDeclaration& declared : outline.classes) {
        add(declared.name);
        for (const Declaration& member : declared.members) add(member.name);
    }
    for (asUINT i = 0; i < engine.GetGlobalFunctionCount(); ++i) add(engine.GetGlobalFunctionByIndex(i)->GetName());
    const char* name = nullptr;
    for (asUINT i = 0; engine.GetGlobalPropertyByIndex(i, &name) >= 0; ++i) add(name);
    for (asUINT i = 0; i < engine.GetObjectTypeCount(); ++i) {
        const asITypeInfo& type = *engine.GetObjectTypeByIndex(i);
        add(type.GetName());
        for (asUINT method = 0; method < type.GetMethodCount(); ++method) add(type.GetMethodByIndex(method)->GetName());
        for (asUINT field = 0; type.GetProperty(field, &name) >= 0; ++field) add(name);
    }
    return names;
}

}  // namespace

void Advise(Diagnostic& diagnostic, const Outline& outline, const asIScriptEngine& engine) {
    std::string& message = diagnostic.message;
    const auto says = [&](std::string_view words) { return message.find(words) != std::string::npos; };
    const auto shows = [&](std::string_view words) { return diagnostic.source_line.find(words) != std::string::npos; };
    for (const Hint& hint : kHints) {
        if (says(hint.message_has) && shows(hint.line_has)) diagnostic.notes.emplace_back(hint.note);
    }
    if (says("Compound assignments with property accessors")) {
        message = "a property cannot be changed in place here: write `x = x + y`";
        if (shows("position")) message += ", or move an entity with `entity.Translate(offset)`";
        if (shows("rotation")) message += ", or turn an entity with `entity.Rotate(turn)`";
    } else if (says("marked as override")) {
        const std::string meant = MeantCallback(FunctionNamedIn(message));
        if (!meant.empty()) message += fmt::format("; the callback is '{}'", meant);
    } else if (says("No matching symbol") || says("is not a member of") || says("is not a data type")) {
        std::vector<std::string_view> names = DeclaredNames(outline, engine);
        std::erase(names, FirstQuoted(message));
        message += Suggest(FirstQuoted(message), names);
    } else if (says("Name conflict")) {
        for (const ClassDeclaration& declared : outline.classes) {
            if (declared.name == FirstQuoted(message) && declared.place.file != diagnostic.place.file)
                diagnostic.notes.push_back(
                    fmt::format("{}:{} declares it too", declared.place.file, declared.place.line));
        }
    } else if (says("is not initialized")) {
        diagnostic.severity = Severity::Error;  // It would hold whatever ran before, which no save can repeat.
    }
}

}  // namespace tickwork::script
