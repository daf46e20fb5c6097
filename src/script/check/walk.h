#pragma once

#include <unordered_set>
#include <vector>

#include "script/check/tree.h"

namespace tickwork::script::check {

/// Calls `visit(node)` once on `root` and on all that is below it, in no promised order.
template <class Visit>
void Walk(const Node* root, Visit visit) {
    std::vector<const Node*> pending{root};
    std::unordered_set<const Node*> seen;  // A node can be the operand of several. Never iterated.
    while (!pending.empty()) {
        const Node* node = pending.back();
        pending.pop_back();
        if (node == nullptr || !seen.insert(node).second) continue;
        visit(*node);
        pending.insert(pending.end(), node->operands.begin(), node->operands.end());
        pending.push_back(node->receiver);
    }
}

}  // namespace tickwork::script::check
