// Scalar replacement. An object whose Ref is never stored, passed, returned or carried along an edge can be reached
// through that one register only, so its members may as well be variables.

#include <algorithm>
#include <map>

#include "script/ir/passes.h"
#include "script/model/limits.h"

namespace tickwork::script::ir {
namespace {

class ScalarReplacement {
public:
    ScalarReplacement(const Program& program, Body& body) : program_(program), body_(body) {}

    bool Run() {
        for (const Block& block : body_.blocks) FindObjects(block);
        if (objects_.empty()) return false;
        for (const Block& block : body_.blocks) {
            for (const Instruction& instruction : block.instructions) NoteUses(instruction);
            ForEachExitUse(block, [this](Register value) { objects_.erase(value); });
        }
        if (objects_.empty()) return false;
        for (Block& block : body_.blocks) {
            for (Instruction& instruction : std::exchange(block.instructions, {}))
                Rewrite(std::move(instruction), block.instructions);
        }
        std::vector<bool> is_variable(body_.register_count());
        for (const Register variable : variables_) is_variable[IndexOf(variable)] = true;
        ConstructSsa(body_, is_variable);
        return true;
    }

private:
    struct Field {
        Storage storage;
        Register variable;
    };
    struct Object {
        const DataType* type;
        std::map<std::uint32_t, Field> fields;  ///< By displacement.
    };

    void FindObjects(const Block& block) {
        for (const Instruction& call : block.instructions) {
            if (call.opcode != Opcode::Call || call.callee != program_.support.new_object) continue;
            if (!body_.IsConstant(call.operands.front()) || IsGuarded(block, call)) continue;
            // A larger one costs steps as well as bytes.
            const DataType& type = program_.types[body_.BitsOf(call.operands.front())];
            if (type.object_size < kBytesPerStep) objects_[call.result()] = {&type};
        }
    }

    static bool IsGuarded(const Block& block, const Instruction& instruction) {
        return block.exit == Exit::Guard && &instruction == &block.instructions.back();
    }

    static bool ComparesRefs(const Instruction& instruction) {
        return instruction.opcode == Opcode::Compute &&
               (instruction.operation == Operation::EqI32 || instruction.operation == Operation::NeI32);
    }

    void NoteUses(const Instruction& instruction) {
        if (ComparesRefs(instruction) || instruction.opcode == Opcode::CheckNotNull) return;
        const bool is_access = instruction.opcode == Opcode::Load || instruction.opcode == Opcode::Store;
        for (const Register& operand : instruction.operands) {
            const auto object = objects_.find(operand);
            if (object == objects_.end()) continue;
            const bool is_block = is_access && &operand == instruction.operands.data();
            if (!is_block || !NoteField(object->second, instruction)) objects_.erase(object);
        }
    }

    /// Returns whether the access is to a field that is always read and written in the same way.
    bool NoteField(Object& object, const Instruction& access) {
        if (access.index() != Register::None) return false;
        const auto [field, is_new] = object.fields.try_emplace(access.displacement, Field{access.storage});
        if (is_new) field->second.variable = variables_.emplace_back(body_.NewRegister(ScalarOf(access.storage)));
        return field->second.storage == access.storage;
    }

    Object* Find(const Registers& values) {
        const auto found = values.empty() ? objects_.end() : objects_.find(values.front());
        return found == objects_.end() ? nullptr : &found->second;
    }

    void Rewrite(Instruction instruction, std::vector<Instruction>& code) {
        const auto copy = [&](Register to, Register from) {
            code.push_back({Opcode::Copy, {from}, {variables_.emplace_back(to)}});
        };
        const auto number = [this](Slot value) { return body_.Constant(Scalar::I32, value); };
        const Registers& operands = instruction.operands;
        if (const Object* made = Find(instruction.results)) {
            for (const auto& [displacement, field] : made->fields)
                copy(field.variable, body_.Constant(ScalarOf(field.storage), displacement == 0 ? made->type->id : 0));
            code.push_back({Opcode::Charge, {number(made->type->object_size)}, {}, instruction.origin});
        } else if (ComparesRefs(instruction) && (objects_.contains(operands[0]) || objects_.contains(operands[1]))) {
            const bool are_same = operands[0] == operands[1];
            copy(instruction.result(), number(are_same == (instruction.operation == Operation::EqI32) ? 1 : 0));
        } else if (const Object* object = Find(operands); object == nullptr) {
            code.push_back(std::move(instruction));
        } else if (instruction.opcode == Opcode::Load) {
            copy(instruction.result(), object->fields.at(instruction.displacement).variable);
        } else if (instruction.opcode == Opcode::Store) {
            copy(object->fields.at(instruction.displacement).variable, operands.back());
        } else {
            // It stays, in case it ends a block with a Guard, for NumberValues to remove.
            code.push_back({Opcode::CheckNotNull, {number(1)}, {}, instruction.origin});
        }
    }

    const Program& program_;
    Body& body_;
    std::map<Register, Object> objects_;  ///< Those that are not known to escape.
    Registers variables_;
};

}  // namespace

bool ReplaceObjects(const Program& program, Body& body) { return ScalarReplacement(program, body).Run(); }

}  // namespace tickwork::script::ir
