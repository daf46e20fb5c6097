#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "script/check/tree.h"
#include "script/syntax/tree.h"

namespace tickwork::script::check {

class Scope;

/// A global variable, a constant or an enumerator. Each is checked when it is first needed, since they may use one
/// another in any order.
struct Global {
    enum class State : std::uint8_t { Unchecked, Checking, Checked };

    const syntax::Variable* syntax = nullptr;  ///< Null if it is built in.
    const Scope* scope = nullptr;
    const DataType* type = nullptr;  ///< Null while an `auto` is not known.
    bool is_const = false;
    State state = State::Unchecked;
    bool is_enumerator = false;
    Global* previous = nullptr;  ///< In its enum.

    /// A Constant, a Text, or the Global where it is stored. Null while that is not known.
    const Node* value = nullptr;
    Node* initializer = nullptr;
    std::vector<const Global*> uses;  ///< Those that the initialiser names.
    // When it gets its value, before its place in the source decides.
    bool is_late = false;
    int pass = 0;
};

/// All that a name means in one scope.
struct Entry {
    Position position;  ///< Of the first declaration.
    const DataType* type = nullptr;
    const syntax::Class* mixin = nullptr;
    Global* global = nullptr;
    std::vector<const Function*> functions;
    std::vector<Global*> enumerators;  ///< Of the scope's enums, which anything else hides.

    [[nodiscard]] bool is_taken() const {
        return type != nullptr || mixin != nullptr || global != nullptr || !functions.empty();
    }
};

/// A namespace. A type's enumerators, statics and funcdefs are in the one that has its name. The parent of the game's
/// outermost scope is that of the built-in names.
class Scope {
public:
    explicit Scope(const Scope* parent = nullptr) : parent_(parent) {}

    [[nodiscard]] const Scope* parent() const { return parent_; }
    [[nodiscard]] const std::map<std::string, Entry, std::less<>>& entries() const { return entries_; }
    [[nodiscard]] const std::map<std::string, std::unique_ptr<Scope>, std::less<>>& children() const {
        return children_;
    }

    Entry& operator[](std::string_view name) { return entries_[std::string(name)]; }
    [[nodiscard]] const Entry* Find(std::string_view name) const;
    /// `path` is such as `Foes::Melee`, or "" for this one. What is missing is made.
    Scope& Open(std::string_view path);
    [[nodiscard]] const Scope* Descend(const std::vector<std::string_view>& path) const;

private:
    const Scope* parent_;
    std::map<std::string, Entry, std::less<>> entries_;
    std::map<std::string, std::unique_ptr<Scope>, std::less<>> children_;
};

/// Where a name is written.
struct Context {
    const Scope* scope = nullptr;
    const DataType* owner = nullptr;  ///< The class around it.
};

}  // namespace tickwork::script::check
