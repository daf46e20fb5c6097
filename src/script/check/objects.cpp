// How values are made and copied.

#include <algorithm>

#include <fmt/core.h>

#include "script/check/checker.h"

namespace tickwork::script::check {
namespace {

/// The first of these that takes just another of the type without copying it, and returns `result` if that is given.
const Function* FindTakingOwn(const Functions& functions, const DataType& type, const DataType* result = nullptr) {
    const auto found = std::ranges::find_if(functions, [&](const Function* each) {
        if (each->parameters.size() != 1 || (result != nullptr && each->result != result)) return false;
        const Param& other = each->parameters.front();
        if (result != nullptr) return other.passing != Passing::Out && type.IsA(other.type->target());
        return other.type == &type &&
               (other.passing == Passing::InOut || (other.passing == Passing::In && other.is_const));
    });
    return found == functions.end() ? nullptr : *found;
}

bool NeedsNoArguments(const Function* function) {
    return std::ranges::all_of(function->parameters, [](const Param& each) { return each.default_value != nullptr; });
}

}  // namespace

Node* Checker::Construct(const DataType& type, const Arguments& arguments) {
    Node* only = arguments.size() == 1 && arguments[0].name.empty() ? arguments[0].value : nullptr;
    if (type.kind == TypeKind::Error) return CallBest("", {}, Failed(), arguments);
    if (only != nullptr && only->kind == Kind::Overloads && only->receiver != nullptr && type.kind == TypeKind::Funcdef)
        return MakeDelegate(only, type);
    if (only != nullptr && (type.is_primitive() || type.kind == TypeKind::Handle || type.kind == TypeKind::Funcdef))
        return Convert(only, {type.kind == TypeKind::Funcdef ? type.handle : &type}, Mode::Explicit);
    if (&declarations_.RequireStorable(type, position_) != &type) return Failed();
    declarations_.Complete(type);
    if (arguments.empty()) return DefaultValue(type);
    if (only == nullptr) return CallConstructor(type, arguments);
    if (only->type->kind == TypeKind::Variant) return Copy(Convert(only, {&type}, Mode::Explicit));
    if (const MaybeConversion method = FindByMethod(*only, {&type, true}, {"opConv", "opImplConv"}))
        return method->apply(only);
    const MaybeConversion same = FindConversion(*only, {&type, true}, Mode::Standard);
    const std::optional<Match> match = BestOverload(type.constructors, nullptr, arguments);
    if (same && (!match || match->cost > same->cost)) return Copy(same->apply(only));
    return CallConstructor(type, arguments);
}

Node* Checker::CallConstructor(const DataType& type, const Arguments& arguments) {
    return CallBest(type.name, type.constructors, nullptr, arguments);
}

Node* Checker::DefaultValue(const DataType& type) {
    if (type.kind == TypeKind::Array || type.kind == TypeKind::Dictionary) {
        Node* empty = Make(Kind::New, type);
        empty->is_fresh = true;
        return empty;
    }
    if (type.kind == TypeKind::Class && !type.is_built_in()) {
        if (type.special.make != nullptr) return CallConstructor(type, {});
    } else if (type.special.make != nullptr) {
        return Call({type.special.make}, nullptr);
    }
    if (type.kind != TypeKind::Class) return Zero(type);
    if (declarations_.MayBeSkipped("", &type)) return Failed();
    return Fail(position_, fmt::format("'{}' has no constructor without parameters", type.name),
                fmt::format("give it arguments, or hold it by a handle: `{}@`", type.name));
}

Node* Checker::Copy(Node* value) {
    const DataType& type = *value->type;
    const bool has_copier = type.kind == TypeKind::Class && type.special.copy != nullptr;
    const bool holds_object = type.is_reference() || (type.kind == TypeKind::Variant && value->kind != Kind::Constant);
    // A class's own code may notice even the copy of a new object, so that one is not left out.
    if (!holds_object || (value->is_fresh && !has_copier)) return value;
    Node* copy = nullptr;
    if (has_copier) {
        copy = Call({type.special.copy, 0, {value}}, nullptr);
    } else if (type.kind == TypeKind::Variant || type.kind == TypeKind::Array || type.kind == TypeKind::Dictionary) {
        copy = Support(type.kind == TypeKind::Variant ? program_.support.copy_variant : program_.support.copy, type,
                       {value});
    } else {
        if (declarations_.MayBeSkipped("", &type)) return Failed();
        return Fail(value->position,
                    fmt::format("'{}' cannot be copied, as it has no constructor without parameters", type.name),
                    fmt::format("hold it by a handle: `{}@`", type.name));
    }
    copy->is_fresh = true;
    return copy;
}

Node* Checker::Own(Node* value) { return value->is_fresh ? value : Copy(value); }

Node* Checker::InitialValue(const syntax::Variable& variable, Typed& typed) {
    position_ = variable.symbol.position;
    if (variable.value == nullptr && typed.type == nullptr) {
        typed = declarations_.Resolve(*variable.type, frame_->context);
        return Failed();
    }
    if (variable.arguments) return Construct(*typed.type, CheckArguments(*variable.arguments));
    if (variable.value == nullptr) return DefaultValue(*typed.type);
    Node* value = Check(*variable.value);
    if (typed.type == nullptr) {
        value = ValueOrFunction(value);
        typed = Deduce(*variable.type, *value);
    }
    return InitialValueFrom(value, *typed.type);
}

/// `auto` is a handle wherever there can be one.
Typed Checker::Deduce(const syntax::TypeName& written, const Node& value) {
    const DataType& type = value.type->target();
    const bool asks_for_handle = !written.suffixes.empty();
    if (written.suffixes.size() > 1 || (asks_for_handle && written.suffixes[0] == syntax::TypeName::Suffix::Array))
        return declarations_.Resolve(written, frame_->context);
    if (type.is_reference()) return {written.is_const || IsObjectConst(value) ? type.const_handle : type.handle};
    if (asks_for_handle && !value.is_error())
        reporter_.Error(written.name.position, fmt::format("there are no handles to '{}'", type.Spelling()));
    return {&declarations_.RequireStorable(type, written.name.position), written.is_const};
}

Node* Checker::InitialValueFrom(Node* value, const DataType& type) {
    if (type.is_managed && value->type->target().IsA(type) && !value->is_fresh && IsComponent(type)) {
        return Fail(position_,
                    fmt::format("this would be a copy, and not the {0} in the world; write `{0}@`", type.name));
    }
    const bool is_of_its_kind = FindConversion(*value, {&type, true}, Mode::Standard).has_value();
    if (is_of_its_kind) return Copy(Convert(value, {&type, true}));
    // What is of another type is assigned to a new one, if it can be.
    const bool can_be_made = type.kind != TypeKind::Class || type.special.make != nullptr;
    if (can_be_made && type.kind != TypeKind::Array && value->type->kind != TypeKind::Variant &&
        BestOverload(MethodsOf(type, "opAssign"), nullptr, {{value}})) {
        Nodes steps;
        value = Temporary(value->is_pending() ? value : Value(value), steps);
        Variable* made = NewVariable(type);
        steps.insert(steps.end(), {Let(made, DefaultValue(type)), Assign(Local(made), value), Local(made)});
        return Sequence(std::move(steps));
    }
    return Own(Convert(value, {&type, true}));
}

void Checker::DeclareSpecials(DataType& type) {
    const auto declare = [&](const char* name, FunctionKind kind, const DataType* result, bool takes_other) {
        Function function{{name, "", type.position}, 0, kind, &type, {}, result};
        if (takes_other) function.parameters = {{"other", &type, Passing::In, true}};
        function.is_generated = true;
        return generated_.emplace_back(&program_.AddFunction(std::move(function)));
    };
    SpecialFunctions& special = type.special;
    if (FindTakingOwn(type.FindMethods("opEquals"), type, core_.boolean) != nullptr)
        special.equals = declare("<equals>", FunctionKind::Method, core_.boolean, true);
    if (FindTakingOwn(type.FindMethods("opCmp"), type, core_.int32) != nullptr)
        special.compare = declare("<compare>", FunctionKind::Method, core_.int32, true);
    if (type.kind != TypeKind::Class) return;
    if (special.assign == nullptr) special.assign = declare("<assign>", FunctionKind::Method, core_.void_type, true);
    if (type.is_abstract) return;
    if (special.make == nullptr &&
        (type.constructors.empty() || std::ranges::any_of(type.constructors, NeedsNoArguments)))
        special.make = declare("<make>", FunctionKind::Global, &type, false);
    if (type.is_data) return;
    if (special.copy == nullptr && (special.make != nullptr || FindTakingOwn(type.constructors, type) != nullptr))
        special.copy = declare("<copy>", FunctionKind::Global, &type, true);
}

void Checker::DefineSpecial(const Function& function) {
    const DataType& type = *function.owner;
    Frame frame{declarations_.ContextOf(type, &type)};
    const Entering entering(*this, frame);
    position_ = type.position;
    Body& body = StartBody(frame, program_.Edit(function));
    // The other object is only read, even by an operator that does not promise so.
    for (Variable* other : body.parameters) other->is_const = false;
    frame.is_trusted = true;
    Node* other = body.parameters.empty() ? nullptr : Local(body.parameters[0]);
    Node* result = nullptr;
    if (&function == type.special.make) {
        result = type.constructors.empty() ? MakeMemberwise(type) : CallConstructor(type, {});
    } else if (&function == type.special.copy) {
        result = MakeCopy(other);
    } else if (&function == type.special.assign) {
        const Function* own = FindTakingOwn(type.FindMethods("opAssign"), type);
        result = Block({own != nullptr ? Call({own, 0, {other}}, Local(body.receiver))
                                       : AssignMembers(Local(body.receiver), other)});
    } else {
        const char* name = &function == type.special.equals ? "opEquals" : "opCmp";
        result = Call({FindTakingOwn(type.FindMethods(name), type, function.result), 0, {other}}, Local(body.receiver));
    }
    body.code = At(type.position, Make(Kind::Return, *core_.void_type, {result}));
}

Node* Checker::MakeMemberwise(const DataType& type) {
    Nodes steps;
    Node* object = Temporary(Make(Kind::New, type), steps);
    for (const Member& member : type.members)
        steps.push_back(Store(FieldOf(object, member), DefaultValue(*member.type)));
    steps.push_back(object);
    return Sequence(std::move(steps));
}

Node* Checker::MakeCopy(Node* other) {
    const DataType& type = *other->type;
    if (const Function* constructor = FindTakingOwn(type.constructors, type))
        return Call({constructor, 0, {other}}, nullptr);
    Nodes steps;
    Node* copy = Temporary(DefaultValue(type), steps);
    steps.insert(steps.end(), {Call({type.special.assign, 0, {other}}, copy, false), copy});
    return Sequence(std::move(steps));
}

Node* Checker::AssignMembers(Node* to, Node* from) {
    Nodes steps;
    for (const Member& member : to->type->members) {
        // A copy of a component is not that component.
        if ((member.visibility == Visibility::Hidden && to->type->is_managed) || member.type->kind == TypeKind::Error)
            continue;
        Node* value = FieldOf(from, member);
        Node* place = FieldOf(to, member);
        steps.push_back(member.type->is_reference() ? AssignMemberwise(place, value) : Store(place, Copy(value)));
    }
    return Block(std::move(steps));
}

}  // namespace tickwork::script::check
