#pragma once

// What the compiler does not tell about the scripts: places, attributes and destructors.

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "script/tokens.h"
#include "tickwork/world/component_type.h"

namespace tickwork::script {

/// The implicit namespace of a game's scripts.
inline constexpr const char* kGameNamespace = "Game";

/// A class, field, method, global variable or function.
struct Declaration {
    std::string name;  ///< Qualified below the game's namespace, unless it is a member.
    Place place;
    Attributes attributes;
    bool is_function = false;
    bool inject = false;
    bool test = false;
};

struct ClassDeclaration : Declaration {
    bool is_interface = false;
    bool is_mixin = false;
    std::vector<std::string> base_names;
    std::vector<Declaration> members;
    std::optional<Place> destructor;

    // Set by Outline::Link.
    std::vector<std::size_t> bases;  ///< Direct or not, nearest first.
    /// For a component or service, and for an interface that one implements or injects.
    std::optional<detail::Role> role;
};

/// A change to a file for the compiler's sake. None changes the lines.
struct Edit {
    Place place;
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string replacement;
};

struct Source {
    std::string text;
    std::vector<Edit> edits;  ///< In the order of the text, once the outline is linked.

    /// What the compiler is given.
    [[nodiscard]] std::string Code() const;
};

struct Outline {
    std::map<std::string, Source> sources;  ///< By path, which is the order of compilation.
    std::vector<ClassDeclaration> classes;
    std::vector<Declaration> globals;
    std::map<std::string, int, std::less<>> uses;  ///< Of each word, apart from naming a function where it is declared.
    std::map<std::string, bool, std::less<>> namespaces;  ///< Each, and whether it is only ever an outermost one.
    bool complete = true;                                 ///< Whether the brackets of every file matched.

    /// Adds a file.
    void Scan(const std::string& file, std::string text, std::vector<Diagnostic>& diagnostics);
    /// Follows inheritance and namespaces, after the last file.
    void Link();

    [[nodiscard]] const ClassDeclaration* FindClass(std::string_view name) const;
    /// In the class itself, or else in its bases and mixins; or null.
    [[nodiscard]] const Declaration* FindMember(const ClassDeclaration& owner, std::string_view name) const;
    [[nodiscard]] const Declaration* FindGlobal(std::string_view name) const;

    /// An error that shows its line.
    [[nodiscard]] Diagnostic At(const Place& place, std::string message) const;
    /// From a place that the compiler gives to the one in the file.
    [[nodiscard]] Place Unshift(Place place) const;
};

/// Refuses what the compiler would crash on instead of refusing.
bool IsSafeToCompile(const Outline& outline, std::vector<Diagnostic>& diagnostics);

/// The method that the destructor of `classes[index]` becomes.
std::string DestructorName(std::size_t index);

/// `scope::name`, without the game's namespace.
std::string Qualify(std::string_view scope, std::string_view name);

/// Reads `Name(arguments), ...`, the inside of square brackets. Throws Error at the first mistake.
void ReadAttributes(std::span<const Token> tokens, Declaration& into);

}  // namespace tickwork::script
