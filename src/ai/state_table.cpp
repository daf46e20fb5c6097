#include "ai/state_table.h"

#include <algorithm>
#include <cctype>

#include "base/fail.h"
#include "base/text.h"

namespace tickwork::ai {
namespace {

constexpr std::string_view kDefault = "Default";

struct ActionInfo {
    std::string_view name;
    std::string_view parameter_type;  ///< "" if it has none.
    std::string_view declaration;
};

constexpr std::array<ActionInfo, std::tuple_size_v<Handlers>> kActions{{
    {"Enter", "", "void {}()"},
    {"Leave", "", "void {}()"},
    {"Update", "float", "void {}(float dt)"},
    {"Message", "int", "bool {}(int id)"},
    {"TimerUp", "int", "void {}(int id)"},
    {"SubStateOver", "int", "void {}(int id)"},
}};

std::string_view PrefixOf(Level level) { return level == Level::State ? "State_" : "SubState_"; }

std::span<const ActionInfo> ActionsOf(Level level) {
    return std::span(kActions).first(level == Level::State ? kActions.size() : kActions.size() - 1);
}

bool Fits(const Method& method, const ActionInfo& action) {
    if (method.result != nullptr && (action.name != "Message" || method.result->kind != Kind::Bool)) return false;
    if (action.parameter_type.empty()) return method.parameters.empty();
    return method.parameters.size() == 1 && method.parameters[0].type->name == action.parameter_type;
}

bool CanBeInMethodName(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

}  // namespace

std::string_view NounOf(Level level) { return level == Level::State ? "state" : "sub state"; }

std::string StateName::Describe() const { return fmt::format("{} '{}' (id {})", NounOf(level), name, id); }

StateTable::StateTable(const Type& type)
    : type_(&type), defaults_{Bind(Level::State, kDefault), Bind(Level::SubState, kDefault)} {}

const StateTable::Entry* StateTable::Find(Level level, std::string_view name) const {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& each) { return each.level == level && each.name == name; });
    return found == entries_.end() ? nullptr : &*found;
}

const StateTable::Entry* StateTable::Find(Level level, int id) const {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& each) { return each.level == level && each.id == id; });
    return found == entries_.end() ? nullptr : &*found;
}

const Method* StateTable::Own(Level level, std::string_view name, Action action) const {
    const Entry* entry = Find(level, name);
    return entry == nullptr ? nullptr : entry->handlers[static_cast<std::size_t>(action)];
}

const Method* StateTable::Default(Level level, Action action) const {
    return defaults_[static_cast<std::size_t>(level)][static_cast<std::size_t>(action)];
}

void StateTable::CheckNew(const StateName& state, std::size_t count) const {
    const std::string_view noun = NounOf(state.level);
    if (state.name == kDefault) Fail("a {} cannot be named 'Default', which is kept for the fallback handlers", noun);
    if (!CanBeInMethodName(state.name))
        Fail("a {}'s name holds only letters, digits and '_', not '{}'", noun, state.name);
    if (state.id == StateMachine::kNone) Fail("a {} cannot have the id -1, which stands for none", noun);
    for (const Entry& earlier : std::span(entries_).first(std::min(count, entries_.size()))) {
        if (earlier.level == state.level && (earlier.name == state.name || earlier.id == state.id)) {
            Fail("duplicate {}: {} has the {} already", state.Describe(), type_->name, earlier.Describe());
        }
    }
}

void StateTable::Append(const StateName& state) { entries_.push_back({state, Bind(state.level, state.name)}); }

std::vector<std::string> StateTable::Problems() const {
    std::vector<std::string> problems;
    for (const Method& method : type_->methods) {
        for (const Level level : {Level::State, Level::SubState}) {
            const std::string problem = method.name.starts_with(PrefixOf(level)) ? ProblemWith(method, level) : "";
            if (!problem.empty()) problems.push_back(fmt::format("{}::{} {}", type_->name, method.name, problem));
        }
    }
    return problems;
}

Handlers StateTable::Bind(Level level, std::string_view name) const {
    Handlers handlers{};
    for (std::size_t i = 0; i < ActionsOf(level).size(); ++i) {
        const std::string wanted = fmt::format("{}{}_{}", PrefixOf(level), name, kActions[i].name);
        for (const Method& method : type_->methods) {  // A C++ class lists its base's first, so the last counts.
            if (method.name == wanted && Fits(method, kActions[i])) handlers[i] = &method;
        }
    }
    return handlers;
}

std::string StateTable::ProblemWith(const Method& method, Level level) const {
    const std::string_view rest = std::string_view(method.name).substr(PrefixOf(level).size());
    const std::size_t split = rest.rfind('_');
    const std::string_view name = rest.substr(0, split);
    const std::string_view action_name = split == std::string_view::npos ? "" : rest.substr(split + 1);

    if (name != kDefault && Find(level, name) == nullptr) {
        std::vector<std::string_view> names{kDefault};
        for (const Entry& entry : entries_) {
            if (entry.level == level) names.push_back(entry.name);
        }
        return fmt::format("matches no {}: none was added as '{}'{}", NounOf(level), name, Suggest(name, names));
    }
    const auto actions = ActionsOf(level);
    const auto action = std::ranges::find(actions, action_name, &ActionInfo::name);
    if (action == actions.end()) {
        return fmt::format("matches no action: a {} has Enter, Leave, Update, Message{}", NounOf(level),
                           level == Level::State ? ", TimerUp and SubStateOver" : " and TimerUp");
    }
    if (Fits(method, *action)) return "";
    return fmt::format("must be declared as '{}'", fmt::format(fmt::runtime(action->declaration), method.name));
}

}  // namespace tickwork::ai
