#include "script/model/symbols.h"

#include <algorithm>

#include <fmt/format.h>

namespace tickwork::script {
namespace {

void AddScalars(std::vector<Scalar>& scalars, const DataType& type) {
    for (const Part& part : type.parts) scalars.push_back(ScalarOf(part.storage));
}

std::string Spell(const DataType& type, bool is_const, std::string_view game_prefix) {
    std::string spelling = type.Spelling(game_prefix);
    if (!is_const) return spelling;
    return type.kind == TypeKind::Handle ? spelling + " const" : "const " + spelling;
}

}  // namespace

bool DataType::is_boxed() const {
    const auto refs = static_cast<std::size_t>(std::ranges::count(parts, Storage::Ref, &Part::storage));
    return refs > 1 || parts.size() - refs > 1;
}

bool DataType::IsA(const DataType& other) const {
    return this == &other || std::ranges::find(ancestors, &other) != ancestors.end();
}

const Member* DataType::FindMember(std::string_view member_name) const {
    const auto found = std::ranges::find(members, member_name, &Member::name);
    return found == members.end() ? nullptr : &*found;
}

std::vector<const Function*> DataType::FindMethods(std::string_view method_name) const {
    std::vector<const Function*> found;
    const auto search = [&](const DataType& type) {
        for (const Function* method : type.methods) {
            if (method->name != method_name) continue;
            const auto hides = [&](const Function* nearer) {
                return nearer->owner != &type && nearer->Overrides(*method);
            };
            if (std::ranges::none_of(found, hides)) found.push_back(method);
        }
    };
    for (const DataType* type = this; type != nullptr; type = type->base) search(*type);
    for (const DataType* ancestor : ancestors) {
        if (ancestor->kind == TypeKind::Interface) search(*ancestor);
    }
    return found;
}

const Function* DataType::Implementation(const Function& method) const {
    for (const DataType* type = this; type != nullptr; type = type->base) {
        for (const Function* own : type->methods) {
            if (own == &method || own->Overrides(method)) return own;
        }
    }
    return nullptr;
}

std::string DataType::Spelling(std::string_view game_prefix) const {
    if (kind == TypeKind::Handle)
        return fmt::format("{}{}@", points_to_const ? "const " : "", element->Spelling(game_prefix));
    if (kind == TypeKind::Array) return fmt::format("array<{}>", element->Spelling(game_prefix));
    return fmt::format("{}{}", is_built_in() ? "" : game_prefix, QualifiedName());
}

std::vector<Scalar> Function::ArgumentScalars() const {
    std::vector<Scalar> scalars(is_resumable ? 1 : 0, Scalar::Ref);
    for (const Param& parameter : parameters) {
        if (parameter.passing != Passing::Out) {
            AddScalars(scalars, *parameter.type);
        } else if (parameter.type->kind == TypeKind::Any) {
            scalars.push_back(Scalar::I32);
        }
    }
    if (has_receiver()) AddScalars(scalars, *owner);
    return scalars;
}

std::vector<Scalar> Function::ResultScalars() const {
    std::vector<Scalar> scalars;
    if (returns_place()) {
        scalars = {Scalar::Ref, Scalar::I32};
    } else {
        AddScalars(scalars, *result);
    }
    for (const Param& parameter : parameters) {
        if (parameter.passing == Passing::Out) AddScalars(scalars, *parameter.type);
    }
    if (returns_receiver()) AddScalars(scalars, *owner);
    if (is_resumable) scalars.push_back(Scalar::Ref);
    return scalars;
}

bool Function::HasParametersOf(const Function& other) const {
    return std::ranges::equal(parameters, other.parameters, [](const Param& a, const Param& b) {
        return a.type == b.type && a.passing == b.passing && (a.passing == Passing::Value || a.is_const == b.is_const);
    });
}

bool Function::Overrides(const Function& other) const {
    if (name != other.name || is_const != other.is_const || !HasParametersOf(other)) return false;
    const bool is_conversion = name == "opConv" || name == "opImplConv" || name == "opCast" || name == "opImplCast";
    return !is_conversion || result == other.result;
}

bool Function::HasSignatureOf(const Function& other) const {
    return result == other.result && returns_reference == other.returns_reference &&
           (!returns_reference || result_is_const == other.result_is_const) && HasParametersOf(other);
}

std::string Function::Declaration(Style style) const {
    constexpr std::array kPassings{"", "&in", "&out", "&inout"};
    std::string text;
    if (!is_constructor && !name.starts_with('~'))
        text = Spell(*result, result_is_const, style.game_prefix) + (returns_reference ? "& " : " ");
    if (style.with_owner && owner != nullptr && !is_anonymous()) {
        text += owner->Spelling(style.game_prefix) + "::";
    } else if (style.with_owner) {
        text += fmt::format("{}{}{}", is_built_in() ? "" : style.game_prefix, scope, scope.empty() ? "" : "::");
    }
    text += name + "(";
    for (const Param& parameter : parameters) {
        if (&parameter != parameters.data()) text += ", ";
        text += Spell(*parameter.type, parameter.is_const, style.game_prefix);
        if (style.with_names && parameter.passing != Passing::Value) text += ' ';
        text += kPassings.at(static_cast<std::size_t>(parameter.passing));
        if (style.with_names && !parameter.name.empty()) text += " " + parameter.name;
        if (style.with_names && parameter.default_value != nullptr)
            text += fmt::format(" = {}", parameter.default_text);
    }
    return text + (is_const ? ") const" : ")");
}

}  // namespace tickwork::script
