#include <limits>

#include <fmt/core.h>

#include "base/text.h"
#include "script/syntax/literals.h"
#include "script/syntax/parser.h"

namespace tickwork::script::syntax {

Symbol Parser::ParseAttributes() {
    Symbol annotated;
    while (Peek() == "[") {
        const std::size_t closer = Peek().partner;
        if (closer == at_) Refuse(Peek(), "this '[' is never closed");
        try {
            do {
                Take();
                ParseAttribute(annotated);
            } while (Peek() == ",");
            if (at_ != closer) RefuseAsNot("',' or ']' after the attribute");
        } catch (const Mistake&) {
            SkipTo(closer);
        }
        at_ = closer + 1;
    }
    return annotated;
}

void Parser::ParseAttribute(Symbol& into) {
    const Token& name = ExpectName();
    const auto require = [&](bool holds, std::string_view usage) {
        if (!holds) Refuse(name, fmt::format("write this attribute as {}", usage));
    };
    const auto text = [&](std::string_view usage) {
        require(Peek() == "(" && Peek(1).kind == Token::Kind::Text && Peek(2) == ")", usage);
        at_ += 3;
        return TextOf(tokens_[at_ - 2], reporter_);
    };
    Attributes& attributes = into.attributes;
    if (name == "Inject") {
        into.is_injected = true;
    } else if (name == "Test") {
        into.is_test = true;
    } else if (name == "Replicated") {
        attributes.replicated = true;
    } else if (name == "Local") {
        attributes.local = true;
    } else if (name == "RunsWhilePaused") {
        attributes.runs_while_paused = true;
    } else if (name == "ServerRpc" || name == "ClientRpc") {
        if (attributes.rpc != Rpc::None) Refuse(name, "a method is either a [ServerRpc] or a [ClientRpc]");
        attributes.rpc = name == "ServerRpc" ? Rpc::Server : Rpc::Client;
    } else if (name == "Description") {
        attributes.description = text(R"([Description("text")])");
    } else if (name == "Category") {
        attributes.category = text(R"([Category("name")])");
    } else if (name == "RenamedFrom") {
        attributes.renamed_from.push_back(text(R"([RenamedFrom("old_name")])"));
    } else if (name == "Range") {
        const std::vector<double> ends = ParseAttributeNumbers(2);
        require(!ends.empty() && ends[0] <= ends[1], "[Range(low, high)], with low no greater than high");
        attributes.range = {ends[0], ends[1]};
    } else if (name == "Version") {
        const std::vector<double> version = ParseAttributeNumbers(1);
        require(!version.empty() && version[0] >= 0 && version[0] <= std::numeric_limits<int>::max() &&
                    version[0] == static_cast<int>(version[0]),
                "[Version(n)], with a whole number from 0");
        attributes.version = static_cast<int>(version[0]);
    } else {
        Refuse(name, fmt::format("unknown attribute '{}'{}", name.text,
                                 Suggest(name.text, {"Inject", "Test", "Description", "Category", "RenamedFrom",
                                                     "Range", "Version", "Replicated", "Local", "ServerRpc",
                                                     "ClientRpc", "RunsWhilePaused"})));
    }
}

/// That many in brackets, or else none.
std::vector<double> Parser::ParseAttributeNumbers(std::size_t count) {
    std::vector<double> numbers;
    while (numbers.size() < count) {
        if (!Accept(numbers.empty() ? "(" : ",")) return {};
        const double sign = Accept("-") ? -1 : 1;
        if (Peek().kind != Token::Kind::Number) return {};
        Token digits = Take();
        // `0.1f` means a tenth here, and not the float that is nearest to it.
        if (NumberOf(digits, reporter_).type == "float") digits.text.remove_suffix(1);
        const Number number = NumberOf(digits, reporter_);
        numbers.push_back(sign *
                          (number.type == "double" ? FromSlot<double>(number.bits) : static_cast<double>(number.bits)));
    }
    return Accept(")") ? numbers : std::vector<double>();
}

void Parser::CheckAttributes(const Symbol& symbol, Target target) {
    const auto allow = [&](bool is_present, Target on, const char* message) {
        if (is_present && target != on) reporter_.Error(symbol.position, message);
    };
    const Attributes& attributes = symbol.attributes;
    allow(symbol.is_injected, Target::Field, "[Inject] belongs on a field");
    allow(attributes.range.has_value(), Target::Field, "[Range] belongs on a field");
    allow(attributes.replicated, Target::Field, "[Replicated] belongs on a field");
    allow(attributes.local, Target::Field, "[Local] belongs on a field");
    allow(attributes.rpc != Rpc::None, Target::Method, "[ServerRpc] and [ClientRpc] belong on a method");
    allow(attributes.version != 0, Target::Class, "[Version] belongs on a class");
    allow(attributes.runs_while_paused, Target::Class, "[RunsWhilePaused] belongs on a class");
    if (symbol.is_test &&
        (target != Target::Function || !reporter_.sources().files()[symbol.position.file].path.starts_with("tests/"))) {
        reporter_.Error(symbol.position, "[Test] belongs on a global function in a file under tests/");
    }
}

}  // namespace tickwork::script::syntax
