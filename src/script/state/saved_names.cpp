#include "script/state/saved_names.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "script/state/names_by_place.h"

namespace tickwork::script {
namespace {

std::string InGame(std::string_view name) { return std::string(kGamePrefix).append(name); }

bool IsWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || (letter & 0x80) != 0;
}

}  // namespace

std::string SavedName(const DataType& type) { return type.Spelling(kGamePrefix); }

std::string SavedName(const Function& function) {
    if (function.has_receiver()) return function.name;
    if (function.owner != nullptr) return fmt::format("{}::{}", SavedName(*function.owner), function.name);
    return function.is_built_in() ? function.QualifiedName() : InGame(function.QualifiedName());
}

std::string WithoutGamePrefix(std::string text) {
    for (std::size_t at = text.find(kGamePrefix); at != std::string::npos; at = text.find(kGamePrefix, at)) {
        if (at == 0 || (!IsWordLetter(text[at - 1]) && text[at - 1] != ':')) {
            text.erase(at, kGamePrefix.size());
            if (text.compare(at, kGamePrefix.size(), kGamePrefix) != 0) continue;
        }
        at += kGamePrefix.size();
    }
    return text;
}

bool WasNamed(const Symbol& symbol, std::string_view name) {
    return std::ranges::count(symbol.attributes.renamed_from, name) > 0;
}

const Member* FindSavedMember(const DataType& owner, std::string_view name) {
    if (IsOpaque(owner)) return nullptr;
    auto member = std::ranges::find(owner.members, name, &Member::name);
    if (member == owner.members.end())
        member = std::ranges::find_if(owner.members, [&](const Member& each) { return WasNamed(each, name); });
    // What the runtime keeps in a value is no field, and no file may set it.
    const bool is_field =
        member != owner.members.end() && (member->visibility != Visibility::Hidden || owner.described != nullptr);
    return is_field ? &*member : nullptr;
}

SavedNames::SavedNames(const Program& program) {
    for (const DataType& type : program.types) {
        // What no script can name has a name in angle brackets.
        const DataType* named = &type;
        while (named->kind == TypeKind::Handle || named->kind == TypeKind::Array) named = named->element;
        if (!named->name.starts_with('<')) types_.emplace(SavedName(type), &type);
    }
    for (const DataType* type : program.classes) {
        for (const std::string& former : type->attributes.renamed_from)
            present_class_names_.emplace(InGame(former), SavedName(*type));
    }
    for (const Function& function : program.functions) {
        if (function.kind == FunctionKind::Global && !function.is_constructor && !function.is_generated &&
            !function.is_resumable)
            AddFunction(function);
    }
    for (const Member& global : program.core.globals->members) globals_.emplace(global.QualifiedName(), &global);
    for (const Member& global : program.core.globals->members) {
        for (const std::string& former : global.attributes.renamed_from) globals_.emplace(former, &global);
    }
}

void SavedNames::AddFunction(const Function& function) {
    functions_.emplace(SavedName(function), &function);
    for (const std::string& former : function.attributes.renamed_from) functions_.emplace(InGame(former), &function);
    if (function.is_anonymous()) by_place_.emplace(NameByPlace(function), &function);
}

const DataType* SavedNames::FindType(const std::string& name) const {
    if (const auto found = types_.find(name); found != types_.end()) return found->second;
    // A name has at most one of the game's classes in it, as `array<Game::Old@>` does.
    const std::size_t start = name.find(kGamePrefix);
    if (start == std::string::npos) return nullptr;
    const std::size_t length = name.find_first_of("@>", start) - start;
    const auto present = present_class_names_.find(std::string_view(name).substr(start, length));
    if (present == present_class_names_.end()) return nullptr;
    const auto found = types_.find(std::string(name).replace(start, length, present->second));
    return found == types_.end() ? nullptr : found->second;
}

std::vector<const Function*> SavedNames::FindFunctions(const std::string& name) const {
    std::vector<const Function*> found;
    for (auto [each, end] = functions_.equal_range(name); each != end; ++each) found.push_back(each->second);
    if (found.empty() && by_place_.count(name) == 1) found.push_back(by_place_.find(name)->second);
    return found;
}

std::vector<const Function*> SavedNames::FindMethods(const DataType& owner, const std::string& name) {
    std::vector<const Function*> found = owner.FindMethods(name);
    for (const DataType* type = &owner; type != nullptr; type = type->base) {
        for (const Function* method : type->methods) {
            if (WasNamed(*method, name)) found.push_back(owner.Implementation(*method));
        }
    }
    return found;
}

const Member* SavedNames::FindGlobal(const std::string& name) const {
    const auto found = globals_.find(name);
    return found == globals_.end() ? nullptr : found->second;
}

}  // namespace tickwork::script
