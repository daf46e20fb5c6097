#include "script/lower/dispatch.h"

#include <set>

namespace tickwork::script::lower {

Dispatch::Dispatch(const Program& program) : classes_(program.types.size()) {
    for (const DataType& type : program.types) {
        if (type.kind != TypeKind::Class) continue;
        classes_[type.id].push_back(&type);
        for (const DataType* ancestor : type.ancestors) classes_[ancestor->id].push_back(&type);
    }
}

template <class Entry>
ir::Table Dispatch::AddTable(ir::Builder& builder, const DataType& type, Entry entry) {
    const std::vector<const DataType*>& classes = classes_[type.id];
    if (classes.empty()) return builder.AddTable(0, {0});
    const std::uint32_t first = classes.front()->id;
    std::vector<std::uint32_t> values(classes.back()->id - first + 1);
    for (const DataType* each : classes) values[each->id - first] = entry(*each);
    return builder.AddTable(first, std::move(values));
}

const Dispatch::Targets& Dispatch::TargetsOf(ir::Builder& builder, const DataType& type, const Function& method) {
    const auto [known, is_new] = targets_.try_emplace({type.id, method.id});
    Targets& targets = known->second;
    if (!is_new) return targets;
    if (method.is_final || (type.kind != TypeKind::Class && type.kind != TypeKind::Interface)) {
        targets.functions = {&method};
        return targets;
    }
    std::set<std::uint32_t> seen;
    for (const DataType* each : classes_[type.id]) {
        const Function* own = each->is_abstract ? nullptr : each->Implementation(method);
        if (own != nullptr && seen.insert(own->id).second) targets.functions.push_back(own);
    }
    if (targets.functions.size() < 2) return targets;
    targets.table = AddTable(
        builder, type, [&](const DataType& each) { return each.is_abstract ? 0 : each.Implementation(method)->id; });
    return targets;
}

ir::Table Dispatch::ClassesOf(ir::Builder& builder, const DataType& type) {
    const auto [known, is_new] = class_tables_.try_emplace(type.id);
    if (is_new) known->second = AddTable(builder, type, [](const DataType& /*each*/) { return 1U; });
    return known->second;
}

}  // namespace tickwork::script::lower
