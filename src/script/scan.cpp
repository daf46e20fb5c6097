// Finds the declarations in one file. Whatever it cannot make sense of is left for the compiler to refuse.

#include <algorithm>

#include <fmt/core.h>

#include "script/caps.h"
#include "script/outline.h"

namespace tickwork::script {
namespace {

bool IsAnyOf(const Token& token, std::initializer_list<std::string_view> texts) {
    return std::ranges::find(texts, token.text) != texts.end();
}

/// What a word processor or a web page leaves in code; or nothing.
std::string_view StrayIn(const Token& token) {
    const auto has = [&](std::string_view bytes) {
        return token.kind == Token::Kind::Word && token.text.find(bytes) != std::string_view::npos;
    };
    if (has("\xFF\xFE") || has("\xFE\xFF")) return "the file is not UTF-8; save it with that encoding";
    if (has("\u00A0")) return "there is a no-break space here; use a plain one";
    if (has("\u201C") || has("\u201D") || has("\u2018") || has("\u2019"))
        return "there is a curly quote here; use a straight one";
    return "";
}

class Scanner {
public:
    Scanner(Outline& outline, const std::string& file, std::vector<Diagnostic>& diagnostics)
        : outline_(outline),
          file_(file),
          source_(outline.sources.at(file)),
          diagnostics_(diagnostics),
          tokens_(Tokenize(source_.text)),
          partners_(tokens_.size()) {}

    void Run() {
        if (!MatchBrackets()) {
            outline_.complete = false;
            return;
        }
        for (const Token& token : tokens_) {
            if (token.kind == Token::Kind::Word) ++outline_.uses[std::string(token.text)];
        }
        ScanBlock(tokens_.size() - 1, "", nullptr);
    }

private:
    bool MatchBrackets() {
        constexpr std::string_view kOpeners = "([{";
        constexpr std::string_view kClosers = ")]}";
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            partners_[i] = i;
            if (const std::string_view stray = StrayIn(token); !stray.empty()) return Refuse(token, std::string(stray));
            if (token.kind != Token::Kind::Symbol) continue;
            if (token == "#") return Refuse(token, "there is no preprocessor: all scripts are compiled together");
            if (kOpeners.find(token.text) != std::string_view::npos) open.push_back(i);
            if (open.size() > kMaxNesting) return Refuse(token, fmt::format("more than {} open brackets", kMaxNesting));
            const std::size_t kind = kClosers.find(token.text);
            if (kind == std::string_view::npos) continue;
            if (open.empty()) return Refuse(token, fmt::format("this '{}' closes nothing", token.text));
            if (tokens_[open.back()].text[0] != kOpeners[kind]) break;
            partners_[open.back()] = i;
            open.pop_back();
        }
        if (open.empty()) return true;
        return Refuse(tokens_[open.back()], fmt::format("this '{}' is never closed", tokens_[open.back()].text));
    }

    void ScanBlock(std::size_t end, const std::string& scope, ClassDeclaration* owner) {
        while (at_ < end) {
            const Declaration annotated = ScanAttributes();
            std::size_t keyword = at_;
            while (IsAnyOf(tokens_[keyword], {"abstract", "final", "shared", "external", "mixin"})) ++keyword;
            if (owner == nullptr && tokens_[at_] == "namespace") {
                ScanNamespace(end, scope);
            } else if (owner == nullptr && IsAnyOf(tokens_[keyword], {"class", "interface"})) {
                ScanClass(keyword, end, scope, annotated);
            } else {
                ScanStatement(end, scope, owner, annotated);
            }
        }
        at_ = end + 1;
    }

    Declaration ScanAttributes() {
        Declaration annotated;
        for (; tokens_[at_] == "["; at_ = partners_[at_] + 1) {
            try {
                ReadAttributes(std::span(tokens_).subspan(at_ + 1, partners_[at_] - at_ - 1), annotated);
            } catch (const Error& error) {
                Refuse(tokens_[at_], error.what());
            }
            std::string blank(Stretch(at_, partners_[at_]));
            std::ranges::replace_if(blank, [](char letter) { return letter != '\n'; }, ' ');
            Replace(at_, partners_[at_], blank);
        }
        return annotated;
    }

