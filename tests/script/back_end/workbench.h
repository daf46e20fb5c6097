#pragma once

#include <functional>
#include <string>
#include <vector>

#include "script/ir/module.h"
#include "script/run/machine.h"

namespace tickwork::script::test {

/// A program that is written straight in the intermediate form.
class Workbench {
public:
    using Types = std::vector<const DataType*>;
    using Code = std::function<void(ir::Builder& b, const ir::Registers& arguments)>;

    static constexpr std::uint32_t kGlobalBytes = 256;

    /// Its one file, `main.as`, has a hundred empty lines.
    Workbench();

    Function& Declare(std::string name, const DataType* result, const Types& parameters = {});
    void Define(const Function& function, const Code& code);
    Function& Add(std::string name, const DataType* result, const Types& parameters, const Code& code);
    Function& AddNative(std::string name, const DataType* result, const Types& parameters, NativeFunction native);
    /// A class with nothing but `bytes` of room.
    DataType& AddClass(std::string name, std::uint32_t bytes);

    /// The program, which takes no more functions from then on.
    const Program& Linked();
    /// The function as the back ends get it.
    std::string Optimized(const Function& function);

    [[nodiscard]] const DataType* TypeOf(Scalar scalar) const;

    Program program;
    ir::Module module;
    const CoreTypes& core = program.core;
};

inline ir::Register Int(ir::Builder& b, std::int32_t value) { return b.Constant(Scalar::I32, ToSlot(value)); }
inline ir::Address Global(ir::Builder& b, std::uint32_t displacement) {
    return {b.Constant(Scalar::Ref, kGlobals), displacement};
}
inline void Return(ir::Builder& b, const ir::Registers& results = {}) { b.Return(results); }
inline ir::Registers Call(ir::Builder& b, const Function& callee, const ir::Registers& arguments = {}) {
    return b.Call(callee, arguments);
}
/// `for (int i = 0; i < count; ++i)`, with a step in each turn.
void Repeat(ir::Builder& b, ir::Register count, const std::function<void(ir::Register i)>& turn);

/// The I32 that the function gives, as text; or else its error, with the call stack a line each.
std::string Outcome(Machine& machine, const Function& function, std::vector<Slot> arguments = {});
std::size_t Count(const std::string& text, std::string_view word);

}  // namespace tickwork::script::test
