// From names to scopes and types.

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "script/check/declarations.h"
#include "script/model/limits.h"

namespace tickwork::script::check {
namespace {

/// What people who know other languages write, and what it is here.
constexpr auto kForeignTypes = std::to_array<std::pair<std::string_view, std::string_view>>({{"var", "auto"},
                                                                                             {"let", "auto"},
                                                                                             {"List", "array"},
                                                                                             {"vector", "array"},
                                                                                             {"Vector3", "vec3"},
                                                                                             {"Quaternion", "quat"},
                                                                                             {"long", "int64"},
                                                                                             {"boolean", "bool"},
                                                                                             {"byte", "uint8"},
                                                                                             {"char", "uint8"},
                                                                                             {"func", "void"},
                                                                                             {"map", "dictionary"},
                                                                                             {"GameObject", "Entity"},
                                                                                             {"Node", "Entity"}});

int DimensionsOf(const DataType& type) {
    return type.target().kind == TypeKind::Array ? 1 + DimensionsOf(*type.target().element) : 0;
}

}  // namespace

std::vector<const Scope*> Declarations::ScopesFor(const syntax::Name& name, Context context) {
    if (name.owner != nullptr) {
        const DataType& owner = *Resolve(*name.owner, context).type;
        Complete(owner);
        return {&ScopeOf(owner)};
    }
    std::vector<const Scope*> scopes;
    const auto add = [&](const Scope& from) {
        if (const Scope* scope = from.Descend(name.scopes)) scopes.push_back(scope);
    };
    if (name.is_rooted) {
        add(built_in);
        add(game);
        return scopes;
    }
    // Of what is in a class's scope, only its funcdefs go without its name.
    for (const DataType* owner = context.owner; owner != nullptr && name.is_plain(); owner = owner->base) {
        const Entry* entry = ScopeOf(*owner).Find(name.text);
        if (entry != nullptr && entry->type != nullptr) add(ScopeOf(*owner));
    }
    for (const Scope* scope = context.scope; scope != nullptr; scope = scope->parent()) add(*scope);
    return scopes;
}

const Entry* Declarations::FindType(const syntax::Name& name, Context context) {
    for (const Scope* scope : ScopesFor(name, context)) {
        const Entry* entry = scope->Find(name.text);
        if (entry != nullptr && (entry->type != nullptr || entry->mixin != nullptr)) return entry;
    }
    return nullptr;
}

Scope& Declarations::ScopeOf(const DataType& type) {
    if (type.kind == TypeKind::Array) return array_scopes_.try_emplace(&type, &built_in).first->second;
    return (type.is_built_in() ? built_in : game).Open(type.scope).Open(type.name);
}

Context Declarations::ContextOf(const Symbol& symbol, const DataType* owner) {
    if (symbol.is_built_in()) return {&built_in, owner};
    return {&game.Open(owner != nullptr ? owner->scope : symbol.scope), owner};
}

const DataType& Declarations::ResolveName(const syntax::TypeName& type, Context context) {
    const syntax::Name& name = type.name;
    const auto refuse = [&](std::string message, std::string hint = "") -> const DataType& {
        reporter.Error(name.position, std::move(message), std::move(hint));
        return *program.core.error;
    };
    if (name.position.is_built_in() && context.owner != nullptr) {
        if (name.text == "This") return *context.owner;
        if (name.text == "T" && context.owner->kind == TypeKind::Array) return *context.owner->element;
    }
    if (type.is_auto()) return refuse("'auto' needs a variable with a value to take its type from");
    if (name.text == "array" && type.argument != nullptr) {
        const Typed item = Resolve(*type.argument, context);
        return ArrayOf(*item.type, type.argument->name.position);
    }
    const Entry* entry = FindType(name, context);
    if (entry != nullptr && entry->mixin != nullptr)
        return refuse(fmt::format("'{}' is a mixin, and not a type", name.text));
    if (entry != nullptr && type.argument != nullptr)
        return refuse(fmt::format("'{}' takes no type in angle brackets", name.text));
    if (entry != nullptr) return *entry->type;
    if (name.text == "array") return refuse("an array needs the type of its items, as in `array<int>`");
    if (MayBeSkipped(name.text, nullptr)) return *program.core.error;
    const auto* foreign = std::ranges::find(kForeignTypes, name.text, [](const auto& pair) { return pair.first; });
    return refuse(fmt::format("'{}' is not a data type{}", name.text,
                              foreign != kForeignTypes.end() ? fmt::format("; did you mean '{}'?", foreign->second)
                                                             : Suggestion(name, context)));
}

const DataType& Declarations::ArrayOf(const DataType& element, Position position) {
    if (RequireStorable(element, position).kind == TypeKind::Error) return *program.core.error;
    // What is built in may go one further, as the methods of the deepest array do.
    if (DimensionsOf(element) < kMaxDimensions || position.is_built_in()) return program.ArrayOf(element);
    reporter.Error(position, fmt::format("this type is too long: an array can have {} dimensions", kMaxDimensions));
    return *program.core.error;
}

Typed Declarations::Resolve(const syntax::TypeName& type, Context context) {
    using enum syntax::TypeName::Suffix;
    Typed typed{&ResolveName(type, context), type.is_const};
    for (const syntax::TypeName::Suffix suffix : type.suffixes) {
        if (typed.type->kind == TypeKind::Error) break;
        if (suffix == Array) {
            typed.type = &ArrayOf(*typed.type, type.name.position);
        } else if (typed.type->is_reference()) {
            typed = {typed.is_const || typed.type->is_data ? typed.type->const_handle : typed.type->handle,
                     suffix == ConstHandle};
        } else {
            reporter.Error(type.name.position, fmt::format("there are no handles to '{}'", typed.type->Spelling()),
                           "it is a value, so leave out the `@`");
        }
    }
    return typed;
}

Typed Declarations::ResolveStored(const syntax::TypeName& type, Context context) {
    const Typed typed = Resolve(type, context);
    return {&RequireStorable(*typed.type, type.name.position), typed.is_const};
}

const DataType& Declarations::RequireStorable(const DataType& type, Position position) {
    using enum TypeKind;
    if (type.kind == Void || type.kind == Null) {
        reporter.Error(position, fmt::format("a variable cannot be of type '{}'", type.name));
    } else if (type.is_data) {
        reporter.Error(
            position,
            fmt::format("'{0}' is data, so it can only be held by a handle; write `const {0}@`", type.Spelling()),
            fmt::format(R"(its objects are the rows of a file: get one with `{}::Get("id")`)", type.Spelling()));
    } else if (type.is_abstract || type.kind == Interface || type.kind >= Funcdef) {
        reporter.Error(position, fmt::format("'{0}' can only be held by a handle; write `{0}@`", type.Spelling()));
    } else {
        return program.types[type.id];
    }
    return *program.core.error;
}

std::string Declarations::Suggestion(const syntax::Name& name, Context context, std::vector<std::string_view> names) {
    for (const Scope* scope : ScopesFor(name, context)) {
        for (const auto& [known, entry] : scope->entries()) {
            if (names.size() < kMaxNames) names.emplace_back(known);
        }
    }
    return Suggestion(name.text, std::move(names));
}

std::string Declarations::Suggestion(std::string_view word, std::vector<std::string_view> names) const {
    // Comparing is slow, and nobody reads that far.
    constexpr std::size_t kLongestWord = 60;
    constexpr std::size_t kMostSuggestions = 100;
    if (word.size() > kLongestWord || reporter.errors() > kMostSuggestions) return "";
    for (std::string_view& name : names) {
        if (name.starts_with("get_") || name.starts_with("set_")) name.remove_prefix(4);
    }
    std::erase_if(names,
                  [&](std::string_view name) { return name == word || name == "?" || name.size() > kLongestWord; });
    return Suggest(word, names);
}

bool Declarations::MayBeSkipped(std::string_view name, const DataType* owner) const {
    const auto info = classes.find(owner);
    return syntax.skipped.contains(name) || (info != classes.end() && info->second.has_mistake);
}

}  // namespace tickwork::script::check
