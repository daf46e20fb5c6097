#include "script/ir/print.h"

#include <array>

#include <fmt/format.h>

namespace tickwork::script::ir {
namespace {

template <class Enum, std::size_t kCount>
const char* NameIn(const std::array<const char*, kCount>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

class Printer {
public:
    explicit Printer(const Body& body) : body_(body), numbers_(body.register_count()) {
        std::uint32_t count = 0;
        for (const Block& block : body.blocks)
            ForEachDefinition(block, [&](Register value) { numbers_[IndexOf(value)] = ++count; });
    }

    [[nodiscard]] std::string Run() const {
        constexpr std::array kExits{"Return", "Jump", "Branch", "Guard"};
        std::string text = body_.function->Declaration({}) + "\n";
        for (const Block& block : body_.blocks) {
            text += fmt::format("b{}{}:\n", &block - body_.blocks.data(), Bracket(List(block.parameters, true)));
            for (const Instruction& instruction : block.instructions) {
                const std::string results = List(instruction.results, true);
                text += fmt::format("    {}{}{}\n", results, results.empty() ? "" : " = ", Describe(instruction));
            }
            std::string rest = List(block.operands);
            for (const Edge& edge : block.edges)
                rest += fmt::format("{}b{}{}", rest.empty() ? "" : ", ", edge.target, Bracket(List(edge.arguments)));
            text += fmt::format("    {}\n", Join(NameIn(kExits, block.exit), rest));
        }
        return text;
    }

private:
    static std::string Bracket(const std::string& list) { return list.empty() ? list : "(" + list + ")"; }
    static std::string Join(std::string_view head, std::string_view rest) {
        return fmt::format("{}{}{}", head, rest.empty() ? "" : " ", rest);
    }

    [[nodiscard]] std::string Name(Register value) const {
        if (!body_.IsConstant(value)) return fmt::format("%{}", numbers_[IndexOf(value)]);
        const Slot bits = body_.BitsOf(value);
        switch (body_.ScalarOf(value)) {
            case Scalar::I32:
                return fmt::to_string(FromSlot<std::int32_t>(bits));
            case Scalar::I64:
                return fmt::to_string(FromSlot<std::int64_t>(bits));
            case Scalar::F32:
                return fmt::to_string(FromSlot<float>(bits));
            case Scalar::F64:
                return fmt::to_string(FromSlot<double>(bits));
            case Scalar::Ref:
                break;
        }
        return bits == 0 ? "null" : fmt::format("@{}", bits);
    }

    [[nodiscard]] std::string List(std::span<const Register> values, bool with_scalars = false) const {
        constexpr std::array kScalars{"i32", "i64", "f32", "f64", "ref"};
        std::string text;
        for (const Register value : values) {
            text += (text.empty() ? "" : ", ") + Name(value);
            if (with_scalars) text += fmt::format(":{}", NameIn(kScalars, body_.ScalarOf(value)));
        }
        return text;
    }

    [[nodiscard]] std::string Place(const Instruction& access) const {
        constexpr std::array kStorages{"i8", "u8", "i16", "u16", "i32", "i64", "f32", "f64", "ref"};
        constexpr std::array kRegions{"member", "item", "array", "fixed", "unknown"};
        const std::string index =
            access.index() == Register::None ? "" : fmt::format(" + {} * {}", Name(access.index()), access.scale);
        return fmt::format("{} {}[{}{} + {}]", NameIn(kStorages, access.storage), NameIn(kRegions, access.region),
                           Name(access.operands.front()), index, access.displacement);
    }

    [[nodiscard]] std::string Describe(const Instruction& instruction) const {
        constexpr std::array kOpcodes{"Copy", "Compute",      "Select",     "Lookup",       "Load", "Store",   "Charge",
                                      "Step", "CheckNotNull", "CheckIndex", "CheckDivisor", "Call", "CallById"};
        const Registers& operands = instruction.operands;
        const std::string component = instruction.names_component ? " from " + Name(operands.back()) : "";
        switch (instruction.opcode) {
            case Opcode::Compute:
                return Join(InfoOf(instruction.operation).name, List(operands));
            case Opcode::Lookup:
                return fmt::format("Lookup t{}, {}", static_cast<std::uint32_t>(instruction.table), List(operands));
            case Opcode::Load:
                return "Load " + Place(instruction);
            case Opcode::Store:
                return fmt::format("Store {}, {}{}", Place(instruction), Name(operands.back()),
                                   instruction.marks ? "" : " unmarked");
            case Opcode::Call:
                return fmt::format("Call {}({}){}", instruction.callee->name, List(instruction.arguments()), component);
            case Opcode::CallById:
                return fmt::format("CallById {}({}){}", Name(operands[0]), List(instruction.arguments()), component);
            default:
                return Join(NameIn(kOpcodes, instruction.opcode), List(operands));
        }
    }

    const Body& body_;
    std::vector<std::uint32_t> numbers_;
};

}  // namespace

std::string Print(const Body& body) { return Printer(body).Run(); }

std::string Print(const Program& /*program*/, const Module& module, const Function& function) {
    const Body* body = module.Find(function);
    return body == nullptr ? "" : Print(*body);
}

}  // namespace tickwork::script::ir
