#pragma once

// The names by which saves know types and functions.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "script/model/program.h"

namespace tickwork::script {

/// Goes before each name that the game declares, since a built-in one may be the same.
inline constexpr std::string_view kGamePrefix = "Game::";

std::string SavedName(const DataType& type);
/// A method's is its bare name, since its object's type is saved beside it.
std::string SavedName(const Function& function);
/// A saved name as scripts write it, for a message.
std::string WithoutGamePrefix(std::string text);

/// Whether it is a struct of C++ that has no described field, such as EntitySource. If it can be copied as bytes,
/// scripts carry those in hidden members, which are neither saved nor hashed.
inline bool IsOpaque(const DataType& type) {
    return type.kind == TypeKind::Struct && type.described != nullptr && type.described->kind == Kind::Struct &&
           type.described->fields.empty();
}

/// Whether `symbol` has a [RenamedFrom] with that name.
bool WasNamed(const Symbol& symbol, std::string_view name);
/// By its name, or else by a name that it was renamed from; or null.
const Member* FindSavedMember(const DataType& owner, std::string_view name);

/// Finds what saved names stand for in a program, also where a patch has renamed it.
class SavedNames {
public:
    explicit SavedNames(const Program& program);

    /// Null if there is none.
    [[nodiscard]] const DataType* FindType(const std::string& name) const;
    /// The overloads of a function that has no receiver.
    [[nodiscard]] std::vector<const Function*> FindFunctions(const std::string& name) const;
    /// The overloads of a method that an object of that type has.
    [[nodiscard]] static std::vector<const Function*> FindMethods(const DataType& owner, const std::string& name);
    /// By its qualified name; or null.
    [[nodiscard]] const Member* FindGlobal(const std::string& name) const;

private:
    void AddFunction(const Function& function);

    std::map<std::string, const DataType*, std::less<>> types_;
    std::map<std::string, std::string, std::less<>> present_class_names_;  ///< By a former one.
    std::multimap<std::string, const Function*, std::less<>> functions_;
    /// Saves of format version 1 know an anonymous function by the function around it and by its place there.
    std::multimap<std::string, const Function*, std::less<>> by_place_;
    std::map<std::string, const Member*, std::less<>> globals_;
};

}  // namespace tickwork::script
