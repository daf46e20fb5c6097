// The passes that remove registers: parameters that only copy, and whatever nothing needs.

#include <algorithm>

#include "script/ir/passes.h"
#include "script/ir/substitution.h"

namespace tickwork::script::ir {
namespace {

/// For each register, those that it is made of: a result's operands, or a parameter's arguments.
class Inputs {
public:
    explicit Inputs(const Body& body) : last_(body.register_count(), kNone) {}

    void Add(Register value, Register input) {
        links_.push_back({input, std::exchange(last_[IndexOf(value)], static_cast<std::uint32_t>(links_.size()))});
    }
    void AddArguments(const Body& body) {
        for (const Block& block : body.blocks) {
            for (const Edge& edge : block.edges) {
                const Registers& parameters = body.blocks[edge.target].parameters;
                for (std::size_t i = 0; i < parameters.size(); ++i) Add(parameters[i], edge.arguments[i]);
            }
        }
    }
    template <class Visit>
    void ForEach(Register value, Visit visit) const {
        for (std::uint32_t at = last_[IndexOf(value)]; at != kNone; at = links_[at].before) visit(links_[at].input);
    }

private:
    struct Link {
        Register input;
        std::uint32_t before;
    };

    std::vector<std::uint32_t> last_;
    std::vector<Link> links_;
};

/// Takes them from all blocks but the entry, together with their arguments.
template <class Predicate>
void RemoveParameters(Body& body, Predicate is_removed) {
    for (Block& block : body.blocks) {
        for (Edge& edge : block.edges) {
            const Registers& parameters = body.blocks[edge.target].parameters;
            std::size_t kept = 0;
            for (std::size_t i = 0; i < parameters.size(); ++i) {
                if (!is_removed(parameters[i])) edge.arguments[kept++] = edge.arguments[i];
            }
            edge.arguments.resize(kept);
        }
    }
    for (Block& block : std::span(body.blocks).subspan(1)) std::erase_if(block.parameters, is_removed);
}

/// The one value that a parameter is given apart from itself, or none.
Register SoleArgument(Register parameter, const Inputs& inputs, const Substitution& copies) {
    Register sole = Register::None;
    bool differ = false;
    inputs.ForEach(parameter, [&](Register argument) {
        argument = copies.Find(argument);
        if (argument == parameter) return;
        differ = differ || (sole != Register::None && sole != argument);
        sole = argument;
    });
    return differ ? Register::None : sole;
}

}  // namespace

void PropagateCopies(Body& body) {
    Inputs inputs(body);
    inputs.AddArguments(body);
    Substitution copies(body);
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Block& block : body.blocks) {
            for (const Register parameter : block.parameters) {
                const Register sole = copies.Has(parameter) ? Register::None : SoleArgument(parameter, inputs, copies);
                if (sole == Register::None) continue;
                copies.Add(parameter, sole);
                changed = true;
            }
        }
    }
    RemoveParameters(body, [&](Register parameter) { return copies.Has(parameter); });
    copies.Apply(body);
}

void RemoveDeadCode(Body& body) {
    std::vector<bool> is_needed(body.register_count());
    Registers pending;
    const auto need = [&](Register value) {
        if (!is_needed[IndexOf(value)]) pending.push_back(value);
        is_needed[IndexOf(value)] = true;
    };
    Inputs inputs(body);
    inputs.AddArguments(body);
    for (const Block& block : body.blocks) {
        for (const Instruction& instruction : block.instructions) {
            for (const Register operand : instruction.operands)
                instruction.has_effect() ? need(operand) : inputs.Add(instruction.result(), operand);
        }
        std::ranges::for_each(block.operands, need);
    }
    while (!pending.empty()) {
        const Register value = pending.back();
        pending.pop_back();
        inputs.ForEach(value, need);
    }

    const auto is_dead = [&](Register value) { return !is_needed[IndexOf(value)]; };
    RemoveParameters(body, is_dead);
    for (Block& block : body.blocks) {
        std::erase_if(block.instructions,
                      [&](const Instruction& each) { return !each.has_effect() && is_dead(each.result()); });
    }
}

}  // namespace tickwork::script::ir