    void ScanNamespace(std::size_t end, const std::string& scope) {
        std::string name;
        for (++at_; at_ < end && tokens_[at_] != "{"; ++at_) {
            bool& outermost = outline_.namespaces.try_emplace(std::string(tokens_[at_].text), true).first->second;
            outermost = outermost && scope.empty() && name.empty();
            name += tokens_[at_].text;
        }
        if (at_ < end) ScanBlock(partners_[at_++], Qualify(scope, name), nullptr);
    }

    void ScanClass(std::size_t keyword, std::size_t end, const std::string& scope, const Declaration& annotated) {
        ClassDeclaration declared{annotated};
        declared.is_interface = tokens_[keyword] == "interface";
        declared.is_mixin = tokens_[at_] == "mixin";
        declared.name = Qualify(scope, tokens_[keyword + 1].text);
        declared.place = PlaceOf(tokens_[keyword + 1]);
        CheckPlacement(declared, true, false);
        for (at_ = keyword + 2; at_ < end && !IsAnyOf(tokens_[at_], {"{", ";"}); ++at_) {
            if (IsAnyOf(tokens_[at_], {":", ","})) {
                declared.base_names.emplace_back();
            } else if (!declared.base_names.empty()) {
                declared.base_names.back() += tokens_[at_].text;
            }
        }
        if (at_ >= end || tokens_[at_] != "{") return;
        ScanBlock(partners_[at_++], scope, &declared);
        outline_.classes.push_back(std::move(declared));
    }

    /// Variables, a function, or something with no name of interest, such as an enum.
    void ScanStatement(std::size_t end, const std::string& scope, ClassDeclaration* owner,
                       const Declaration& annotated) {
        if (owner != nullptr && tokens_[at_] == "~") ScanDestructor(*owner);
        const bool declares_type = IsAnyOf(tokens_[at_], {"enum", "funcdef", "typedef", "import"});
        std::vector<std::size_t> names;
        bool wants_name = !declares_type;
        bool in_initializer = false;
        for (; at_ < end && tokens_[at_] != ";" && (tokens_[at_] != "{" || in_initializer); at_ = partners_[at_] + 1) {
            const Token& token = tokens_[at_];
            if (wants_name && token.kind == Token::Kind::Word && IsAnyOf(tokens_[at_ + 1], {"=", ";", ",", "("})) {
                names.push_back(at_);
                wants_name = false;
            }
            wants_name = wants_name || token == ",";
            in_initializer = in_initializer || token == "=";
        }
        const bool has_body = at_ < end && tokens_[at_] == "{";
        if (has_body && owner != nullptr && annotated.attributes.rpc != Rpc::None && !names.empty())
            ScanRpc(names.front(), at_);
        if (at_ < end) at_ = partners_[at_] + 1;

        for (const std::size_t name : names) {
            Declaration declared = annotated;
            declared.name = Qualify(owner != nullptr ? "" : scope, tokens_[name].text);
            declared.place = PlaceOf(tokens_[name]);
            declared.is_function = has_body;
            CheckPlacement(declared, false, owner != nullptr);
            if (has_body) --outline_.uses[std::string(tokens_[name].text)];
            (owner != nullptr ? owner->members : outline_.globals).push_back(std::move(declared));
        }
    }

    /// Makes the body begin by handing the call over, if it is to run elsewhere.
    void ScanRpc(std::size_t name, std::size_t body) {
        if (tokens_[name - 1] != "void") {
            Refuse(tokens_[name], "an RPC returns void: the caller does not wait for it");
            return;
        }
        std::string arguments;
        std::size_t count = 0;
        for (std::size_t first = name + 2, last = first; first < partners_[name + 1]; first = ++last, ++count) {
            while (!IsAnyOf(tokens_[last], {",", ")"})) last = partners_[last] + 1;
            const std::optional<std::string> argument = ArgumentFor(std::span(tokens_).subspan(first, last - first));
            if (!argument || count == kMaxRpcParameters) {
                Refuse(tokens_[first], fmt::format("an RPC has at most {} parameters, each with a name, and passed by "
                                                   "value or as `const T &in`",
                                                   kMaxRpcParameters));
                return;
            }
            arguments += ", " + *argument;
        }
        Replace(body, body, fmt::format(R"({{ if (__owner.Forward("{}"{})) return;)", tokens_[name].text, arguments));
    }

