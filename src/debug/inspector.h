#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "debug/items.h"
#include "debug/threads.h"
#include "script/debug/debug_info.h"

namespace tickwork::debug {

/// Answers questions at a stop, and keeps the stack frames and items that it has given ids to.
class Inspector {
public:
    /// These stand around a stop. No id is used twice, so one from an earlier stop is refused.
    void Open(const Standpoint& standpoint) { at_ = standpoint; }
    void Close();

    // Debugger says what these do.
    std::vector<StackFrame> StackTrace(std::int64_t thread);
    std::vector<Variable> Scopes(int frame);
    std::vector<Variable> Children(int reference, Page page);
    [[nodiscard]] bool AreItems(int reference) const { return NodeOf(reference).item.items > 0; }
    Variable Evaluate(std::string_view expression, int frame);
    Watchable FindField(int reference, std::string_view name);
    Watchable FindField(std::string_view expression, int frame);

private:
    /// What an expression makes lasts only for its Trial, so it is made again whenever somebody looks inside.
    struct Recipe {
        const script::Expression* expression = nullptr;
        std::vector<script::Slot> values;
    };

    struct Node {
        Item item;
        std::shared_ptr<const Recipe> recipe;  ///< Null unless it comes from an expression.
    };

    [[nodiscard]] World& world() const;
    [[nodiscard]] const Frame& FrameOf(int id) const;
    [[nodiscard]] const Node& NodeOf(int reference) const;
    Variable Publish(Node node);

    [[nodiscard]] std::vector<Node> ChildrenOf(const Node& node, Page page) const;
    [[nodiscard]] std::optional<Node> ChildOf(const Node& node, std::string_view name) const;
    [[nodiscard]] std::vector<Node> ScopesOf(const Frame& frame) const;
    Node NodeOf(std::string_view expression, const Frame& frame);
    /// Like the above, but it follows the tree as far as it can, since only what is in the tree can be watched.
    Node Resolve(std::string_view expression, const Frame& frame);

    Standpoint at_;
    int next_id_ = 1;
    std::map<int, Frame> frames_;
    std::map<std::int64_t, std::vector<StackFrame>> traces_;  ///< By thread.
    std::map<int, Node> nodes_;
    /// By their text and all that gives it a meaning. Each stays in the program for good, so none is compiled twice.
    std::map<std::string, script::Expression> expressions_;
};

}  // namespace tickwork::debug
