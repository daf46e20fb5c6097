// The scripts' classes in the terms that C++ types are described in.

#include <algorithm>
#include <unordered_map>

#include "script/bind/backend.h"
#include "script/bind/callbacks.h"
#include "script/bind/declare.h"

namespace tickwork::script {
namespace {

using detail::ComponentType;

class Describer {
public:
    Describer(Bindings& bindings, const Registry& types) : bindings_(bindings), types_(types) {}

    void Fill(ManagedClass& managed, ComponentType& type) {
        const DataType& declared = *managed.type;
        type.abstract = !IsConcrete(declared);
        for (const DataType* ancestor : declared.ancestors) {
            type.attributes.runs_while_paused |= ancestor->attributes.runs_while_paused;
            if (const ComponentType* base = bindings_.ComponentTypeOf(*ancestor)) type.ancestors.push_back({base->id});
        }
        if (declared.kind == TypeKind::Interface) return;

        for (const Member& member : declared.members) {
            if (member.visibility != Visibility::Hidden) AddMember(member, managed, type);
        }
        for (const Function* method : ScriptMethods(declared)) {
            method->attributes.rpc != Rpc::None ? AddRpc(*method, type) : AddMethod(*method, managed, type);
        }
    }

    detail::DataClass DataClassOf(const DataType& declared) {
        const DataType* base = declared.base;
        return {.type = &TypeOf(declared),
                .base = base != nullptr && !base->is_built_in() ? &TypeOf(*base) : nullptr,
                .abstract = declared.is_abstract,
                .place = bindings_.program.sources.PlaceOf(declared.position)};
    }

private:
    void AddMember(const Member& member, ManagedClass& managed, ComponentType& type) {
        if (!member.is_injected) {
            managed.fields.push_back(&member);
            type.fields.push_back(FieldOf(member));
        } else if (member.type->kind == TypeKind::Handle) {
            managed.injections.push_back(&member);
            type.injections.push_back({.member = member.name,
                                       .service = member.type->element->Spelling(),
                                       .place = bindings_.program.sources.PlaceOf(member.position)});
        }
    }

    void AddMethod(const Function& function, ManagedClass& managed, ComponentType& type) {
        const bool overrides = function.name.starts_with("On") && FindOverridden(function) != nullptr;
        const auto* callback = std::ranges::find(detail::kCallbacks, function.name, &detail::CallbackInfo::name);
        if (overrides && callback != detail::kCallbacks.end())
            managed.callbacks.at(static_cast<std::size_t>(callback - detail::kCallbacks.begin())) = &function;

        std::optional<Method> method = DescribeMethod(types_, function);
        if (!method) return;
        method->invoke = InvokerFor(function, *method);
        const auto* hook = std::ranges::find(detail::kEditorHooks, function.name, &detail::EditorHookInfo::name);
        if (overrides && hook != detail::kEditorHooks.end())
            type.editor_hooks.at(static_cast<std::size_t>(hook - detail::kEditorHooks.begin())) = method->invoke;
        type.methods.push_back(std::move(*method));
    }

    /// Its arguments come as Values, so unlike another method it may take the scripts' own types.
    void AddRpc(const Function& function, ComponentType& type) {
        Method& method = type.methods.emplace_back(Method{.name = function.name, .attributes = function.attributes});
        for (const Param& parameter : function.parameters)
            method.parameters.push_back({parameter.name, &TypeOf(*parameter.type)});
    }

    Field FieldOf(const Member& member) {
        const Access open = member.is_const ? Access::ReadOnly : Access::Public;
        return {.name = member.name,
                .type = &TypeOf(*member.type),
                .access = member.visibility == Visibility::Public ? open : Access::Private,
                .attributes = member.attributes};
    }

    const Type& TypeOf(const DataType& declared) {
        if (declared.described != nullptr) return *declared.described;
        if (const auto known = described_.find(&declared); known != described_.end()) return *known->second;
        // It is opaque until it is complete, which is what a class that holds itself finds.
        Type type{.kind = Kind::Opaque, .name = declared.Spelling()};
        described_[&declared] = &bindings_.field_types.emplace_back(type);
        Complete(declared, type);
        if (type.kind != Kind::Opaque) described_[&declared] = &bindings_.field_types.emplace_back(std::move(type));
        return *described_[&declared];
    }

    /// Leaves opaque what no file can set.
    void Complete(const DataType& declared, Type& type) {
        const CoreTypes& core = bindings_.program.core;
        if (declared.kind == TypeKind::Enum) {
            type.kind = Kind::Enum;
            type.element = core.int32->described;
            type.size = type.element->size;
            type.enumerators = declared.enumerators;
        } else if (declared.kind == TypeKind::Array) {
            type.kind = Kind::Array;
            type.element = &TypeOf(*declared.element);
        } else if (declared.kind == TypeKind::Dictionary) {
            type.kind = Kind::Any;
            type.element = core.variant->described;
        } else if (declared.kind == TypeKind::Class && !declared.is_managed) {
            type.kind = Kind::Struct;
            type.attributes = declared.attributes;
            for (const Member& member : declared.members) type.fields.push_back(FieldOf(member));
        } else if (declared.kind == TypeKind::Handle && declared.element->is_data && !declared.element->is_built_in()) {
            type.kind = Kind::String;
            type.data_class = declared.element->QualifiedName();
        } else if (declared.kind == TypeKind::Handle) {
            const ComponentType* target = bindings_.ComponentTypeOf(*declared.element);
            if (target == nullptr || target->role != detail::Role::Component) return;
            type.kind = Kind::Reference;
            type.element = target;
        }
    }

    Bindings& bindings_;
    const Registry& types_;
    std::unordered_map<const DataType*, const Type*> described_;  ///< Never iterated.
};

}  // namespace

void DescribeClasses(const std::shared_ptr<Bindings>& bindings, detail::ProjectData& project) {
    for (std::size_t i = 0; i < detail::kCallbackCount; ++i)
        bindings->callback_parameters[i] = ParametersOf(project.types, static_cast<Callback>(i));

    // All are listed before any is filled, since fields and bases can name a later one.
    std::vector<ComponentType*> added;
    for (ManagedClass& managed : bindings->classes) {
        ComponentType type{{.name = managed.type->QualifiedName(), .attributes = managed.type->attributes}};
        type.role = managed.role;
        type.place = bindings->program.sources.PlaceOf(managed.type->position);
        managed.described = added.emplace_back(&project.types.AddComponentType(nullptr, std::move(type)));
    }
    Describer describer(*bindings, project.types);
    for (std::size_t i = 0; i < added.size(); ++i) {
        describer.Fill(bindings->classes[i], *added[i]);
        AttachBackend(bindings, bindings->classes[i], *added[i]);
    }
    for (const DataType* type : bindings->data_classes) project.types.AddDataClass(describer.DataClassOf(*type));
}

}  // namespace tickwork::script
