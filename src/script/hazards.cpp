// Sources that would end the process inside the compiler, which recurses without limit and asserts on some mistakes.

#include <set>

#include <fmt/core.h>

#include "script/caps.h"
#include "script/outline.h"

namespace tickwork::script {
namespace {

using Names = std::set<std::string_view>;

/// The token at which a statement, with the statements and expressions around it, becomes too long; or null.
const Token* FindOverlong(const std::vector<Token>& tokens) {
    std::vector<std::size_t> starts{0};  // For each open bracket, the length up to it.
    std::size_t length = 0;
    int dimensions = 0;
    for (const Token* token = tokens.data(); token->kind != Token::Kind::End; ++token) {
        if (++length > kMaxStatementTokens) return token;
        if (*token == "(" || *token == "[" || *token == "{") starts.push_back(length);
        if ((*token == ")" || *token == "]" || *token == "}") && starts.size() > 1) {
            length = starts.back();
            starts.pop_back();
        }
        if (*token == "," || ((*token == ";" || *token == "}") && token[1] != "else")) length = starts.back();

        if (*token == "array" || (*token == "[" && token[1] == "]")) {
            if (++dimensions > kMaxDimensions) return token;
        } else if (*token != "<" && *token != "]" && *token != "@" && *token != "const") {
            dimensions = 0;
        }
    }
    return nullptr;
}

/// What the sources say of the places that take a value of any type.
struct Takers {
    Names dictionaries;
    Names functions{"set", "get", "Set", "ExpectEqual", "dictionaryValue"};  ///< Unless the game declares its own.

    void Read(const std::vector<Token>& tokens) {
        for (const Token* token = tokens.data(); token->kind != Token::Kind::End; ++token) {
            const Token* name = token + 1;
            while (*name == "@" || *name == "&" || *name == "inout") ++name;
            if (token->kind != Token::Kind::Word || name->kind != Token::Kind::Word) continue;
            if (*token == "dictionary") dictionaries.insert(name->text);
            if (*token != "else" && *token != "return" && name[1] == "(") functions.erase(name->text);
        }
    }

    /// Whether the anonymous function at `at` is the `f` in `{"key", f}`, `d[key] = f` or `d.set(key, f)`.
    [[nodiscard]] bool Take(const std::vector<Token>& tokens, std::size_t at) const {
        if (at < 3) return false;
        const bool assigned = tokens[at - 1] == "=" && tokens[at - 2] == "]";
        if (!assigned && tokens[at - 1] != "," && tokens[at - 1] != "(") return false;
        std::size_t opener = assigned ? at - 2 : at;
        for (int depth = 1; depth > 0 && opener > 0;) {
            const Token& token = tokens[--opener];
            if (token == ")" || token == "]" || token == "}") ++depth;
            if (token == "(" || token == "[" || token == "{") --depth;
        }
        if (opener < 3) return false;
        if (tokens[opener] == "{") return tokens[opener + 1].kind == Token::Kind::Text;
        if (assigned) return dictionaries.contains(tokens[opener - 1].text);
        if (tokens[opener - 2] == "." && dictionaries.contains(tokens[opener - 3].text)) return true;
        if (tokens[opener - 1].kind == Token::Kind::Word) return functions.contains(tokens[opener - 1].text);
        return opener + 1 == at && Take(tokens, opener);  // It is only in brackets.
    }
};

}  // namespace

bool IsSafeToCompile(const Outline& outline, std::vector<Diagnostic>& diagnostics) {
    const std::size_t known = diagnostics.size();
    std::map<std::string, std::vector<Token>> files;
    Takers takers;
    for (const auto& [file, source] : outline.sources) takers.Read(files[file] = Tokenize(source.text));
    for (const auto& [file, tokens] : files) {
        if (const Token* token = FindOverlong(tokens)) {
            diagnostics.push_back(
                outline.At({file, token->line, token->column},
                           fmt::format("this is too long: a statement can have {} tokens, and an array {} dimensions",
                                       kMaxStatementTokens, kMaxDimensions)));
        }
        for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
            if (tokens[i] != "function" || tokens[i + 1] != "(" || !takers.Take(tokens, i)) continue;
            diagnostics.push_back(outline.At({file, tokens[i].line, tokens[i].column},
                                             "the type of this anonymous function cannot be told here; put it in a "
                                             "variable first, such as a Callback@"));
        }
    }
    return diagnostics.size() == known;
}

}  // namespace tickwork::script
