// What a name in an expression means: a local, then a member, and then what the nearest namespace has.

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "script/check/checker.h"

namespace tickwork::script::check {
namespace {

Functions Accessors(Functions functions) {
    std::erase_if(functions, [](const Function* function) { return !function->is_property; });
    return functions;
}

bool IsAccessorOf(const Function* function, std::string_view name) {
    return function != nullptr && function->is_property && std::string_view(function->name).substr(4) == name;
}

/// A call looks past an enumerator, so that `enum Act { Wait }` leaves `Wait(1)` its meaning.
bool CanBeMeant(const Entry& entry, bool is_called) { return !is_called || entry.is_taken(); }

}  // namespace

Node* Checker::CheckName(const syntax::Name& name, bool is_called) {
    if (name.is_plain()) {
        if (Node* local = FindLocal(*frame_, name.text)) return local;
        if (name.text == "this" && frame_->has_this) return This(*frame_);
        // Only once the name is known to be a member may an anonymous function capture `this` for it.
        const Node* member = frame_->has_this ? FindMember(Zero(*frame_->context.owner), name.text) : nullptr;
        if (member != nullptr && !YieldsToGame(*member, name, is_called)) return FindMember(This(*frame_), name.text);
    } else if (Node* inherited = FindInheritedMethod(name)) {
        return inherited;
    }
    Node* hidden = nullptr;
    for (const Scope* scope : declarations_.ScopesFor(name, frame_->context)) {
        Node* found = FindInScope(*scope, name);
        if (found == nullptr) continue;
        const Entry* entry = scope->Find(name.text);
        if (entry == nullptr || CanBeMeant(*entry, is_called)) return found;
        if (hidden == nullptr) hidden = found;
    }
    return hidden != nullptr ? hidden : RefuseName(name);
}

bool Checker::YieldsToGame(const Node& member, const syntax::Name& name, bool is_called) const {
    if (member.kind != Kind::Overloads || !std::ranges::all_of(member.pending->functions, &Function::yields_to_game))
        return false;
    return std::ranges::any_of(declarations_.ScopesFor(name, frame_->context), [&](const Scope* scope) {
        const Entry* entry = scope->Find(name.text);
        return entry != nullptr && CanBeMeant(*entry, is_called);
    });
}

Node* Checker::FindLocal(Frame& frame, std::string_view name) {
    for (Variable* variable : std::views::reverse(frame.locals)) {
        if (variable->name != name) continue;
        if (variable->constant == nullptr) return Local(variable);
        Node* constant = Duplicate(*variable->constant);
        constant->position = position_;
        constant->is_const = true;
        return constant;
    }
    return frame.outer != nullptr && name != "this" ? Capture(frame, name) : nullptr;
}

Node* Checker::This(Frame& frame) {
    Node* self = frame.outer != nullptr ? Capture(frame, "this") : Local(frame.body->receiver);
    self = Duplicate(*Object(self));
    self->is_const = frame.is_this_const;
    return self;
}

Node* Checker::FindMember(Node* object, std::string_view name) {
    const DataType& type = *object->type;
    const Member* field = type.FindMember(name);
    if (field != nullptr && field->visibility == Visibility::Hidden) field = nullptr;
    // In an accessor, the property's name means the field of that name.
    if (field == nullptr || !IsAccessorOf(frame_->function, name) || !frame_->has_this ||
        !frame_->context.owner->IsA(*field->owner)) {
        Functions getters = Accessors(MethodsOf(type, fmt::format("get_{}", name)));
        Functions setters = Accessors(MethodsOf(type, fmt::format("set_{}", name)));
        if (!getters.empty() || !setters.empty()) return Property(name, std::move(getters), std::move(setters), object);
    }
    if (field != nullptr) {
        if (!CanReach(field->visibility, field->owner)) {
            return Fail(position_, fmt::format("'{}' is {} in '{}'", name,
                                               field->visibility == Visibility::Private ? "private" : "protected",
                                               field->owner->name));
        }
        return FieldOf(object, *field);
    }
    Functions methods = MethodsOf(type, name);
    if (methods.empty()) return nullptr;
    Node* overloads = Waiting(Kind::Overloads, {.name = name, .functions = std::move(methods)}, object);
    overloads->is_virtual = true;
    return overloads;
}

Node* Checker::FindInScope(const Scope& scope, const syntax::Name& name) {
    const Entry* entry = scope.Find(name.text);
    if (entry == nullptr || entry->global == nullptr || !IsAccessorOf(frame_->function, name.text)) {
        const auto accessors = [&](std::string_view prefix) {
            const Entry* found = scope.Find(fmt::format("{}{}", prefix, name.text));
            return found != nullptr ? Accessors(found->functions) : Functions();
        };
        Functions getters = accessors("get_");
        Functions setters = accessors("set_");
        if (!getters.empty() || !setters.empty())
            return Property(name.text, std::move(getters), std::move(setters), nullptr);
    }
    if (entry == nullptr) return nullptr;
    if (entry->global != nullptr) return UseGlobal(*entry->global);
    if (!entry->functions.empty()) return Waiting(Kind::Overloads, {.name = name.text, .functions = entry->functions});
    if (entry->type != nullptr) return Waiting(Kind::TypeName, {.name = name.text, .type = entry->type});
    if (entry->enumerators.size() == 1) return UseGlobal(*entry->enumerators.front());
    if (entry->enumerators.empty()) return nullptr;
    return Waiting(Kind::Enumerators, {.name = name.text, .enumerators = entry->enumerators});
}

/// `Base::Method`, which runs that class's own version on `this`. The class's statics of the name are candidates too.
Node* Checker::FindInheritedMethod(const syntax::Name& name) {
    if (!frame_->has_this || name.scopes.empty()) return nullptr;
    syntax::Name class_name = name;
    class_name.text = class_name.scopes.back();
    class_name.scopes.pop_back();
    const DataType* base = frame_->context.owner;
    const Entry* entry = declarations_.FindType(class_name, frame_->context);
    while (base != nullptr && (entry != nullptr ? base != entry->type : base->name != class_name.text))
        base = base->base;
    if (base == nullptr) return nullptr;
    const Node* found = FindMember(Zero(*base), name.text);
    if (found == nullptr) return nullptr;
    Node* member = FindMember(Retype(This(*frame_), *base), name.text);
    member->is_virtual = false;
    if (member->kind != Kind::Overloads) return member;
    Pending both = *member->pending;
    std::erase_if(both.functions, [](const Function* each) { return each->kind == FunctionKind::Signature; });
    std::ranges::copy_if(base->statics, std::back_inserter(both.functions),
                         [&](const Function* each) { return each->name == name.text; });
    return both.functions.empty() ? nullptr : Waiting(Kind::Overloads, std::move(both), member->receiver);
}

Node* Checker::Property(std::string_view name, Functions getters, Functions setters, Node* receiver) {
    // An accessor of the wrong shape has been reported.
    std::erase_if(setters, [](const Function* setter) { return setter->parameters.empty(); });
    if (getters.empty() && setters.empty()) return Failed();
    const DataType* type = getters.empty() ? setters.front()->parameters.back().type : getters.front()->result;
    if (type->kind == TypeKind::Error) return Failed();
    Node* node = Waiting(Kind::Property, {.name = name, .functions = std::move(getters), .setters = std::move(setters)},
                         receiver);
    node->type = type;
    node->in_property = true;
    node->is_virtual = true;
    return node;
}

Node* Checker::CheckMember(const Expression& expression) {
    Node* object = Whole(Check(*expression.first));
    if (object->is_error()) return object;
    Node* member = FindMember(object, expression.text);
    return member != nullptr ? member : RefuseMember(*object->type, expression.text);
}

bool Checker::CanReach(Visibility visibility, const DataType* owner) const {
    const DataType* here = frame_->context.owner;
    if (visibility == Visibility::Public || frame_->is_trusted) return true;
    return here != nullptr && (visibility == Visibility::Protected ? here->IsA(*owner) : here == owner);
}

}  // namespace tickwork::script::check
