#include <charconv>
#include <limits>

#include "base/fail.h"
#include "base/text.h"
#include "script/outline.h"

namespace tickwork::script {
namespace {

class AttributeReader {
public:
    explicit AttributeReader(std::span<const Token> tokens) : rest_(tokens) {}

    void ReadAll(Declaration& into) {
        do {
            ReadOne(into);
        } while (Accept(","));
        if (!rest_.empty()) Fail("expected ',' or ']' after the attribute, not '{}'", rest_.front().text);
    }

private:
    void ReadOne(Declaration& into) {
        usage_ = "[Name] or [Name(arguments)]";
        const std::string_view name = Take(Token::Kind::Word);
        Attributes& attributes = into.attributes;
        if (name == "Inject") {
            into.inject = true;
        } else if (name == "Test") {
            into.test = true;
        } else if (name == "Replicated") {
            attributes.replicated = true;
        } else if (name == "ServerRpc" || name == "ClientRpc") {
            if (attributes.rpc != Rpc::None) Fail("a method is either a [ServerRpc] or a [ClientRpc]");
            attributes.rpc = name == "ServerRpc" ? Rpc::Server : Rpc::Client;
        } else if (name == "Description") {
            attributes.description = TextArgument(R"([Description("text")])");
        } else if (name == "Category") {
            attributes.category = TextArgument(R"([Category("name")])");
        } else if (name == "RenamedFrom") {
            attributes.renamed_from.push_back(TextArgument(R"([RenamedFrom("old_name")])"));
        } else if (name == "Range") {
            attributes.range = RangeArguments();
        } else if (name == "Version") {
            attributes.version = VersionArgument();
        } else {
            Fail("unknown attribute '{}'{}", name,
                 Suggest(name, {"Inject", "Test", "Description", "Category", "RenamedFrom", "Range", "Version",
                                "Replicated", "ServerRpc", "ClientRpc"}));
        }
    }

    std::string TextArgument(std::string_view usage) {
        usage_ = usage;
        Require(Accept("("));
        const std::string_view quoted = Take(Token::Kind::Text);
        Require(Accept(")"));
        const std::size_t quotes = quoted.starts_with(R"(""")") ? 3 : 1;
        std::string text;
        for (std::size_t i = quotes; i + quotes < quoted.size(); ++i) {
            const bool escaped = quotes == 1 && quoted[i] == '\\';
            i += escaped ? 1 : 0;
            text += escaped && quoted[i] == 'n' ? '\n' : quoted[i];
        }
        return text;
    }

    Range RangeArguments() {
        usage_ = "[Range(low, high)], with low no greater than high";
        Require(Accept("("));
        const double low = Number();
        Require(Accept(","));
        const double high = Number();
        Require(Accept(")") && low <= high);
        return {low, high};
    }

    int VersionArgument() {
        usage_ = "[Version(n)], with a whole number from 0";
        Require(Accept("("));
        const double version = Number();
        Require(Accept(")") && version >= 0 && version <= std::numeric_limits<int>::max() &&
                version == static_cast<int>(version));
        return static_cast<int>(version);
    }

    double Number() {
        const bool negative = Accept("-");
        std::string_view digits = Take(Token::Kind::Number);
        if (digits.ends_with('f') || digits.ends_with('F')) digits.remove_suffix(1);
        double number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        Require(error == std::errc{} && end == digits.data() + digits.size());
        return negative ? -number : number;
    }

    std::string_view Take(Token::Kind kind) {
        Require(!rest_.empty() && rest_.front().kind == kind);
        const std::string_view text = rest_.front().text;
        rest_ = rest_.subspan(1);
        return text;
    }

    bool Accept(std::string_view symbol) {
        if (rest_.empty() || rest_.front() != symbol) return false;
        rest_ = rest_.subspan(1);
        return true;
    }

    void Require(bool holds) const {
        if (!holds) Fail("write this attribute as {}", usage_);
    }

    std::span<const Token> rest_;
    std::string_view usage_;
};

}  // namespace

void ReadAttributes(std::span<const Token> tokens, Declaration& into) { AttributeReader(tokens).ReadAll(into); }

}  // namespace tickwork::script
