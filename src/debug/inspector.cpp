#include "debug/inspector.h"

#include <charconv>

#include "base/fail.h"
#include "script/debug/trial.h"

namespace tickwork::debug {
namespace {

/// The number in `[12]`.
std::optional<std::size_t> IndexIn(std::string_view name) {
    if (!name.starts_with('[') || !name.ends_with(']')) return std::nullopt;
    std::size_t index = 0;
    const char* end = name.data() + name.size() - 1;
    const std::from_chars_result read = std::from_chars(name.data() + 1, end, index);
    return read.ec == std::errc() && read.ptr == end ? std::optional(index) : std::nullopt;
}

Watchable WatchableIn(const Item& item) {
    if (!item.watchable) Fail("'{}' is no field, global or item, so it cannot be watched", item.name);
    return *item.watchable;
}

}  // namespace

void Inspector::Close() {
    at_ = {};
    frames_.clear();
    traces_.clear();
    nodes_.clear();
}

World& Inspector::world() const {
    if (at_.world == nullptr) Fail("the game is not stopped");
    return *at_.world;
}

std::vector<StackFrame> Inspector::StackTrace(std::int64_t thread) {
    const World& stopped = world();
    if (const auto known = traces_.find(thread); known != traces_.end()) return known->second;
    std::vector<Frame> frames = FramesOf(at_, thread);
    if (frames.empty() && thread != kGameThread) Fail("there is no thread {}", thread);
    if (frames.empty()) frames.emplace_back();
    std::vector<StackFrame> trace;
    for (Frame& frame : frames) {
        StackFrame& shown = trace.emplace_back(StackFrame{next_id_++});
        if (frame.function == nullptr) {
            shown.name = fmt::format("the engine, in frame {}", stopped.frame());
        } else {
            shown.name = NameOf(*frame.function);
            shown.place = VmOf(stopped)->program().sources.PlaceOf(frame.position);
        }
        frames_[shown.id] = std::move(frame);
    }
    return traces_[thread] = trace;
}

const Frame& Inspector::FrameOf(int id) const {
    static_cast<void>(world());
    const auto found = frames_.find(id);
    if (found == frames_.end()) Fail("there is no stack frame {} at this stop", id);
    return found->second;
}

const Inspector::Node& Inspector::NodeOf(int reference) const {
    static_cast<void>(world());
    const auto found = nodes_.find(reference);
    if (found == nodes_.end()) Fail("there is no variable {} at this stop", reference);
    return found->second;
}

Variable Inspector::Publish(Node node) {
    const Item& item = node.item;
    Variable variable{item.name, item.value, item.type, item.children ? next_id_++ : 0, item.items};
    if (variable.reference != 0) nodes_[variable.reference] = std::move(node);
    return variable;
}

std::vector<Inspector::Node> Inspector::ScopesOf(const Frame& frame) const {
    std::vector<Node> scopes;
    script::Vm* vm = VmOf(world());
    if (frame.function != nullptr) {
        const auto locals = [vm, frame](Page /*all*/) { return VariableItems(*vm, frame.variables, frame.values); };
        scopes.push_back({{.name = "Locals", .children = locals}});
        if (const auto self = ChildOf(scopes.back(), "this"); self && self->item.children)
            scopes.push_back({{.name = "Fields", .children = self->item.children}});
    }
    if (vm != nullptr)
        scopes.push_back({{.name = "Globals", .children = [vm](Page /*all*/) { return GlobalItems(*vm); }}});
    scopes.push_back({ServicesItem(world())});
    scopes.push_back({EntitiesItem(world())});
    return scopes;
}

std::vector<Variable> Inspector::Scopes(int frame) {
    std::vector<Variable> scopes;
    for (Node& scope : ScopesOf(FrameOf(frame))) scopes.push_back(Publish(std::move(scope)));
    return scopes;
}

std::vector<Inspector::Node> Inspector::ChildrenOf(const Node& node, Page page) const {
    if (!node.item.children) return {};
    std::optional<script::Trial> trial;
    if (script::Vm* vm = VmOf(world())) trial.emplace(*vm);
    if (node.recipe) trial->Evaluate(*node.recipe->expression, node.recipe->values);
    std::vector<Item> items = node.item.children(page);
    return (node.item.items > 0 ? Page() : page).Of(items.size(), [&](std::size_t i) {
        return Node{std::move(items[i]), node.recipe};
    });
}

std::vector<Variable> Inspector::Children(int reference, Page page) {
    std::vector<Variable> children;
    for (Node& child : ChildrenOf(NodeOf(reference), page)) children.push_back(Publish(std::move(child)));
    return children;
}

std::optional<Inspector::Node> Inspector::ChildOf(const Node& node, std::string_view name) const {
    const std::optional<std::size_t> index = node.item.items > 0 ? IndexIn(name) : std::nullopt;
    for (Node& child : ChildrenOf(node, index ? Page{*index, *index + 1} : Page())) {
        if (child.item.name == name) return std::move(child);
    }
    return std::nullopt;
}

Inspector::Node Inspector::NodeOf(std::string_view expression, const Frame& frame) {
    script::Vm* vm = VmOf(world());
    if (vm == nullptr) Fail("the project has no scripts, so it has no expressions either");
    std::string key = fmt::format("{}", frame.function != nullptr ? frame.function->id : 0);
    for (const script::Param& variable : frame.variables)
        key += fmt::format(" {} {}", variable.type->id, variable.name);
    key.append(": ").append(expression);
    if (!expressions_.contains(key))
        expressions_.emplace(key, vm->program().debug->Compile(expression, frame.function, frame.variables, false));

    const auto recipe = std::make_shared<Recipe>(Recipe{&expressions_.at(key), frame.values});
    script::Trial trial(*vm);
    const Datum result{recipe->expression->function->result, trial.Evaluate(*recipe->expression, recipe->values)};
    return {ScriptItem(*vm, std::string(expression), result), recipe};
}

Variable Inspector::Evaluate(std::string_view expression, int frame) {
    return Publish(NodeOf(expression, frame == 0 ? Frame() : FrameOf(frame)));
}

Watchable Inspector::FindField(int reference, std::string_view name) {
    const std::optional<Node> child = ChildOf(NodeOf(reference), name);
    if (!child) Fail("there is no '{}' in this variable", name);
    return WatchableIn(child->item);
}

Inspector::Node Inspector::Resolve(std::string_view expression, const Frame& frame) {
    Node evaluated = NodeOf(expression, frame);
    const std::size_t last = expression.find_last_of(expression.ends_with(']') ? "[" : ".");
    std::optional<Node> child;
    if (last == std::string_view::npos) {
        for (const Node& scope : ScopesOf(frame)) {
            if (!child && scope.item.name != "Services" && scope.item.name != "Entities")
                child = ChildOf(scope, expression);
        }
    } else if (!expression.ends_with(')') && last > 0) {
        std::string name(expression.substr(last + 1));
        if (expression.ends_with(']')) {
            const Item index = NodeOf(std::string_view(name).substr(0, name.size() - 1), frame).item;
            name = index.type == "string" ? index.value.substr(1, index.value.size() - 2) : '[' + index.value + ']';
        }
        child = ChildOf(Resolve(expression.substr(0, last), frame), name);
    }
    return child ? *std::move(child) : std::move(evaluated);
}

Watchable Inspector::FindField(std::string_view expression, int frame) {
    return WatchableIn(Resolve(expression, frame == 0 ? Frame() : FrameOf(frame)).item);
}

}  // namespace tickwork::debug
