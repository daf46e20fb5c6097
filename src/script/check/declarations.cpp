#include "script/check/declarations.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "script/model/limits.h"

namespace tickwork::script::check {

Declarations::Declarations(Program& into, syntax::Tree& parsed, Tree& checked, Reporter& errors)
    : program(into), syntax(parsed), tree(checked), reporter(errors) {
    for (const DataType& type : program.types) {
        if (type.kind != TypeKind::Handle && type.kind != TypeKind::Null && !type.name.starts_with('<'))
            built_in[type.name].type = &type;
    }
    built_in["int32"].type = program.core.int32;
    built_in["uint32"].type = program.core.uint32;
    listing.types = {program.core.string, program.core.variant, program.core.dictionary};
}

void Declarations::DeclareScripts(MeantOverride meant_override) {
    meant_override_ = std::move(meant_override);
    CompleteBuiltInEnums();
    // The names of all types come first, so that anything may use any of them.
    for (const syntax::Enum& declared : syntax.enums) DeclareEnum(declared);
    std::vector<std::tuple<DataType*, const syntax::Routine*, Context>> funcdefs;
    for (const syntax::Class& declared : syntax.classes) {
        Scope& scope = game.Open(declared.symbol.scope);
        if (declared.kind == syntax::Class::Kind::Mixin) {
            Claim(declared.symbol, scope).mixin = &declared;
            continue;
        }
        const bool is_class = declared.kind == syntax::Class::Kind::Class;
        DataType& type = AddType(is_class ? TypeKind::Class : TypeKind::Interface, declared.symbol, scope);
        type.is_abstract = declared.is_abstract;
        type.is_final = declared.is_final;
        classes[&type] = {.syntax = &declared, .has_mistake = declared.has_mistake};
        program.classes.push_back(&type);
        for (const syntax::Routine& routine : declared.funcdefs) {
            DataType& funcdef = AddType(TypeKind::Funcdef, routine.symbol, ScopeOf(type));
            funcdef.scope = type.QualifiedName();
            funcdefs.emplace_back(&funcdef, &routine, Context{&scope, &type});
        }
    }
    for (const syntax::Routine& routine : syntax.funcdefs) {
        Scope& scope = game.Open(routine.symbol.scope);
        funcdefs.emplace_back(&AddType(TypeKind::Funcdef, routine.symbol, scope), &routine, Context{&scope});
    }
    FindDataClasses();
    for (const syntax::Typedef& declared : syntax.typedefs) {
        Scope& scope = game.Open(declared.symbol.scope);
        const DataType* type = Resolve(*declared.type, {&scope}).type;
        Claim(declared.symbol, scope).type = type;
    }

    for (const auto& [funcdef, routine, context] : funcdefs) SetSignature(*funcdef, *routine, context);
    for (const DataType* type : program.classes) DeclareClass(program.Edit(*type), 0);
    RefuseEndlessClasses();
    for (const syntax::Routine& routine : syntax.functions) {
        Scope& scope = game.Open(routine.symbol.scope);
        const Function& function = AddFunction(routine, FunctionKind::Global, {&scope});
        if (routine.is_const || routine.is_override)
            reporter.Error(function.position, "only a method can be `const` or `override`");
        AddToScope(function, scope);
        definitions.push_back({&function, &routine});
    }
    for (const syntax::Variable& declared : syntax.globals) DeclareGlobal(declared);
}

void Declarations::ReportConflict(const Symbol& symbol, Position earlier) {
    const Place place = reporter.sources().PlaceOf(std::min(earlier, symbol.position));
    reporter.Error(std::max(earlier, symbol.position),
                   fmt::format("Name conflict: '{}' is declared twice", symbol.name),
                   place.line == 0 ? "" : fmt::format("{}:{} declares it too", place.file, place.line));
}

Entry& Declarations::Claim(const Symbol& symbol, Scope& scope) {
    Entry& entry = scope[symbol.name];
    if (entry.is_taken()) {
        ReportConflict(symbol, entry.position);
        return unnamed_entries_.emplace_back();
    }
    entry.position = symbol.position;
    return entry;
}

DataType& Declarations::AddType(TypeKind kind, const Symbol& symbol, Scope& scope) {
    Entry& entry = Claim(symbol, scope);
    DataType& type = program.AddType(kind, symbol);
    entry.type = &type;
    return type;
}

void Declarations::DeclareEnum(const syntax::Enum& declared) {
    Scope& scope = game.Open(declared.symbol.scope);
    const bool is_new = !scope[declared.symbol.name].is_taken();
    DataType& type = AddType(TypeKind::Enum, declared.symbol, scope);
    if (!is_new) return;
    Global* previous = nullptr;
    for (const syntax::Variable& value : declared.values) {
        previous = &globals.emplace_back(Global{.syntax = &value,
                                                .scope = &ScopeOf(type),
                                                .type = &type,
                                                .is_const = true,
                                                .is_enumerator = true,
                                                .previous = previous});
        Claim(value.symbol, ScopeOf(type)).global = previous;
        scope[value.symbol.name].enumerators.push_back(previous);
    }
}

void Declarations::DeclareGlobal(const syntax::Variable& declared) {
    Scope& scope = game.Open(declared.symbol.scope);
    const Typed typed = declared.type->is_auto() ? Typed{} : ResolveStored(*declared.type, {&scope});
    Claim(declared.symbol, scope).global = &globals.emplace_back(Global{&declared, &scope, typed.type, typed.is_const});
}

DataType& Declarations::AddFuncdef(const syntax::Routine& routine, Context context) {
    DataType& type = AddType(TypeKind::Funcdef, routine.symbol, context.owner ? ScopeOf(*context.owner) : built_in);
    if (context.owner != nullptr) type.scope = context.owner->Spelling();
    SetSignature(type, routine, context);
    return type;
}

void Declarations::SetSignature(DataType& funcdef, const syntax::Routine& routine, Context context) {
    Function& signature = AddFunction(routine, FunctionKind::Signature, context);
    funcdef.declared_in = std::exchange(signature.owner, nullptr);
    signature.scope = funcdef.scope;
    funcdef.signature = &signature;
    funcdefs_.push_back(&funcdef);
}

const DataType& Declarations::FuncdefFor(const Function& function) {
    for (const DataType* funcdef : funcdefs_) {
        if (function.HasSignatureOf(*funcdef->signature)) return *funcdef;
    }
    Function& signature = program.AddFunction({.kind = FunctionKind::Signature,
                                               .parameters = function.parameters,
                                               .result = function.result,
                                               .result_is_const = function.result_is_const,
                                               .returns_reference = function.returns_reference});
    for (Param& parameter : signature.parameters) parameter.default_value = nullptr;
    DataType& funcdef = program.AddType(TypeKind::Funcdef, {signature.Declaration({})});
    funcdef.signature = &signature;
    return *funcdefs_.emplace_back(&funcdef);
}

Param Declarations::ResolveParameter(const syntax::Parameter& parameter, Context context) {
    const Typed typed = Resolve(*parameter.type, context);
    Param param{std::string(parameter.name), typed.type, parameter.passing, typed.is_const, parameter.default_value,
                parameter.default_text};
    const bool is_shared = param.passing == Passing::InOut || (param.passing == Passing::In && param.is_const);
    if (!is_shared || !param.type->is_reference()) param.type = &RequireStorable(*param.type, parameter.position);
    if (param.passing != Passing::InOut || param.type->is_reference() || param.type->kind == TypeKind::Error)
        return param;
    if (!param.is_const) {
        reporter.Error(
            parameter.position,
            fmt::format("'{}' is a value, and only an object can be passed as `&inout`", param.type->Spelling()),
            "write `&in` to read it, `&out` to set it, or return the new value");
    }
    param.passing = Passing::In;
    return param;
}

Function& Declarations::AddFunction(const syntax::Routine& routine, FunctionKind kind, Context context) {
    Function function{routine.symbol, 0, kind, context.owner};
    if (context.owner != nullptr) function.scope.clear();
    const Typed result = routine.result != nullptr ? Resolve(*routine.result, context) : Typed{program.core.void_type};
    function.result = result.type;
    function.returns_reference = routine.returns_reference;
    if (routine.returns_reference ? !result.type->is_reference() : result.type->kind != TypeKind::Void)
        function.result = &RequireStorable(*result.type, function.position);
    function.result_is_const = result.is_const;
    for (const syntax::Parameter& parameter : routine.parameters) {
        if (!parameter.name.empty() && std::ranges::count(function.parameters, parameter.name, &Param::name) > 0)
            reporter.Error(parameter.position, fmt::format("there is a parameter '{}' already", parameter.name));
        function.parameters.push_back(ResolveParameter(parameter, context));
    }
    function.visibility = routine.visibility;
    function.is_const = routine.is_const;
    function.is_property = routine.is_property;
    function.is_final = routine.is_final;
    function.is_explicit = routine.is_explicit;
    function.is_constructor = routine.is_constructor;
    if (function.is_property) CheckAccessor(function);
    return program.AddFunction(std::move(function));
}

void Declarations::CheckAccessor(const Function& function) {
    const std::size_t count = function.parameters.size();
    const bool has_result = function.result->kind != TypeKind::Void;
    if (function.name.starts_with("get_")
            ? has_result && count <= 1
            : function.name.starts_with("set_") && !has_result && (count == 1 || count == 2))
        return;
    reporter.Error(function.position, "a `property` is written `T get_name()` or `void set_name(T value)`",
                   "either may take an index first");
}

void Declarations::AddOverload(std::vector<const Function*>& functions, const Function& function) {
    const bool has_error = std::ranges::count(function.parameters, program.core.error, &Param::type) > 0;
    const auto same =
        std::ranges::find_if(functions, [&](const Function* other) { return function.Overrides(*other); });
    if (same != functions.end() && !has_error) {
        ReportConflict(function, (*same)->position);
    } else if (functions.size() == kMaxNames) {
        reporter.Error(function.position, fmt::format("there are too many functions here: the limit is {}", kMaxNames));
    } else {
        functions.push_back(&function);
    }
}

void Declarations::AddToScope(const Function& function, Scope& scope) {
    Entry& entry = scope[function.name];
    AddOverload((entry.functions.empty() ? Claim(function, scope) : entry).functions, function);
}

void Declarations::Complete(const DataType& type) {
    if (type.kind != TypeKind::Array || !completed_.insert(type.id).second) return;
    Api api(*this);
    declare_array(api, type);
}

void Declarations::CompleteBuiltInEnums() {
    for (const DataType* listed : listing.types) {
        const DataType& type = *listed;
        for (const Enumerator& enumerator : type.enumerators) {
            const Node& value = tree.nodes.emplace_back(
                Node{.type = &type, .scalars = {ToSlot(static_cast<std::int32_t>(enumerator.value))}});
            Global& global = globals.emplace_back(
                Global{.type = &type, .is_const = true, .state = Global::State::Checked, .value = &value});
            ScopeOf(type)[enumerator.name].global = &global;
            built_in[enumerator.name].enumerators.push_back(&global);
        }
    }
}

bool Fits(const Function& function, const Function& signature) {
    const auto takes = [](const Param& own, const Param& given) {
        if (own.type->kind == TypeKind::Error || given.type->kind == TypeKind::Error) return true;
        if (own.type->is_reference() || own.passing == Passing::Out || given.passing == Passing::Out) {
            return own.type == given.type && own.passing == given.passing &&
                   (own.is_const || !given.is_const || own.passing == Passing::Value);
        }
        // A value is passed alike with `&in` and without.
        return own.type == given.type || (own.type->points_to_const && own.type->element == &given.type->target());
    };
    return function.result == signature.result && function.returns_reference == signature.returns_reference &&
           (!function.returns_reference || function.result_is_const == signature.result_is_const) &&
           std::ranges::equal(function.parameters, signature.parameters, takes);
}

bool IsComponent(const DataType& type) {
    const auto is_the_base = [](const DataType* base) { return base->is_built_in() && base->name == "Component"; };
    return type.is_managed && (is_the_base(&type) || std::ranges::any_of(type.ancestors, is_the_base));
}

}  // namespace tickwork::script::check
