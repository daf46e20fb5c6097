// Writes out what the engine has been given, in the syntax that the AngelScript language server reads.

#include <map>

#include <fmt/core.h>

#include "script/api.h"
#include "tickwork/script/script.h"

namespace tickwork {
namespace script {
namespace {

bool IsHidden(const char* name) { return std::string_view(name).starts_with("__"); }

std::string Comment(const std::string& text, std::string_view indent) {
    std::string comment = text.empty() ? "" : fmt::format("{}// ", indent);
    for (const char letter : text) comment += letter == '\n' ? fmt::format("\n{}// ", indent) : std::string(1, letter);
    return comment.empty() ? "" : comment + '\n';
}

std::string DescriptionOf(const Type* type, std::string_view name) {
    if (type == nullptr) return "";
    if (name.starts_with("get_") || name.starts_with("set_")) name.remove_prefix(4);
    std::string description;
    const auto search = [&](const auto& members) {
        for (const auto& member : members) {
            if (member.name == name && description.empty()) description = member.attributes.description;
        }
    };
    search(type->properties);
    search(type->fields);
    search(type->methods);
    return description;
}

std::string Declare(const asIScriptFunction& function) {
    return fmt::format("{}{};\n", function.GetDeclaration(false, false, true),
                       function.IsProperty() ? " property" : "");
}

std::string Constructors(const asITypeInfo& type) {
    std::string text;
    const auto add = [&](const asIScriptFunction& function) {
        const std::string declaration = function.GetDeclaration(false, false, true);
        if (declaration.find('{') != std::string::npos) return;  // The syntax has no form for lists.
        std::string parameters = declaration.substr(declaration.find('('));
        // A template's factory has a hidden first parameter.
        if (type.GetSubTypeCount() > 0)
            parameters = function.GetParamCount() == 1 ? "()" : "(" + parameters.substr(parameters.find(", ") + 2);
        text += fmt::format("    {}{};\n", type.GetName(), parameters);
    };
    for (asUINT i = 0; i < type.GetFactoryCount(); ++i) add(*type.GetFactoryByIndex(i));
    for (asUINT i = 0; i < type.GetBehaviourCount() && type.GetFactoryCount() == 0; ++i) {
        asEBehaviours kind{};
        const asIScriptFunction* function = type.GetBehaviourByIndex(i, &kind);
        if (kind == asBEHAVE_CONSTRUCT) add(*function);
    }
    return text;
}

std::string DeclareClass(const asITypeInfo& type) {
    const auto* described = static_cast<const Type*>(type.GetUserData());
    std::string text = Comment(described != nullptr ? described->attributes.description : "", "");
    text +=
        fmt::format("class {}{} {{\n{}", type.GetName(), type.GetSubTypeCount() > 0 ? "<T>" : "", Constructors(type));
    for (asUINT i = 0; i < type.GetChildFuncdefCount(); ++i) {
        text += "    funcdef " + Declare(*type.GetChildFuncdef(i)->GetFuncdefSignature());
    }
    for (asUINT i = 0; i < type.GetPropertyCount(); ++i) {
        const char* name = nullptr;
        type.GetProperty(i, &name);
        text +=
            fmt::format("{}    {};\n", Comment(DescriptionOf(described, name), "    "), type.GetPropertyDeclaration(i));
    }
    for (asUINT i = 0; i < type.GetMethodCount(); ++i) {
        const asIScriptFunction& method = *type.GetMethodByIndex(i);
        text += Comment(DescriptionOf(described, method.GetName()), "    ") + "    " + Declare(method);
    }
    return text + "}\n";
}

std::string DeclareEnum(const asITypeInfo& type) {
    std::string text = fmt::format("enum {} {{", type.GetName());
    for (asUINT i = 0; i < type.GetEnumValueCount(); ++i) {
        int value = 0;
        const char* name = type.GetEnumValueByIndex(i, &value);
        text += fmt::format("{}\n    {} = {}", i == 0 ? "" : ",", name, value);
    }
    return text + "\n}\n";
}

std::string DeclareGlobals(const asIScriptEngine& engine) {
    std::string text;
    for (asUINT i = 0; i < engine.GetFuncdefCount(); ++i) {
        const asITypeInfo& type = *engine.GetFuncdefByIndex(i);
        if (type.GetParentType() == nullptr) text += "funcdef " + Declare(*type.GetFuncdefSignature());
    }
    for (asUINT i = 0; i < engine.GetGlobalPropertyCount(); ++i) {
        const char* name = nullptr;
        int id = 0;
        bool is_const = false;
        engine.GetGlobalPropertyByIndex(i, &name, nullptr, &id, &is_const);
        text += fmt::format("{}{} {};\n", is_const ? "const " : "", engine.GetTypeDeclaration(id), name);
    }
    std::map<std::string, std::string> namespaces;
    for (asUINT i = 0; i < engine.GetGlobalFunctionCount(); ++i) {
        const asIScriptFunction& function = *engine.GetGlobalFunctionByIndex(i);
        if (IsHidden(function.GetName())) continue;
        const std::string scope = function.GetNamespace();
        (scope.empty() ? text : namespaces[scope] += "    ") += Declare(function);
    }
    for (const auto& [scope, functions] : namespaces) text += fmt::format("namespace {} {{\n{}}}\n", scope, functions);
    return text;
}

std::string Definitions(const detail::ProjectData& project) {
    const Program none;
    const Program& program = ProgramOf(project) != nullptr ? *ProgramOf(project) : none;
    Vm vm(program, project, nullptr);
    if (!project.with_tests) BindTesting(vm);  // An editor shows the tests too.
    const asIScriptEngine& engine = vm.engine();
    std::string text =
        "// What scripts can use, for the AngelScript language server. `tickwork check --definitions` writes it.\n\n";
    for (asUINT i = 0; i < engine.GetEnumCount(); ++i) text += DeclareEnum(*engine.GetEnumByIndex(i));
    for (asUINT i = 0; i < engine.GetObjectTypeCount(); ++i) {
        const asITypeInfo& type = *engine.GetObjectTypeByIndex(i);
        if (!IsHidden(type.GetName())) text += DeclareClass(type);
    }
    return text + DeclareGlobals(engine) + BaseClasses(project.types, false) + ClassFunctions(program.outline, false);
}

}  // namespace
}  // namespace script

std::string ScriptDefinitions(const Project& project) { return script::Definitions(project.data()); }

}  // namespace tickwork