    /// What passes a parameter on, unless it is nameless or an output.
    static std::optional<std::string> ArgumentFor(std::span<const Token> tokens) {
        const auto position_of = [&](std::string_view text) {
            return static_cast<std::size_t>(std::ranges::find(tokens, text, &Token::text) - tokens.begin());
        };
        tokens = tokens.first(position_of("="));
        const auto has = [&](std::string_view text) { return position_of(text) < tokens.size(); };
        if (tokens.size() < 2 || tokens.back().kind != Token::Kind::Word || tokens.back() == "in" ||
            IsAnyOf(tokens[tokens.size() - 2], {"const", "::"}) || (has("&") && !has("in"))) {
            return std::nullopt;
        }
        return fmt::format("{}{}", has("@") && !has("<") ? "@" : "", tokens.back().text);
    }

    void ScanDestructor(ClassDeclaration& owner) {
        const Token& name = tokens_[at_ + 1];
        const bool own_name = owner.name == name.text || owner.name.ends_with(fmt::format("::{}", name.text));
        if (!own_name || name.line != tokens_[at_].line) {
            Refuse(tokens_[at_], fmt::format("expected the name of the class, {}, after '~'", owner.name));
            return;
        }
        const std::string method = "void " + DestructorName(outline_.classes.size());
        owner.destructor = PlaceOf(tokens_[at_]);
        Replace(at_, at_ + 1, method);
    }

    void CheckPlacement(const Declaration& declared, bool is_class, bool is_member) {
        const auto refuse = [&](const char* message) { diagnostics_.push_back(outline_.At(declared.place, message)); };
        const bool is_field = is_member && !declared.is_function;
        if (declared.inject && !is_field) refuse("[Inject] belongs on a field");
        if (declared.attributes.range && !is_field) refuse("[Range] belongs on a field");
        if (declared.attributes.replicated && !is_field) refuse("[Replicated] belongs on a field");
        if (declared.attributes.rpc != Rpc::None && !(is_member && declared.is_function))
            refuse("[ServerRpc] and [ClientRpc] belong on a method");
        if (declared.attributes.version != 0 && !is_class) refuse("[Version] belongs on a class");
        if (declared.test && (is_member || !declared.is_function || !file_.starts_with("tests/"))) {
            refuse("[Test] belongs on a global function in a file under tests/");
        }
    }

    [[nodiscard]] std::string_view Stretch(std::size_t first, std::size_t last) const {
        return {std::to_address(tokens_[first].text.begin()), std::to_address(tokens_[last].text.end())};
    }

    void Replace(std::size_t first, std::size_t last, std::string_view replacement) {
        const std::string_view old = Stretch(first, last);
        const auto offset = static_cast<std::size_t>(old.data() - source_.text.data());
        source_.edits.push_back({PlaceOf(tokens_[first]), offset, old.size(), std::string(replacement)});
    }

    [[nodiscard]] Place PlaceOf(const Token& token) const { return {file_, token.line, token.column}; }

    bool Refuse(const Token& token, std::string message) {
        diagnostics_.push_back(outline_.At(PlaceOf(token), std::move(message)));
        return false;
    }

    Outline& outline_;
    const std::string& file_;
    Source& source_;
    std::vector<Diagnostic>& diagnostics_;
    std::vector<Token> tokens_;
    std::vector<std::size_t> partners_;  ///< For an opening bracket its closing one; for any other token itself.
    std::size_t at_ = 0;
};

}  // namespace

void Outline::Scan(const std::string& file, std::string text, std::vector<Diagnostic>& diagnostics) {
    sources[file].text = std::move(text);
    Scanner(*this, file, diagnostics).Run();
}

}  // namespace tickwork::script
