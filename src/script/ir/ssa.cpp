// Pruned static single assignment, after Cytron and others: a variable becomes a parameter of each block in the
// iterated dominance frontier of its definitions at which it is live.

#include <algorithm>

#include "script/ir/flow.h"
#include "script/ir/passes.h"

namespace tickwork::script::ir {
namespace {

class SsaConstruction {
public:
    SsaConstruction(Body& body, const std::vector<bool>& is_variable)
        : body_(body), is_variable_(is_variable), flow_(body), current_(body.register_count()) {}

    void Run() {
        PlaceParameters();
        struct Scope {
            BlockId block;
            std::size_t undo_size;
        };
        std::vector<Scope> scopes;
        for (const BlockId id : flow_.DominatorPreorder()) {
            for (; !scopes.empty() && !flow_.Dominates(scopes.back().block, id); scopes.pop_back()) {
                for (; undo_.size() > scopes.back().undo_size; undo_.pop_back())
                    current_[IndexOf(undo_.back().first)] = undo_.back().second;
            }
            scopes.push_back({id, undo_.size()});
            Rename(body_.blocks[id]);
        }
    }

private:
    struct Accesses {
        std::vector<BlockId> writers;
        std::vector<BlockId> readers;  ///< Before they write.
    };

    [[nodiscard]] bool IsVariable(Register value) const {
        return IndexOf(value) < is_variable_.size() && is_variable_[IndexOf(value)];
    }

    [[nodiscard]] std::vector<Accesses> FindAccesses() const {
        std::vector<Accesses> all(body_.register_count());
        for (BlockId id = 0; id < body_.blocks.size(); ++id) {
            const auto has = [id](const std::vector<BlockId>& list) { return !list.empty() && list.back() == id; };
            const auto read = [&](Register value) {
                Accesses& of = all[IndexOf(value)];
                if (IsVariable(value) && !has(of.writers) && !has(of.readers)) of.readers.push_back(id);
            };
            const auto write = [&](Register value) {
                Accesses& of = all[IndexOf(value)];
                if (IsVariable(value) && !has(of.writers)) of.writers.push_back(id);
            };
            const Block& block = body_.blocks[id];
            std::ranges::for_each(block.parameters, write);
            for (const Instruction& instruction : block.instructions) {
                std::ranges::for_each(instruction.operands, read);
                std::ranges::for_each(instruction.results, write);
            }
            ForEachExitUse(block, read);
        }
        return all;
    }

    /// The new parameters and arguments are the variables themselves, until they are renamed.
    void PlaceParameters() {
        std::vector<Accesses> all = FindAccesses();
        const std::vector<std::vector<BlockId>> frontiers = flow_.Frontiers();
        std::vector<std::size_t> last_placed(body_.blocks.size());
        LiveInSearch live(body_, flow_);
        for (std::size_t variable = 1; variable < all.size(); ++variable) {
            auto& [pending, readers] = all[variable];
            if (readers.empty()) continue;
            live.Find(pending, readers);
            while (!pending.empty()) {
                const BlockId writer = pending.back();
                pending.pop_back();
                for (const BlockId join : frontiers[writer]) {
                    if (std::exchange(last_placed[join], variable) == variable || !live.Found(join)) continue;
                    body_.blocks[join].parameters.push_back(static_cast<Register>(variable));
                    pending.push_back(join);
                }
            }
        }
        for (Block& block : body_.blocks) {
            for (Edge& edge : block.edges) {
                const std::span added = std::span(body_.blocks[edge.target].parameters).subspan(edge.arguments.size());
                edge.arguments.insert(edge.arguments.end(), added.begin(), added.end());
            }
        }
    }

    void Set(Register variable, Register value) {
        undo_.emplace_back(variable, std::exchange(current_[IndexOf(variable)], value));
    }

    void Rename(Block& block) {
        const auto read = [this](Register& value) {
            if (!IsVariable(value)) return;
            const Register known = current_[IndexOf(value)];
            value = known != Register::None ? known : body_.Constant(body_.ScalarOf(value), 0);
        };
        const auto write = [this](Register& value) {
            if (!IsVariable(value)) return;
            const Register variable = std::exchange(value, body_.NewRegister(body_.ScalarOf(value)));
            Set(variable, value);
        };
        std::ranges::for_each(block.parameters, write);
        for (Instruction& instruction : block.instructions) {
            std::ranges::for_each(instruction.operands, read);
            if (instruction.opcode == Opcode::Copy) {
                Set(instruction.result(), instruction.operands.front());
            } else {
                std::ranges::for_each(instruction.results, write);
            }
        }
        ForEachExitUse(block, read);
        std::erase_if(block.instructions, [](const Instruction& each) { return each.opcode == Opcode::Copy; });
    }

    Body& body_;
    const std::vector<bool>& is_variable_;
    Flow flow_;
    Registers current_;                                ///< What each variable holds in the block being renamed.
    std::vector<std::pair<Register, Register>> undo_;  ///< Variables, with what they held before.
};

}  // namespace

void ConstructSsa(Body& body, const std::vector<bool>& is_variable) { SsaConstruction(body, is_variable).Run(); }

}  // namespace tickwork::script::ir
