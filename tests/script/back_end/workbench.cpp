#include "script/back_end/workbench.h"

#include <array>

#include <gtest/gtest.h>

#include "script/ir/optimize.h"
#include "script/ir/print.h"
#include "script/ir/verify.h"
#include "script/run/executable.h"

namespace tickwork::script::test {

Workbench::Workbench() {
    program.sources.Add("main.as", std::string(100, '\n'));
    program.Edit(*core.globals).object_size = kGlobalBytes;
    program.image.resize(kGlobals + kGlobalBytes);
    std::memcpy(&program.image[kGlobals], &core.globals->id, sizeof(std::uint32_t));
}

Function& Workbench::Declare(std::string name, const DataType* result, const Types& parameters) {
    Function function{{.name = std::move(name), .position = {0, 1, 1}}};
    function.result = result;
    for (const DataType* type : parameters) function.parameters.push_back({"", type});
    return program.AddFunction(std::move(function));
}

void Workbench::Define(const Function& function, const Code& code) {
    ir::Builder builder(program, module, function);
    code(builder, builder.arguments());
    builder.Finish();
    EXPECT_EQ(ir::Verify(*module.Find(function)), "");
}

Function& Workbench::Add(std::string name, const DataType* result, const Types& parameters, const Code& code) {
    Function& function = Declare(std::move(name), result, parameters);
    Define(function, code);
    return function;
}

Function& Workbench::AddNative(std::string name, const DataType* result, const Types& parameters,
                               NativeFunction native) {
    Function& function = Declare(std::move(name), result, parameters);
    function.native = native;
    return function;
}

DataType& Workbench::AddClass(std::string name, std::uint32_t bytes) {
    DataType& type = program.AddType(TypeKind::Class, {std::move(name)});
    type.object_size = bytes;
    return type;
}

const Program& Workbench::Linked() {
    if (program.executable == nullptr) {
        ir::Optimize(program, module);
        program.executable = Link(program, std::move(module));
    }
    return program;
}

std::string Workbench::Optimized(const Function& function) {
    const ir::Body& body = Linked().executable->RoutineOf(function).body();
    EXPECT_EQ(ir::Verify(body), "");
    return ir::Print(body);
}

const DataType* Workbench::TypeOf(Scalar scalar) const {
    const std::array types{core.int32, core.int64, core.float32, core.float64, core.dictionary->handle};
    return types.at(static_cast<std::size_t>(scalar));
}

void Repeat(ir::Builder& b, ir::Register count, const std::function<void(ir::Register i)>& turn) {
    const ir::Label test = b.NewLabel();
    const ir::Label body = b.NewLabel();
    const ir::Label done = b.NewLabel();
    const ir::Register i = b.NewVariable(Scalar::I32);
    b.Assign(i, Int(b, 0));
    b.Bind(test);
    b.Branch(b.Compute(Operation::LtSI32, i, count), body, done);
    b.Bind(body);
    b.Step();
    turn(i);
    b.Assign(i, b.Compute(Operation::AddI32, i, Int(b, 1)));
    b.Jump(test);
    b.Bind(done);
}

std::string Outcome(Machine& machine, const Function& function, std::vector<Slot> arguments) {
    arguments.push_back(0);
    if (machine.Run(function, arguments)) return std::to_string(FromSlot<std::int32_t>(arguments.front()));
    const Diagnostic failure = machine.TakeFailure();
    std::string text = failure.message;
    for (const std::string& note : failure.notes) text += "\n" + note;
    return text;
}

std::size_t Count(const std::string& text, std::string_view word) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

}  // namespace tickwork::script::test
