#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/ai/state_machine.h"

namespace tickwork::ai {

enum class Action : std::uint8_t { Enter, Leave, Update, Message, TimerUp, SubStateOver };

/// By Action; null where the class has none.
using Handlers = std::array<const Method*, 6>;

struct StateName {
    Level level = Level::State;
    std::string name;
    int id = 0;

    /// For messages: `state 'Idle' (id 0)`.
    [[nodiscard]] std::string Describe() const;
    bool operator==(const StateName&) const = default;
};

/// "state" or "sub state".
std::string_view NounOf(Level level);

/// The states and sub states of one class, in the order of adding, with the methods that handle them.
class StateTable {
public:
    struct Entry : StateName {
        Handlers handlers{};
    };

    explicit StateTable(const Type& type);

    [[nodiscard]] const Type& type() const { return *type_; }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    // Or null.
    [[nodiscard]] const Entry* Find(Level level, std::string_view name) const;
    [[nodiscard]] const Entry* Find(Level level, int id) const;
    [[nodiscard]] const Method* Own(Level level, std::string_view name, Action action) const;
    [[nodiscard]] const Method* Default(Level level, Action action) const;

    /// Throws Error for a name or an id that cannot follow the first `count` entries.
    void CheckNew(const StateName& state, std::size_t count) const;
    void Append(const StateName& state);
    void Truncate(std::size_t count) { entries_.resize(count); }

    /// What is wrong with each method that is named like a handler and is none.
    [[nodiscard]] std::vector<std::string> Problems() const;

    enum class Origin : std::uint8_t {
        Instance,   ///< An instance of the class as it is now added them.
        Save,       ///< The class may have changed since.
        StaleSave,  ///< It has, and the next instance will tell how.
        Rehearsal,  ///< It may have, and an instance in a scratch world added them.
    };
    Origin origin = Origin::Instance;
    bool complete = false;  ///< Whether a machine has begun with it.
    bool compared = false;  ///< With the class as it is now.

private:
    [[nodiscard]] Handlers Bind(Level level, std::string_view name) const;
    [[nodiscard]] std::string ProblemWith(const Method& method, Level level) const;

    const Type* type_;
    std::vector<Entry> entries_;
    std::array<Handlers, 2> defaults_;  ///< By Level.
};

}  // namespace tickwork::ai
