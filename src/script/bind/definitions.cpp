// Writes out all that is built in, in the syntax that the AngelScript language server reads.

#include <algorithm>

#include <fmt/core.h>

#include "script/bind/built_ins.h"
#include "script/compile.h"
#include "tickwork/script/script.h"

namespace tickwork {
namespace script {
namespace {

constexpr std::string_view kIndent = "    ";

std::string Comment(const Symbol& symbol, std::string_view indent) {
    const std::string& text = symbol.attributes.description;
    std::string comment = text.empty() ? "" : fmt::format("{}// ", indent);
    for (const char letter : text) comment += letter == '\n' ? fmt::format("\n{}// ", indent) : std::string(1, letter);
    return comment.empty() ? "" : comment + '\n';
}

std::string Signature(const Function& function) {
    return function.Declaration({.with_owner = false, .with_names = true});
}

std::string DefineFunction(const Function& function, std::string_view indent) {
    return fmt::format("{}{}{}{};\n", Comment(function, indent), indent, Signature(function),
                       function.is_property ? " property" : "");
}

/// What the compiler does for a type by itself, and the server must be told as if it were declared.
std::string_view CompilersMembers(const DataType& type) {
    if (type.kind == TypeKind::Array) {
        return "    funcdef bool less(const T &in a, const T &in b);\n"
               "    T &opIndex(uint index);\n"
               "    const T &opIndex(uint index) const;\n"
               "    uint opForBegin() const;\n"
               "    bool opForEnd(uint index) const;\n"
               "    uint opForNext(uint index) const;\n"
               "    const T &opForValue0(uint index) const;\n"
               "    uint opForValue1(uint index) const;\n";
    }
    if (type.kind == TypeKind::Dictionary) {
        return "    dictionaryValue &opIndex(const string &in key);\n"
               "    uint opForBegin() const;\n"
               "    bool opForEnd(uint index) const;\n"
               "    uint opForNext(uint index) const;\n"
               "    const dictionaryValue &opForValue0(uint index) const;\n"
               "    const string &opForValue1(uint index) const;\n";
    }
    if (type.kind != TypeKind::Variant) return "";
    return "    dictionaryValue &opAssign(const ? &in value);\n"
           "    dictionaryValue &opHndlAssign(const ? &in value);\n"
           "    void opCast(? &out value) const;\n"
           "    void opConv(? &out value) const;\n"
           "    int64 opConv() const;\n"
           "    double opConv() const;\n";
}

std::string DefineClass(const DataType& type) {
    std::string text = fmt::format("{}{}class {}{} {{\n", Comment(type, ""), type.is_abstract ? "abstract " : "",
                                   type.Spelling(), type.base != nullptr ? " : " + type.base->name : "");
    if (!type.constructors.empty() && type.special.make == nullptr)
        text += fmt::format("{}{}();\n", kIndent, type.name);
    for (const Function* constructor : type.constructors) {
        const std::string signature = Signature(*constructor);
        text += fmt::format("{}{}{};\n", kIndent, type.name, signature.substr(signature.find('(')));
    }
    for (const Member& member : type.members) {
        if (member.visibility == Visibility::Hidden) continue;
        text += fmt::format("{}{}{}{} {};\n", Comment(member, kIndent), kIndent, member.is_const ? "const " : "",
                            member.type->Spelling(), member.name);
    }
    for (const Function* method : type.methods) text += DefineFunction(*method, kIndent);
    return text.append(CompilersMembers(type)) + "}\n";
}

std::string DefineEnum(const DataType& type) {
    std::string text = fmt::format("enum {} {{", type.name);
    for (const Enumerator& each : type.enumerators)
        text += fmt::format("{}\n    {} = {}", &each == type.enumerators.data() ? "" : ",", each.name, each.value);
    return text + "\n}\n";
}

std::string DefineType(const DataType& type) {
    if (type.kind == TypeKind::Funcdef) return fmt::format("funcdef {};\n", Signature(*type.signature));
    return type.kind == TypeKind::Enum ? DefineEnum(type) : DefineClass(type);
}

/// What is written `T::name`, which the server knows only as a namespace.
std::string DefineStatics(const DataType& type, const Api::Listing& listing) {
    std::string text;
    for (const auto& [constant, name, owner] : listing.variables) {
        if (owner == &type) text += fmt::format("{}const {} {};\n", kIndent, constant->Spelling(), name);
    }
    for (const Function* function : type.statics) text += DefineFunction(*function, kIndent);
    return text.empty() ? "" : fmt::format("namespace {} {{\n{}}}\n", type.QualifiedName(), text);
}

std::string Definitions(const detail::ProjectData& project) {
    const BuiltIns built_ins(project.types);
    const auto& [bindings, listing, types] = built_ins;
    std::string text =
        "// What scripts can use, for the AngelScript language server. `tickwork check --definitions` writes it.\n\n";
    for (const DataType* type : types) text += DefineType(*type);
    for (const auto& [type, name, owner] : listing.variables) {
        if (owner == nullptr)
            text += fmt::format("{}{} {};\n", type->kind == TypeKind::Singleton ? "" : "const ", type->name, name);
    }
    for (const Function* function : listing.functions) text += DefineFunction(*function, "");
    for (const DataType* type : types) text += DefineStatics(*type, listing);
    if (const Bindings* own = Bindings::Of(project)) {
        for (const ManagedClass& managed : own->classes) text += DefineStatics(*managed.type, {});
        for (const DataType* type : own->data_classes) text += DefineStatics(*type, {});
    }
    return text;
}

}  // namespace

BuiltIns::BuiltIns(const Registry& registry) {
    const DataType* array = nullptr;
    const auto declare = [&](Api& api) {
        DeclareApi(api, bindings, registry, true);
        listing = api.listing();
        array = &api.ArrayWithMethods(api.AddType(TypeKind::Class, "T"));
    };
    if (std::vector<Diagnostic> diagnostics; !Compile(bindings.program, {.declare = declare}, diagnostics))
        throw Error(std::move(diagnostics));
    const CoreTypes& core = bindings.program.core;
    types = {array, core.string, core.variant, core.dictionary};
    for (const DataType* type : listing.types) {
        if (std::ranges::count(types, type) == 0) types.push_back(type);
    }
}

}  // namespace script

std::string ScriptDefinitions(const Project& project) { return script::Definitions(project.data()); }

}  // namespace tickwork
