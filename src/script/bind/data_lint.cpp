// What a data class may not do. Its rows are made before the globals have values, and must be the same in every world.

#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "script/bind/declare.h"
#include "script/bind/lint.h"
#include "script/check/walk.h"

namespace tickwork::script {
namespace {

using check::Node;

/// Follows the code that making a row runs.
class DefaultsChecker {
public:
    DefaultsChecker(const Program& program, const check::Tree& tree, std::vector<Diagnostic>& refusals)
        : program_(program), refusals_(refusals) {
        for (const check::Body& body : tree.bodies) bodies_[body.function] = body.code;
    }

    void Check(const DataType& type) {
        Reach(type.special.make);
        while (!pending_.empty()) {
            const Node* code = pending_.back();
            pending_.pop_back();
            check::Walk(code, [&](const Node& node) { Visit(type, node); });
        }
    }

private:
    void Visit(const DataType& type, const Node& node) {
        if (node.kind == Node::Kind::Global) {
            Refuse(type, node, "a global variable; only constant numbers and strings have values by then");
        } else if (node.function != nullptr && ReadsRows(*node.function)) {
            Refuse(type, node, "other rows; give the field its value in the file");
        }
        Reach(node.function);
        if (node.function == nullptr || !node.is_virtual || node.function->is_built_in()) return;
        for (const DataType* each : program_.classes) {
            if (each->IsA(*node.function->owner)) Reach(each->Implementation(*node.function));
        }
    }

    void Reach(const Function* function) {
        const auto body = bodies_.extract(function);
        if (body) pending_.push_back(body.mapped());
    }

    void Refuse(const DataType& type, const Node& node, std::string_view what) {
        if (!refused_.insert(node.position).second) return;
        refusals_.push_back(program_.sources.At(
            node.position, fmt::format("the defaults of the data class {} cannot use {}", type.QualifiedName(), what)));
    }

    const Program& program_;
    std::vector<Diagnostic>& refusals_;
    std::unordered_map<const Function*, const Node*> bodies_;  ///< Those not reached yet. Never iterated.
    std::vector<const Node*> pending_;
    std::set<Position> refused_;
};

}  // namespace

void LintData(const Bindings& bindings, const check::Tree& tree, std::vector<Diagnostic>& refusals) {
    if (bindings.data_classes.empty()) return;
    DefaultsChecker checker(bindings.program, tree, refusals);
    for (const DataType* type : bindings.data_classes) {
        // The constructor that the compiler writes has the class's own position.
        const auto written = std::ranges::find_if(
            type->constructors, [&](const Function* constructor) { return constructor->position != type->position; });
        if (written == type->constructors.end()) {
            checker.Check(*type);
            continue;
        }
        refusals.push_back(bindings.program.sources.At(
            (*written)->position,
            "a data class has no constructor: give its fields their defaults where they are declared"));
    }
}

}  // namespace tickwork::script
