// The bases, members and methods of the scripts' classes.

#include <algorithm>

#include <fmt/core.h>

#include "script/check/declarations.h"
#include "script/model/limits.h"

namespace tickwork::script::check {
namespace {

void AddAncestor(DataType& type, const DataType& ancestor) {
    if (!type.IsA(ancestor)) type.ancestors.push_back(&ancestor);
}

bool HasUnknownType(const Function& function) {
    return function.result->kind == TypeKind::Error || std::ranges::any_of(function.parameters, [](const Param& each) {
               return each.type->kind == TypeKind::Error;
           });
}

}  // namespace

/// Before any member is declared, since it decides what a handle to the class is.
void Declarations::FindDataClasses() {
    const auto base_of = [this](const DataType& type) -> const DataType* {
        const syntax::Class& declared = *classes.at(&type).syntax;
        for (const syntax::Name& name : declared.bases) {
            const Entry* entry = FindType(name, ContextOf(declared.symbol, nullptr));
            if (entry != nullptr && entry->type != nullptr && entry->type->kind == TypeKind::Class) return entry->type;
        }
        return nullptr;
    };
    for (const DataType* type : program.classes) {
        const DataType* root = type->kind == TypeKind::Class ? type : nullptr;
        for (int depth = 0; root != nullptr && !root->is_built_in() && depth <= kMaxInheritanceDepth; ++depth)
            root = base_of(*root);
        program.Edit(*type).is_data = root != nullptr && root->is_data;
    }
}

void Declarations::DeclareClass(DataType& type, int depth) {
    ClassInfo& info = classes.at(&type);
    if (info.state != ClassInfo::State::Named) return;
    info.state = ClassInfo::State::Declaring;
    const std::vector<const syntax::Class*> mixins = DeclareBases(type, depth);
    for (const syntax::Variable& field : info.syntax->fields) DeclareField(type, field, false);
    for (const syntax::Routine& method : info.syntax->methods) DeclareMethod(type, method, false);
    for (const syntax::Class* mixin : mixins) {
        for (const syntax::Variable& field : mixin->fields) DeclareField(type, field, true);
        for (const syntax::Routine& method : mixin->methods) DeclareMethod(type, method, true);
    }
    if (type.kind == TypeKind::Class && type.constructors.empty()) {
        const Function& constructor =
            program.AddFunction({{type.name, "", type.position}, 0, FunctionKind::Method, &type});
        program.Edit(constructor).result = program.core.void_type;
        program.Edit(constructor).is_constructor = true;
        type.constructors.push_back(&constructor);
        definitions.push_back({&constructor});
    }
    if (type.kind == TypeKind::Class && !type.is_abstract && !info.has_mistake) CheckInterfaces(type);
    info.state = ClassInfo::State::Declared;
}

/// Returns the mixins.
std::vector<const syntax::Class*> Declarations::DeclareBases(DataType& type, int depth) {
    ClassInfo& info = classes.at(&type);
    std::vector<const syntax::Class*> mixins;
    const auto add = [&](const syntax::Name& name, const syntax::Class& from) {
        const Context context = ContextOf(from.symbol, nullptr);
        const Entry* entry = FindType(name, context);
        if (entry != nullptr && entry->mixin != nullptr && &from == info.syntax && type.kind == TypeKind::Class) {
            if (std::ranges::count(mixins, entry->mixin) == 0) mixins.push_back(entry->mixin);
            info.has_mistake |= entry->mixin->has_mistake;
            return;
        }
        const DataType& base = *Resolve({name}, context).type;
        if (&from != info.syntax && base.kind == TypeKind::Class) {
            reporter.Error(name.position, "a mixin can list interfaces, but no class");
        } else {
            AddBase(type, base, name.position, depth);
        }
    };
    for (const syntax::Name& name : info.syntax->bases) add(name, *info.syntax);
    for (const syntax::Class* mixin : mixins) {
        for (const syntax::Name& name : mixin->bases) add(name, *mixin);
    }
    return mixins;
}

void Declarations::AddBase(DataType& type, const DataType& base, Position position, int depth) {
    ClassInfo& info = classes.at(&type);
    const auto refuse = [&](std::string message) {
        if (base.kind != TypeKind::Error) reporter.Error(position, std::move(message));
        info.has_mistake = true;
    };
    if (base.kind != TypeKind::Interface && (base.kind != TypeKind::Class || type.kind != TypeKind::Class))
        return refuse(fmt::format("'{}' cannot derive from '{}'", type.name, base.Spelling()));
    if (base.is_final) return refuse(fmt::format("'{}' is final, so nothing can derive from it", base.name));
    if (base.kind == TypeKind::Class && type.base != nullptr)
        return refuse("a class can derive from one class only; the others can be interfaces or mixins");
    if (const auto found = classes.find(&base); found != classes.end()) {
        const ClassInfo& inherited = found->second;
        if (inherited.state == ClassInfo::State::Declaring)
            return refuse(fmt::format("'{}' derives from itself", base.name));
        if (depth < kMaxInheritanceDepth) DeclareClass(program.Edit(base), depth + 1);
        if (inherited.state != ClassInfo::State::Declared || inherited.depth >= kMaxInheritanceDepth)
            return refuse(fmt::format("classes can derive from one another {} deep at most", kMaxInheritanceDepth));
        info.depth = std::max(info.depth, inherited.depth + 1);
        info.has_mistake |= inherited.has_mistake;
    }
    members_ += base.members.size() + base.ancestors.size();
    if (!HasRoomForMember(type.ancestors.size() + base.ancestors.size(), position)) {
        info.has_mistake = true;
        return;
    }
    AddAncestor(type, base);
    for (const DataType* ancestor : base.ancestors) AddAncestor(type, *ancestor);
    if (base.kind == TypeKind::Interface) return;
    type.base = &base;
    type.members = base.members;
    type.object_size = base.object_size;
    type.object_refs = base.object_refs;
    type.is_managed = base.is_managed;
}

/// `count` is how many of its kind the class has.
bool Declarations::HasRoomForMember(std::size_t count, Position position) {
    if (count < kMaxNames && ++members_ <= kMaxMembers) return true;
    reporter.Error(position,
                   fmt::format("there are too many members: a class can have {} of a kind, and all classes {}",
                               kMaxNames, kMaxMembers));
    return false;
}

void Declarations::DeclareField(DataType& type, const syntax::Variable& field, bool is_from_mixin) {
    const Symbol& symbol = field.symbol;
    if (type.kind == TypeKind::Interface)
        return reporter.Error(symbol.position, "an interface has no fields",
                              "a property can stand for one: `int hp { get; set; }`");
    if (!HasRoomForMember(type.members.size(), symbol.position)) return;
    const Member* same = type.FindMember(symbol.name);
    if (same != nullptr && same->visibility != Visibility::Hidden) {
        if (!is_from_mixin) ReportConflict(symbol, same->position);
        return;
    }
    const Typed typed = ResolveStored(*field.type, ContextOf(type, &type));
    if (typed.is_const)
        reporter.Error(symbol.position, "a field cannot be const", "declare the constant outside the class");
    Program::AddMember(type, {symbol, typed.type, &type, 0, field.visibility});
    classes.at(&type).fields.push_back(&field);
}

void Declarations::DeclareMethod(DataType& type, const syntax::Routine& method, bool is_from_mixin) {
    const Position position = method.symbol.position;
    const bool is_destructor = method.symbol.name.starts_with('~');
    if ((method.is_constructor || is_destructor) && (is_from_mixin || type.kind == TypeKind::Interface))
        return reporter.Error(position, "only a class can have a constructor or a destructor");
    if (!HasRoomForMember(type.methods.size(), position)) return;
    const FunctionKind kind = type.kind == TypeKind::Class ? FunctionKind::Method : FunctionKind::Signature;
    const Function& function = AddFunction(method, kind, ContextOf(type, &type));
    if (is_from_mixin &&
        std::ranges::any_of(type.methods, [&](const Function* own) { return own->Overrides(function); })) {
        program.functions.pop_back();
        return;
    }
    if (method.body != nullptr) definitions.push_back({&function, &method});
    if (function.attributes.rpc != Rpc::None) CheckRpc(function);
    if (method.is_constructor) return AddOverload(type.constructors, function);
    if (!is_destructor) {
        CheckOverride(function, method);
        return AddOverload(type.methods, function);
    }
    if (!type.is_managed && !classes.at(&type).has_mistake) {
        reporter.Error(position, "only a component or service can have a destructor",
                       "nothing can tell when other objects are collected");
    } else if (!function.parameters.empty()) {
        reporter.Error(position, "a destructor has no parameters");
    } else if (type.special.destructor != nullptr) {
        ReportConflict(function, type.special.destructor->position);
    } else {
        type.special.destructor = &function;
    }
}

void Declarations::CheckOverride(const Function& method, const syntax::Routine& declared) {
    const DataType& type = *method.owner;
    if (HasUnknownType(method)) return;
    const Function* namesake = nullptr;
    bool overrides = false;
    for (const DataType* ancestor : type.ancestors) {
        for (const Function* inherited : ancestor->methods) {
            if (inherited->name != method.name) continue;
            namesake = inherited;
            overrides |= HasUnknownType(*inherited);
            if (HasUnknownType(*inherited) || !method.Overrides(*inherited)) continue;
            const std::string theirs = inherited->Declaration({});
            if (inherited->is_final) return reporter.Error(method.position, fmt::format("'{}' is final", theirs));
            if (!method.HasSignatureOf(*inherited))
                return reporter.Error(method.position,
                                      fmt::format("this overrides '{}', and must return the same", theirs));
            overrides = true;
        }
    }
    if (overrides || !declared.is_override || classes.at(&type).has_mistake) return;
    std::string message =
        fmt::format("'{}' is marked as override, but no base has such a method", method.Declaration({}));
    if (const std::string meant = meant_override_ ? meant_override_(method.name) : ""; !meant.empty()) {
        message += fmt::format("; the callback is '{}'", meant);
    } else if (namesake != nullptr) {
        message +=
            fmt::format("; did you mean '{}'?", namesake->Declaration({.with_owner = false, .with_names = true}));
    }
    reporter.Error(method.position, message);
}

void Declarations::CheckRpc(const Function& method) {
    if (method.result->kind != TypeKind::Void)
        reporter.Error(method.position, "an RPC returns void: the caller does not wait for it");
    const auto is_sent = [](const Param& each) { return !each.name.empty() && each.passing <= Passing::In; };
    if (method.parameters.size() <= kMaxRpcParameters && std::ranges::all_of(method.parameters, is_sent)) return;
    reporter.Error(
        method.position,
        fmt::format("an RPC has at most {} parameters, each with a name, and passed by value or as `const T &in`",
                    kMaxRpcParameters));
}

void Declarations::CheckInterfaces(const DataType& type) {
    for (const DataType* ancestor : type.ancestors) {
        if (ancestor->kind != TypeKind::Interface) continue;
        for (const Function* method : ancestor->methods) {
            const Function* own = type.Implementation(*method);
            // One of its own with another result has been reported as a bad override.
            if (own != nullptr && (own->owner == &type || own->HasSignatureOf(*method))) continue;
            const auto is_unknown = [](const Function* each) { return HasUnknownType(*each); };
            if (std::ranges::any_of(type.FindMethods(method->name), is_unknown)) continue;
            reporter.Error(type.position,
                           fmt::format("'{}' lacks '{}'", type.name, method->Declaration({.with_names = true})));
        }
    }
}

/// Peels off the classes whose fields are all made of classes that have been peeled. What is left holds itself.
void Declarations::RefuseEndlessClasses() {
    std::vector<std::size_t> waiting(program.types.size());
    std::vector<std::vector<const DataType*>> holders(program.types.size());
    std::vector<const DataType*> finite;
    for (const DataType* type : program.classes) {
        for (const Member& member : type->members) {
            if (!classes.contains(member.type)) continue;
            ++waiting[type->id];
            holders[member.type->id].push_back(type);
        }
        if (waiting[type->id] == 0) finite.push_back(type);
    }
    for (std::size_t i = 0; i < finite.size(); ++i) {
        for (const DataType* holder : holders[finite[i]->id]) {
            if (--waiting[holder->id] == 0) finite.push_back(holder);
        }
    }
    const auto endless =
        std::ranges::find_if(program.classes, [&](const DataType* type) { return waiting[type->id] > 0; });
    if (endless == program.classes.end()) return;
    // Walking on from any of them leads into the circle.
    const Member* member = nullptr;
    std::set<std::uint32_t> seen;
    for (const DataType* type = *endless; seen.insert(type->id).second; type = member->type)
        member = &*std::ranges::find_if(type->members, [&](const Member& each) { return waiting[each.type->id] > 0; });
    reporter.Error(member->position,
                   fmt::format("'{0}' would hold itself without end; write `{0}@`", member->type->name));
}

}  // namespace tickwork::script::check
