#include "script/outline.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"

namespace tickwork::script {
namespace {

using detail::Role;

std::string_view ScopeOf(std::string_view name) {
    const std::size_t separator = name.rfind("::");
    return name.substr(0, separator == std::string_view::npos ? 0 : separator);
}

const ClassDeclaration* Resolve(const Outline& outline, std::string_view scope, std::string_view name) {
    for (;; scope = ScopeOf(scope)) {
        if (const ClassDeclaration* found = outline.FindClass(Qualify(scope, name))) return found;
        if (scope.empty()) return nullptr;
    }
}

std::optional<Role> RoleOfBuiltIn(std::string_view name) {
    if (name.starts_with("::")) name.remove_prefix(2);
    if (name == "Component") return Role::Component;
    if (name == "Service") return Role::WorldService;
    if (name == "EntityService") return Role::EntityService;
    return std::nullopt;
}

void FollowBases(const Outline& outline, ClassDeclaration& derived) {
    const auto visit = [&](const ClassDeclaration& from) {
        for (const std::string& name : from.base_names) {
            const ClassDeclaration* base = Resolve(outline, ScopeOf(from.name), name);
            if (base == nullptr) {
                if (!derived.role && !derived.is_mixin) derived.role = RoleOfBuiltIn(name);
                continue;
            }
            const auto index = static_cast<std::size_t>(base - outline.classes.data());
            if (std::ranges::count(derived.bases, index) == 0) derived.bases.push_back(index);
        }
    };
    visit(derived);
    for (std::size_t next = 0; next != derived.bases.size();) visit(outline.classes[derived.bases[next++]]);
}

/// The compiler reads the scope of a type's name from the top, which the game's own namespaces are not at.
void AnchorNamespaces(const Outline& outline, const std::string& file, Source& source) {
    if (outline.namespaces.empty()) return;
    const std::vector<Token> tokens = Tokenize(source.text);
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const auto scope = outline.namespaces.find(tokens[i].text);
        if (scope == outline.namespaces.end() || !scope->second || tokens[i + 1] != "::") continue;
        if (i > 0 && (tokens[i - 1] == "::" || tokens[i - 1] == "namespace")) continue;
        const auto offset = static_cast<std::size_t>(tokens[i].text.data() - source.text.data());
        const auto covers = [&](const Edit& edit) {
            return offset >= edit.offset && offset < edit.offset + edit.length;
        };
        if (std::ranges::any_of(source.edits, covers)) continue;
        source.edits.push_back(
            {{file, tokens[i].line, tokens[i].column}, offset, 0, fmt::format("{}::", kGameNamespace)});
    }
    std::ranges::sort(source.edits, {}, &Edit::offset);
}

template <class Declarations>
auto* Named(const Declarations& declarations, std::string_view name) {
    const auto found = std::ranges::find(declarations, name, &Declaration::name);
    return found == declarations.end() ? nullptr : &*found;
}

}  // namespace

std::string Source::Code() const {
    std::string code;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        code.append(text, copied, edit.offset - copied).append(edit.replacement);
        copied = edit.offset + edit.length;
    }
    return code.append(text, copied);
}

void Outline::Link() {
    for (auto& [file, source] : sources) AnchorNamespaces(*this, file, source);
    for (ClassDeclaration& declared : classes) FollowBases(*this, declared);
    for (const ClassDeclaration& declared : classes) {
        for (const std::size_t base : declared.bases) {
            std::optional<Role>& role = classes[base].role;
            if (classes[base].is_interface && declared.role && (!role || role == Role::Component)) role = declared.role;
        }
    }
}

const ClassDeclaration* Outline::FindClass(std::string_view name) const { return Named(classes, name); }

const Declaration* Outline::FindGlobal(std::string_view name) const { return Named(globals, name); }

const Declaration* Outline::FindMember(const ClassDeclaration& owner, std::string_view name) const {
    if (const Declaration* own = Named(owner.members, name)) return own;
    for (const std::size_t base : owner.bases) {
        if (const Declaration* inherited = Named(classes[base].members, name)) return inherited;
    }
    return nullptr;
}

Diagnostic Outline::At(const Place& place, std::string message) const {
    Diagnostic diagnostic{.message = std::move(message), .place = place};
    const auto source = sources.find(place.file);
    if (source != sources.end()) diagnostic.source_line = LineOf(source->second.text, place.line);
    return diagnostic;
}

Place Outline::Unshift(Place place) const {
    const auto source = sources.find(place.file);
    if (source == sources.end()) return place;
    for (const Edit& edit : source->second.edits) {
        if (edit.place.line != place.line || edit.place.column >= place.column) continue;
        const int growth = static_cast<int>(edit.replacement.size()) - static_cast<int>(edit.length);
        place.column = std::max(edit.place.column, place.column - growth);
    }
    return place;
}

std::string DestructorName(std::size_t index) { return fmt::format("__destructor{}", index); }

std::string Qualify(std::string_view scope, std::string_view name) {
    std::string full = scope.empty() ? std::string(name) : fmt::format("{}::{}", scope, name);
    const std::string prefix = fmt::format("{}::", kGameNamespace);
    return full.starts_with(prefix) ? full.substr(prefix.size()) : full;
}

}  // namespace tickwork::script
