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

void ListDictionaries(const std::vector<Token>& tokens, Names& names) {
    for (const Token* token = tokens.data(); token->kind != Token::Kind::End; ++token) {
        if (*token != "dictionary") continue;
        const Token* name = token + 1;
        while (*name == "@" || *name == "&" || *name == "inout") ++name;
        if (name->kind == Token::Kind::Word) names.insert(name->text);
    }
}

/// Whether the anonymous function at `at` is the value in `{"key", f}`, `d[key] = f` or `d.set(key, f)`.
bool GoesIntoDictionary(const std::vector<Token>& tokens, std::size_t at, const Names& dictionaries) {
    const bool assigned = at >= 2 && tokens[at - 1] == "=" && tokens[at - 2] == "]";
    if (!assigned && (at == 0 || tokens[at - 1] != ",")) return false;
    std::size_t opener = assigned ? at - 2 : at;
    for (int depth = 1; depth > 0 && opener > 0;) {
        const Token& token = tokens[--opener];
        if (token == ")" || token == "]" || token == "}") ++depth;
        if (token == "(" || token == "[" || token == "{") --depth;
    }
    if (opener < 3) return false;
    if (tokens[opener] == "{") return tokens[opener + 1].kind == Token::Kind::Text;
    if (assigned) return dictionaries.contains(tokens[opener - 1].text);
    return tokens[opener - 1] == "set" && dictionaries.contains(tokens[opener - 3].text);
}

}  // namespace

bool IsSafeToCompile(const Outline& outline, std::vector<Diagnostic>& diagnostics) {
    const std::size_t known = diagnostics.size();
    std::map<std::string, std::vector<Token>> files;
    Names dictionaries;
    for (const auto& [file, source] : outline.sources)
        ListDictionaries(files[file] = Tokenize(source.text), dictionaries);
    for (const auto& [file, tokens] : files) {
        if (const Token* token = FindOverlong(tokens)) {
            diagnostics.push_back(
                outline.At({file, token->line, token->column},
                           fmt::format("this is too long: a statement can have {} tokens, and an array {} dimensions",
                                       kMaxStatementTokens, kMaxDimensions)));
        }
        for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
            if (tokens[i] != "function" || tokens[i + 1] != "(" || !GoesIntoDictionary(tokens, i, dictionaries))
                continue;
            diagnostics.push_back(outline.At({file, tokens[i].line, tokens[i].column},
                                             "a dictionary cannot tell the type of an anonymous function; put it in a "
                                             "variable first, such as a Callback@"));
        }
    }
    return diagnostics.size() == known;
}

}  // namespace tickwork::script
