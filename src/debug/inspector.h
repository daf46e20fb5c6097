#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "debug/call_stack.h"
#include "debug/items.h"
#include "script/debug/debug_info.h"

namespace tickwork::debug {

/// Where a run stands.
struct Standpoint {
    World* world = nullptr;  ///< Null before the run has one.
    const CallStack* stack = nullptr;
    /// Of the error that the run has stopped at, which may lie outside any statement. Otherwise it is built in.
    script::Position error;
};

[[nodiscard]] std::vector<Thread> ThreadsAt(const Standpoint& standpoint);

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
    struct Frame {
        const script::Function* function = nullptr;  ///< Null where no script is running.
        script::Position position;
        std::vector<script::Param> variables;
        std::vector<script::Slot> values;
    };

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
    [[nodiscard]] std::vector<Frame> FramesOf(std::int64_t thread) const;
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
