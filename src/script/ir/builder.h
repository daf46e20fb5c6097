#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "script/model/operation.h"
#include "script/model/program.h"

namespace tickwork::script::ir {

struct Module;

/// Holds one Scalar. Only one from NewVariable may be assigned, any number of times.
enum class Register : std::uint32_t { None };  // NOLINT(performance-enum-size): the others have no names
enum class Label : std::uint32_t { None };     // NOLINT(performance-enum-size)
enum class Table : std::uint32_t {};

/// What kind of place an access is to. Two of different regions never overlap, nor do two Members at different
/// displacements, but Unknown may be any Member or Item.
enum class Region : std::uint8_t {
    Member,  ///< Of an object, the globals included.
    Item,    ///< Of a buffer.
    Array,   ///< An array's length or buffer.
    Fixed,   ///< It does not change once it can be read: a header, a function value, a box, the text of a string.
    Unknown,
};

/// The bytes at `block + index * scale + displacement`. The builder's caller has made sure that they are in the block.
struct Address {
    Register block = Register::None;  ///< A Ref.
    std::uint32_t displacement = 0;
    Region region = Region::Member;
    Register index = Register::None;  ///< An I32 that is not negative, or none.
    std::uint32_t scale = 1;
};

/// Writes the code of one function into a module. Code goes at the end of the current block; what follows a jump, a
/// branch or a return before the next Bind is unreachable, and is dropped.
class Builder {
public:
    Builder(const Program& program, Module& module, const Function& function);
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder();

    /// The last call. Control must not be able to run off the end of a reachable block.
    void Finish();

    [[nodiscard]] const Program& program() const;
    /// The function's, as Function::ArgumentScalars lists them.
    [[nodiscard]] const Registers& arguments() const;
    [[nodiscard]] Scalar ScalarOf(Register value) const;
    /// Where errors in the code that follows are reported.
    void SetPosition(Position position);
    /// What holds a method's receiver from here on. At first it is the last argument.
    void SetReceiver(Register receiver);

    /// It holds zero from the start of the function until it is assigned.
    Register NewVariable(Scalar scalar);
    void Assign(Register variable, Register value);
    /// What a variable holds now. Any other register is returned as it is.
    Register Snapshot(Register value);

    Register Constant(Scalar scalar, Slot bits);
    Register Compute(Operation operation, Register left, Register right = Register::None);
    /// Compute for a division or remainder, which first fails with "division by zero", for fractions too, or with
    /// "overflow in integer division".
    Register Divide(Operation operation, Register left, Register right);
    Register Select(Register condition, Register if_true, Register if_false);

    Register Load(Storage storage, const Address& address);
    /// Also marks the place as written, for snapshots. The address is a multiple of the storage's size, and the
    /// value fits the storage.
    void Store(Storage storage, const Address& address, Register value);
    /// Adds an I32 of bytes to Machine::charged, for a string that is stored in the heap.
    void Charge(Register bytes);

    /// `values[key - first]`, or 0 outside them. One function may use another's table.
    Table AddTable(std::uint32_t first, std::vector<std::uint32_t> values);
    Register Lookup(Table table, Register key);

    /// Fails with "a null handle was used" if the Ref, I32 or I64 is zero.
    void CheckNotNull(Register value);
    /// Unless `index < length` without sign, fails with "index 2 is out of bounds for an array of 0", showing the index
    /// with its sign; or as CheckNotNull does, if `array` is null. Without an `array` it is "for a string of 0 bytes".
    void CheckIndex(Register index, Register length, Register array);
    /// Takes one step of the budget. Only here, and in calls, can garbage be collected.
    void Step();

    /// Of a native or a script's function, with the scalars that Function lays down.
    Registers Call(const Function& callee, std::span<const Register> arguments);
    /// Of the function whose id is in an I32. That has the results of `signature`, and its arguments are the first of
    /// these. A slot that is passed as an I64 may be read as any scalar.
    Registers CallById(Register id, const Function& signature, std::span<const Register> arguments);

    Label NewLabel();
    /// Starts the label's block. The current one, unless it has ended, runs on into it.
    void Bind(Label label);
    void Jump(Label target);
    /// On an I32 that is 0 or 1.
    void Branch(Register condition, Label if_true, Label if_false);
    void Return(std::span<const Register> results);
    /// From here on, an error that can be caught goes to that label, with each variable as it was last assigned. With
    /// none, it leaves the function. Returns the handler before. Arriving there sets Machine::caught.
    Label SetHandler(Label handler);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tickwork::script::ir
