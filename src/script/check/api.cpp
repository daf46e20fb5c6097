#include "script/check/api.h"

#include <fmt/core.h>

#include "base/fail.h"
#include "script/check/declarations.h"
#include "script/syntax/parse.h"

namespace tickwork::script {
namespace {

/// Says which declaration an error is about.
template <class Declare>
auto& Declaring(check::Declarations& declarations, std::string_view text, Declare declare) {
    try {
        return declare(syntax::ParseSignature(text, declarations.syntax, declarations.reporter));
    } catch (const Error& error) {
        Fail("scripts cannot have '{}': {}", text, error.what());
    }
}

}  // namespace

Program& Api::program() const { return declarations_.program; }

const DataType& Api::TypeNamed(std::string_view spelling) {
    const syntax::TypeName& name = syntax::ParseTypeName(spelling, declarations_.syntax, declarations_.reporter);
    return *declarations_.Resolve(name, {&declarations_.built_in}).type;
}

DataType& Api::AddType(TypeKind kind, std::string_view name) {
    DataType& type = declarations_.AddType(kind, {std::string(name)}, declarations_.built_in);
    declarations_.listing.types.push_back(&type);
    return type;
}

DataType& Api::AddFuncdef(std::string_view declaration, const DataType* owner) {
    return Declaring(declarations_, declaration, [&](const syntax::Routine& routine) -> DataType& {
        DataType& type = declarations_.AddFuncdef(routine, {&declarations_.built_in, owner});
        if (owner == nullptr) declarations_.listing.types.push_back(&type);
        return type;
    });
}

void Api::AddSingleton(const DataType& type, std::string_view name) { AddConstant(type, name, {1}); }

void Api::AddConstant(const DataType& type, std::string_view name, std::vector<Slot> scalars, const DataType* owner) {
    const check::Node& value =
        declarations_.tree.nodes.emplace_back(check::Node{.type = &type, .scalars = std::move(scalars)});
    declarations_.Claim({std::string(name)}, owner != nullptr ? declarations_.ScopeOf(*owner) : declarations_.built_in)
        .global = &declarations_.globals.emplace_back(check::Global{
        .type = &type, .is_const = !type.is_reference(), .state = check::Global::State::Checked, .value = &value});
    declarations_.listing.variables.push_back({&type, std::string(name), owner});
}

Function& Api::AddFunction(std::string_view declaration) {
    return Declaring(declarations_, declaration, [&](const syntax::Routine& routine) -> Function& {
        Function& function = declarations_.AddFunction(routine, FunctionKind::Global, {&declarations_.built_in});
        declarations_.AddToScope(function, declarations_.built_in);
        declarations_.listing.functions.push_back(&function);
        return function;
    });
}

Function& Api::AddMethod(const DataType& owner, std::string_view declaration) {
    return Declaring(declarations_, declaration, [&](const syntax::Routine& routine) -> Function& {
        Function& method = declarations_.AddFunction(routine, FunctionKind::Method, {&declarations_.built_in, &owner});
        declarations_.AddOverload(program().Edit(owner).methods, method);
        return method;
    });
}

Function& Api::AddStatic(const DataType& owner, std::string_view declaration) {
    return Declaring(declarations_, declaration, [&](const syntax::Routine& routine) -> Function& {
        Function& function =
            declarations_.AddFunction(routine, FunctionKind::Global, {&declarations_.built_in, &owner});
        declarations_.AddToScope(function, declarations_.ScopeOf(owner));
        program().Edit(owner).statics.push_back(&function);
        return function;
    });
}

Function& Api::AddConstructor(const DataType& owner, std::string_view parameters) {
    const std::string declaration = fmt::format("This {}{}", owner.name, parameters);
    return Declaring(declarations_, declaration, [&](const syntax::Routine& routine) -> Function& {
        Function& function =
            declarations_.AddFunction(routine, FunctionKind::Global, {&declarations_.built_in, &owner});
        function.is_constructor = true;
        declarations_.AddOverload(program().Edit(owner).constructors, function);
        if (function.parameters.empty()) program().Edit(owner).special.make = &function;
        return function;
    });
}

void Api::OnArray(std::function<void(Api& api, const DataType& array)> declare) {
    declarations_.declare_array = std::move(declare);
}

const DataType& Api::ArrayWithMethods(const DataType& element) {
    const DataType& array = program().ArrayOf(element);
    declarations_.Complete(array);
    return array;
}

const Api::Listing& Api::listing() const { return declarations_.listing; }

}  // namespace tickwork::script
