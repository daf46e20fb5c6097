#pragma once

#include <map>
#include <vector>

#include "script/ir/builder.h"

namespace tickwork::script::lower {

/// Tables from an object's class to what a virtual call or a cast does. All classes are known, so a method that nothing
/// overrides is called directly.
class Dispatch {
public:
    struct Targets {
        std::vector<const Function*> functions;  ///< Each once.
        ir::Table table{};                       ///< Of their ids, if there are several.
    };

    explicit Dispatch(const Program& program);

    /// What `method` can be for an object that is a `type`.
    const Targets& TargetsOf(ir::Builder& builder, const DataType& type, const Function& method);
    /// It has 1 for each class that is a `type`.
    ir::Table ClassesOf(ir::Builder& builder, const DataType& type);

private:
    template <class Entry>
    ir::Table AddTable(ir::Builder& builder, const DataType& type, Entry entry);

    std::vector<std::vector<const DataType*>>
        classes_;  ///< By a type's id, those that are one, in the order of theirs.
    std::map<std::pair<std::uint32_t, std::uint32_t>, Targets> targets_;
    std::map<std::uint32_t, ir::Table> class_tables_;
};

}  // namespace tickwork::script::lower
