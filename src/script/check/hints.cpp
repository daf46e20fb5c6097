#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "script/check/checker.h"

namespace tickwork::script::check {
namespace {

/// What people who know other languages write, and what it is here.
struct Habit {
    TypeKind kind;
    std::string_view written;
    std::string_view meant;
};
constexpr auto kHabits = std::to_array<Habit>({
    {TypeKind::Array, "size", "length"},
    {TypeKind::Array, "Count", "length"},
    {TypeKind::Array, "Add", "insertLast"},
    {TypeKind::Array, "append", "insertLast"},
    {TypeKind::Array, "push", "insertLast"},
    {TypeKind::Array, "push_back", "insertLast"},
    {TypeKind::Array, "pop", "removeLast"},
    {TypeKind::Array, "clear", "resize(0)"},
    {TypeKind::Array, "Clear", "resize(0)"},
    {TypeKind::Array, "Contains", "find"},
    {TypeKind::Array, "has", "find"},
    {TypeKind::String, "size", "length"},
    {TypeKind::String, "find", "findFirst"},
    {TypeKind::Dictionary, "size", "getSize"},
    {TypeKind::Dictionary, "length", "getSize"},
    {TypeKind::Dictionary, "has", "exists"},
    {TypeKind::Dictionary, "ContainsKey", "exists"},
    {TypeKind::Dictionary, "keys", "getKeys"},
    {TypeKind::Dictionary, "erase", "delete"},
    {TypeKind::Dictionary, "clear", "deleteAll"},
});

std::vector<std::string_view> MemberNames(const DataType& type) {
    std::vector<std::string_view> names;
    for (const Member& member : type.members) {
        if (member.visibility != Visibility::Hidden) names.emplace_back(member.name);
    }
    const auto add_methods = [&](const DataType& owner) {
        for (const Function* method : owner.methods) names.emplace_back(method->name);
    };
    add_methods(type);
    for (const DataType* ancestor : type.ancestors) add_methods(*ancestor);
    return names;
}

std::string AccessorHint(const DataType& type, std::string_view name) {
    for (const std::string_view prefix : {"get_", "set_"}) {
        const std::string accessor = fmt::format("{}{}", prefix, name);
        if (!type.FindMethods(accessor).empty())
            return fmt::format("'{}' is an accessor only if the word `property` follows its parameters", accessor);
    }
    return "";
}

std::string Describe(const Node& node) {
    if (node.kind == Node::Kind::Lambda) return "function";
    if (node.kind == Node::Kind::Braces) return "{...}";
    if (node.kind == Node::Kind::Ignored) return "void";
    if (node.is_pending()) return std::string(node.pending->name);
    return (node.is_const && node.type->is_reference() ? "const " : "") + node.type->Spelling();
}

std::string ConversionHint(const Node& from, const DataType& to) {
    const DataType& source = from.type->target();
    if (source.kind == TypeKind::Null && to.name == "Entity")
        return "an Entity is never null: write `Entity()`, and ask `alive`";
    if (source.kind == TypeKind::Null && to.is_reference())
        return fmt::format("only a handle can be null: `{}@`", to.Spelling());
    if (to.kind == TypeKind::Bool && from.type->kind == TypeKind::Handle) return "test a handle with `!is null`";
    if (to.kind == TypeKind::Bool && source.name == "Entity") return "ask whether it is `alive`";
    if (to.kind == TypeKind::Bool && source.is_number()) return "compare the number, as in `count != 0`";
    if (to.is_primitive() && source.is_primitive()) return fmt::format("write `{}(value)`", to.Spelling());
    if (to.kind == TypeKind::String && source.kind != TypeKind::Void) return R"(join it to text, as in `"" + value`)";
    if (source.is_reference() && source.IsA(to.target())) return "the object is const here";
    if (source.is_reference() && to.target().IsA(source))
        return fmt::format("write `cast<{}>(value)`", to.target().Spelling());
    return "";
}

}  // namespace

Node* Checker::RefuseName(const syntax::Name& name) {
    const DataType* owner = frame_->has_this && name.is_plain() ? frame_->context.owner : nullptr;
    if (declarations_.MayBeSkipped(name.text, owner)) return Failed();
    if (!name.scopes.empty()) {
        syntax::Name outer = name;
        outer.text = outer.scopes.back();
        outer.scopes.pop_back();
        const Entry* entry = declarations_.FindType(outer, frame_->context);
        if (declarations_.MayBeSkipped(outer.text, entry != nullptr ? entry->type : nullptr)) return Failed();
        if (entry == nullptr && declarations_.ScopesFor(name, frame_->context).empty()) return RefuseName(outer);
    }
    if (name.text == "this" || name.text == "self" || name.text == "super") {
        return Fail(position_, fmt::format("No matching symbol '{}'", name.text),
                    name.text == "super"
                        ? "`super(...)` is for a constructor; a method calls its base's as `Base::Method()`"
                        : "the object of a method is `this`, and there is none elsewhere");
    }
    if (const std::string path = name.is_plain() ? PathTo(name.text) : ""; !path.empty())
        return Fail(position_, fmt::format("No matching symbol '{}'; did you mean '{}'?", name.text, path));
    std::vector<std::string_view> names = owner != nullptr ? MemberNames(*owner) : std::vector<std::string_view>();
    for (const Frame* frame = frame_; frame != nullptr && name.is_plain(); frame = frame->outer) {
        for (const Variable* local : frame->locals) names.push_back(local->name);
    }
    return Fail(
        position_,
        fmt::format("No matching symbol '{}'{}", name.text, declarations_.Suggestion(name, frame_->context, names)),
        owner != nullptr ? AccessorHint(*owner, name.text) : "");
}

std::string Checker::PathTo(std::string_view name) {
    const auto has = [&](const DataType& type) { return FindMember(Zero(type), name) != nullptr; };
    if (frame_->has_this && frame_->context.owner->is_managed) {
        const Node* entity = FindMember(Zero(*frame_->context.owner), "entity");
        if (entity != nullptr && has(*entity->type)) return fmt::format("entity.{}", name);
    }
    for (const Api::Listing::Variable& global : declarations_.listing.variables) {
        if (global.type->kind == TypeKind::Singleton && has(*global.type))
            return fmt::format("{}.{}", global.name, name);
    }
    return "";
}

Node* Checker::RefuseMember(const DataType& type, std::string_view name) {
    if (declarations_.MayBeSkipped("", &type)) return Failed();
    const auto* habit = std::ranges::find_if(
        kHabits, [&](const Habit& each) { return each.kind == type.kind && each.written == name; });
    const std::string suggestion = habit != kHabits.end() ? fmt::format("; did you mean '{}'?", habit->meant)
                                                          : declarations_.Suggestion(name, MemberNames(type));
    return Fail(position_, fmt::format("'{}' is not a member of '{}'{}", name, type.Spelling(), suggestion),
                type.kind == TypeKind::Variant
                    ? "say what the entry is first, as in `vec3(entry)` or `cast<Item>(entry)`"
                    : AccessorHint(type, name));
}

Node* Checker::RefusePending(Node* node) {
    const Position at = node->position;
    const std::string name = Describe(*node);
    Discard(node);
    switch (node->kind) {
        case Kind::Lambda:
            return Fail(at, "the type of this anonymous function cannot be told here",
                        "put it in a variable first, such as a `Callback@`");
        case Kind::Braces:
            return Fail(at, "the type of this list cannot be told here", "name it, as in `array<int> = {1, 2}`");
        case Kind::Enumerators:
            return Fail(
                at, fmt::format("'{}' is in several enums", name),
                fmt::format("say which, as in `{}::{}`", node->pending->enumerators[0]->type->Spelling(), name));
        case Kind::TypeName:
            return Fail(at, fmt::format("'{}' is a type, and not a value", name),
                        fmt::format("what belongs to a type is written with two colons: `{}::Name`", name));
        case Kind::Overloads:
            return Fail(at, fmt::format("'{}' is a function, and not a value", name),
                        fmt::format("a call needs its brackets, as in `{}()`", name));
        default:
            return Fail(at, "'void' can only stand for an `&out` argument");
    }
}

Node* Checker::RefuseConversion(Node* from, const DataType& to) {
    const Position at = from->position;
    const bool wants_function = to.target().kind == TypeKind::Funcdef;
    if (from->kind == Kind::Overloads && wants_function && from->receiver != nullptr)
        return Fail(at, fmt::format("'{}' is a method, where '{}' is needed", Describe(*from), to.target().name),
                    fmt::format("wrap it, as in `{}({})`", to.target().name, Describe(*from)));
    if ((from->kind == Kind::Overloads || from->kind == Kind::Lambda) && wants_function) {
        Discard(from);
        return Fail(at, fmt::format("this function does not fit '{}'",
                                    to.target().signature->Declaration({.with_names = true})));
    }
    if (from->kind == Kind::Braces) {
        Discard(from);
        return Fail(at, fmt::format("'{}' cannot be made of a list", to.Spelling()),
                    to.constructors.empty() ? "" : fmt::format("write `{}(...)`", to.Spelling()));
    }
    if (from->is_pending()) return RefusePending(from);
    return Fail(at, fmt::format("this is of type '{}', where '{}' is needed", Describe(*from), to.Spelling()),
                ConversionHint(*from, to));
}

Node* Checker::RefuseCall(std::string_view name, const Functions& candidates, Node* receiver,
                          const Arguments& arguments) {
    if (receiver != nullptr && receiver->is_const && BestOverload(candidates, nullptr, arguments))
        return Fail(position_, fmt::format("'{}' may change its object, which is const here", name),
                    "a method that changes nothing is marked `const` after its parameters");
    // If the count of the arguments leaves one candidate, the mistake is in one of them.
    Arguments blanks = arguments;
    for (Argument& blank : blanks) blank.value = Failed();
    const std::optional<Match> meant = BestOverload(candidates, nullptr, blanks);
    for (std::size_t i = 0; meant && !meant->is_ambiguous && i < arguments.size(); ++i) {
        const auto slot =
            static_cast<std::size_t>(std::ranges::find(meant->arguments, blanks[i].value) - meant->arguments.begin());
        const Param& parameter = meant->function->parameters[slot];
        Node* argument = arguments[i].value;
        if (parameter.passing == Passing::Out || CostOfPassing(*argument, parameter)) continue;
        return RefuseConversion(argument, *parameter.type);
    }
    std::vector<std::string> given;
    for (const Argument& argument : arguments) {
        given.push_back(
            fmt::format("{}{}{}", argument.name, argument.name.empty() ? "" : ": ", Describe(*argument.value)));
        Discard(argument.value);
    }
    constexpr std::size_t kMostListed = 6;
    std::vector<std::string> known;
    for (const Function* candidate : std::span(candidates).first(std::min(candidates.size(), kMostListed)))
        known.push_back(fmt::format("`{}`", candidate->Declaration({.with_owner = false, .with_names = true})));
    std::string hint = known.empty() ? "" : fmt::format("there is {}", fmt::join(known, ", "));
    const Entry* hidden = declarations_.built_in.Find(name);
    if (hidden != nullptr && !hidden->functions.empty() && !candidates.empty() && !candidates[0]->is_built_in())
        hint += fmt::format("; the built-in one is `::{}`", name);
    return Fail(position_, fmt::format("No matching signatures to '{}({})'", name, fmt::join(given, ", ")), hint);
}

Node* Checker::RefuseOperator(std::string_view symbol, Node* left, Node* right) {
    if (left->is_pending()) return RefusePending(left);
    if (right->is_pending()) return RefusePending(right);
    if (declarations_.MayBeSkipped("", &left->type->target())) return Failed();
    std::string hint;
    if (left->type->name == "Entity" && right->type->kind == TypeKind::Null) {
        hint = "an Entity is never null: ask `alive`";
    } else if ((symbol == "==" || symbol == "!=") && left->type->target().is_reference()) {
        hint = "`is` and `!is` ask whether two handles lead to one object; `==` needs an `opEquals`";
    } else if (symbol.ends_with("is") && !left->type->target().is_reference()) {
        hint = "`is` compares handles; compare values with `==`";
    }
    return Fail(position_, fmt::format("there is no '{}' for '{}' and '{}'", symbol, Describe(*left), Describe(*right)),
                hint);
}

Node* Checker::RefuseChange(const Node& place) {
    if (place.is_error()) return Failed();
    if (place.kind != Kind::Property)
        return Fail(position_, place.is_const ? "this is const, and cannot be changed"
                                              : "this is not a variable, and cannot be changed");
    const std::string_view name = place.pending->name;
    const bool is_of_entity = place.receiver != nullptr && place.receiver->type->name == "Entity";
    std::string hint;
    if (is_of_entity && name == "active") hint = "`entity.SetActive(on)` switches an entity";
    if (is_of_entity && name == "parent") hint = "`entity.SetParent(other)` gives it another";
    if (is_of_entity && name == "forward") hint = "set its `rotation`, as to `quat::LookRotation(direction)`";
    return Fail(position_, fmt::format("the property '{}' has no set accessor", name), hint);
}

Node* Checker::RefuseCallOf(const Expression& callee, Node* value, const Arguments& arguments) {
    for (const Argument& argument : arguments) Discard(argument.value);
    if (value->is_error()) return value;
    const bool is_named = callee.kind == Expression::Kind::Name;
    const std::string_view name = is_named ? callee.name.text : callee.text;
    std::string hint = arguments.empty() && !name.empty() ? "leave out the brackets" : "";
    for (const Scope* scope :
         is_named ? declarations_.ScopesFor(callee.name, frame_->context) : std::vector<const Scope*>()) {
        const Entry* entry = scope->Find(name);
        if (entry != nullptr && (!entry->functions.empty() || entry->type != nullptr))
            hint = fmt::format("it hides the function of that name, which is `::{}` here", name);
    }
    return Fail(position_,
                fmt::format("{} is of type '{}', and not a function", name.empty() ? "this" : fmt::format("'{}'", name),
                            Describe(*value)),
                hint);
}

}  // namespace tickwork::script::check
