#include "script/lower/waits.h"

#include <algorithm>

#include "script/check/declarations.h"

namespace tickwork::script::lower {
namespace {

template <class Visit>
void ForEachCall(const check::Node& node, const Visit& visit) {
    if (node.kind == check::Node::Kind::Call || node.kind == check::Node::Kind::CallValue) visit(node);
    for (const check::Node* operand : node.operands) ForEachCall(*operand, visit);
    if (node.receiver != nullptr) ForEachCall(*node.receiver, visit);
}

/// All calls in a program, by what they may run.
class CallGraph {
public:
    struct Site {
        const check::Node* call;
        const Function* caller;
    };

    explicit CallGraph(const check::Tree& tree) {
        for (const check::Body& body : tree.bodies) {
            if (body.function->is_constructor || body.function->is_generated) continue;
            ForEachCall(*body.code, [&](const check::Node& call) {
                const Function& callee = *call.function;
                auto& sites = call.kind == check::Node::Kind::CallValue ? of_values_[callee.id]
                              : call.is_virtual                         ? of_methods_[callee.name][callee.id]
                                                                        : direct_[callee.id];
                sites.push_back({&call, body.function});
            });
        }
    }

    /// Those that may run the function, and that no earlier call has taken.
    std::vector<Site> TakeCallsOf(const Function& function) {
        std::vector<Site> taken = std::exchange(direct_[function.id], {});
        const auto take = [&](Sites& sites, auto may_run) {
            std::erase_if(sites, [&](const Sites::value_type& each) {
                if (!may_run(*each.second.front().call->function)) return false;
                taken.insert(taken.end(), each.second.begin(), each.second.end());
                return true;
            });
        };
        // A save can put any function of the right shape in a handle, whether or not these scripts ever do.
        take(of_values_, [&](const Function& signature) { return check::Fits(function, signature); });
        if (!function.has_receiver()) return taken;
        take(of_methods_[function.name], [&](const Function& method) {
            return function.HasParametersOf(method) &&
                   (method.owner->kind == TypeKind::Interface || function.owner->IsA(*method.owner));
        });
        return taken;
    }

private:
    using Sites = std::map<std::uint32_t, std::vector<Site>>;  ///< By the id of what the call names.

    Sites direct_;
    Sites of_values_;
    std::map<std::string_view, Sites> of_methods_;  ///< By name.
};

}  // namespace

Waits::Waits(Program& program, const check::Tree& tree) : program_(program) {
    std::vector<const Function*> pending;
    for (const Function& function : program.functions) {
        if (function.resumable != nullptr && program.mentions.contains(function.name)) pending.push_back(&function);
    }
    if (pending.empty()) return;
    CallGraph graph(tree);
    while (!pending.empty()) {
        const Function& callee = *pending.back();
        pending.pop_back();
        for (const auto [call, caller] : graph.TakeCallsOf(callee)) {
            calls_.insert(call);
            if (caller->resumable != nullptr) continue;
            program.Edit(*caller).resumable = &program.AddResumable(*caller);
            pending.push_back(caller);
        }
    }
}

std::size_t Waits::CountUpToLast(std::span<check::Node* const> nodes) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        ForEachCall(*nodes[i], [&](const check::Node& call) {
            if (MayWait(call)) count = i + 1;
        });
    }
    return count;
}

const Function& Waits::SignatureFor(const Function& function) {
    if (function.resumable != nullptr) return *function.resumable;
    const Function*& signature = signatures_[function.id];
    if (signature == nullptr) signature = &program_.AddResumable(function);
    return *signature;
}

ir::Table Waits::Twins(ir::Builder& builder) {
    if (twins_) return *twins_;
    std::vector<std::uint32_t> ids;
    for (const Function& function : program_.functions)
        ids.push_back(function.resumable != nullptr ? function.resumable->id : 0);
    return *(twins_ = builder.AddTable(0, std::move(ids)));
}

}  // namespace tickwork::script::lower
