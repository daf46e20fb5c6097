#include "script/state/names_by_place.h"

#include <array>

#include <fmt/format.h>

#include "script/state/saved_names.h"
#include "script/syntax/lexer.h"

namespace tickwork::script {
namespace {

/// Writes declarations as they are seen from one namespace, whose own types go by their bare names.
class PlaceNamer {
public:
    explicit PlaceNamer(const Function& anonymous) {
        const Function* outermost = &anonymous;
        while (outermost->enclosing != nullptr) outermost = outermost->enclosing;
        if (!outermost->is_anonymous()) {
            scope_ = outermost->owner != nullptr ? outermost->owner->scope : outermost->scope;
            return;
        }
        // Its name starts with that of the global whose initialiser it is in.
        global_ = outermost->name.substr(0, outermost->name.find('$'));
        if (const std::size_t end = global_.rfind("::"); end != std::string::npos) {
            scope_ = global_.substr(0, end);
            global_.erase(0, end + 2);
        }
    }

    [[nodiscard]] const std::string& scope() const { return scope_; }

    [[nodiscard]] std::string NameOf(const Function& anonymous) const {
        return fmt::format("${}${}", anonymous.enclosing != nullptr ? Declare(*anonymous.enclosing) : global_,
                           anonymous.ordinal);
    }

private:
    [[nodiscard]] std::string Spell(const DataType& type, bool is_const = false) const {
        if (type.kind == TypeKind::Handle)
            return fmt::format("{}@{}", Spell(*type.element, type.points_to_const), is_const ? "const" : "");
        const std::string qualifier = is_const ? "const " : "";
        if (type.kind == TypeKind::Array) return fmt::format("{}array<{}>", qualifier, Spell(*type.element));
        if (type.declared_in != nullptr) return fmt::format("{}{}::{}", qualifier, type.declared_in->name, type.name);
        return qualifier + (type.is_built_in() || type.scope == scope_ ? type.name : SavedName(type));
    }

    [[nodiscard]] std::string Declare(const Function& function) const {
        constexpr std::array kPassings{"", "&in", "&out", "&inout"};
        std::string text;
        if (!function.is_constructor && !function.name.starts_with('~'))
            text = Spell(*function.result, function.result_is_const) + (function.returns_reference ? "& " : " ");
        if (function.is_anonymous()) {
            text += NameOf(function);
        } else {
            text += (function.owner != nullptr ? function.owner->name + "::" : "") + function.name;
        }
        std::vector<std::string> parameters;
        for (const Param& each : function.parameters) {
            // The order for `sort` took its handles as `const T@`.
            const bool is_of_sort = function.is_anonymous() && each.is_const && each.type->kind == TypeKind::Handle;
            parameters.push_back(
                (is_of_sort ? Spell(*each.type->element->const_handle) : Spell(*each.type, each.is_const)) +
                kPassings.at(static_cast<std::size_t>(each.passing)));
            if (each.default_value != nullptr) parameters.back() += " =" + Spaced(each.default_text);
        }
        return fmt::format("{}({}){}", text, fmt::join(parameters, ", "), function.is_const ? " const" : "");
    }

    /// With a space before each token.
    static std::string Spaced(std::string_view source) {
        const Sources none;
        std::vector<Diagnostic> ignored;
        Reporter reporter(none, ignored);
        std::string text;
        for (const syntax::Token& token : syntax::Tokenize(source, {}, reporter).list) {
            if (!token.text.empty()) text += fmt::format(" {}", token.text);
        }
        return text;
    }

    std::string scope_;
    std::string global_;
};

}  // namespace

std::string NameByPlace(const Function& anonymous) {
    const PlaceNamer namer(anonymous);
    return fmt::format("{}{}{}{}", kGamePrefix, namer.scope(),
                       namer.scope().empty() ? "" : "::", namer.NameOf(anonymous));
}

}  // namespace tickwork::script
