// The scripts' classes in the terms that C++ types are described in.

#include <algorithm>
#include <map>

#include "script/calls.h"
#include "script/program.h"
#include "script/script_system.h"

namespace tickwork::script {
namespace {

using detail::ComponentType;

class Describer {
public:
    Describer(Vm& vm, Program& program) : vm_(vm), program_(program) {}

    void Fill(const ClassDeclaration& declared, ComponentType& type) {
        const Shape& shape = vm_.ShapeOf(declared);
        type.abstract = !IsConcrete(shape);
        for (const std::size_t base : declared.bases) {
            if (program_.types[base] != nullptr) type.ancestors.push_back({program_.types[base]->id});
        }
        if (declared.is_interface) return;

        for (const Member& member : shape.members) {
            if (!member.injected) {
                type.fields.push_back(FieldOf(shape, member));
            } else if (member.shape->form == Form::Handle) {
                type.injections.push_back({.member = member.name,
                                           .service = Tidy(member.shape->element->Name()),
                                           .place = program_.outline.FindMember(declared, member.name)->place});
            }
        }
        for (std::size_t i = 0; i < detail::kCallbackCount; ++i) {
            const auto callback = static_cast<Callback>(i);
            if (FindCallback(shape, callback) != nullptr) type.thunks[i] = ThunkFor(callback);
        }
        for (auto& [function, method] : DescribedMethods(shape)) {
            method.invoke = InvokerFor(IndexOf(declared), type.methods.size(), method.result);
            const auto* hook = std::ranges::find(detail::kEditorHooks, method.name, &detail::EditorHookInfo::name);
            const asIScriptFunction* own =
                hook != detail::kEditorHooks.end() ? FindOverride(shape, hook->name) : nullptr;
            if (own != nullptr &&
                std::string(own->GetDeclaration(false)) == std::string(function->GetDeclaration(false)))
                type.editor_hooks.at(static_cast<std::size_t>(hook - detail::kEditorHooks.begin())) = method.invoke;
            type.methods.push_back(std::move(method));
        }
        AddRpcs(shape, type);
    }

private:
    /// Their arguments come as Values, so unlike other methods they may take the scripts' own types.
    void AddRpcs(const Shape& shape, ComponentType& type) {
        for (asUINT i = 0; i < shape.info->GetMethodCount(); ++i) {
            const asIScriptFunction& function = *shape.info->GetMethodByIndex(i, false);
            const Declaration* declared = program_.outline.FindMember(*shape.declaration, function.GetName());
            if (declared == nullptr || declared->attributes.rpc == Rpc::None) continue;
            if (std::ranges::count(type.methods, declared->name, &Method::name) > 0) continue;
            Method& method =
                type.methods.emplace_back(Method{.name = declared->name, .attributes = declared->attributes});
            for (asUINT k = 0; k < function.GetParamCount(); ++k) {
                int id = 0;
                const char* name = nullptr;
                function.GetParam(k, &id, nullptr, &name);
                method.parameters.push_back({name != nullptr ? name : "", &TypeOf(vm_.ShapeOf(id))});
            }
        }
    }

    [[nodiscard]] std::size_t IndexOf(const ClassDeclaration& declared) const {
        return static_cast<std::size_t>(&declared - program_.outline.classes.data());
    }

    Field FieldOf(const Shape& owner, const Member& member) {
        Field field{.name = member.name, .type = &TypeOf(*member.shape)};
        field.access = member.is_public ? Access::Public : Access::Private;
        if (const Declaration* declared = program_.outline.FindMember(*owner.declaration, member.name)) {
            field.attributes = declared->attributes;
        }
        return field;
    }

    const Type& TypeOf(const Shape& shape) {
        if (shape.described != nullptr) return *shape.described;
        if (const auto known = described_.find(&shape); known != described_.end()) return *known->second;
        // It is opaque until it is complete, which is what a class that holds itself finds.
        Type type{.kind = Kind::Opaque, .name = Tidy(shape.Name())};
        described_[&shape] = &program_.field_types.emplace_back(type);
        if (shape.form == Form::Enum) {
            DescribeEnum(*shape.info, type);
        } else if (shape.form == Form::Array) {
            type.kind = Kind::Array;
            type.element = &TypeOf(*shape.element);
        } else if (shape.form == Form::Object && shape.declaration != nullptr && !shape.IsManaged()) {
            type.kind = Kind::Struct;
            type.attributes = shape.declaration->attributes;
            for (const Member& member : shape.members) type.fields.push_back(FieldOf(shape, member));
        } else if (const ComponentType* target =
                       shape.form == Form::Handle ? ComponentTypeOf(*shape.element) : nullptr) {
            type.kind = Kind::Reference;
            type.element = target;
        }
        if (type.kind != Kind::Opaque) described_[&shape] = &program_.field_types.emplace_back(std::move(type));
        return *described_[&shape];
    }

    void DescribeEnum(const asITypeInfo& info, Type& type) {
        type.kind = Kind::Enum;
        type.element = vm_.ShapeOf(asTYPEID_INT32).described;
        type.size = type.element->size;
        for (asUINT i = 0; i < info.GetEnumValueCount(); ++i) {
            int value = 0;
            const char* name = info.GetEnumValueByIndex(i, &value);
            type.enumerators.push_back({name, value});
        }
    }

    /// Null for anything but a component.
    [[nodiscard]] const ComponentType* ComponentTypeOf(const Shape& shape) const {
        const ComponentType* type =
            shape.declaration != nullptr ? program_.types[IndexOf(*shape.declaration)] : nullptr;
        if (shape.form == Form::Proxy) type = static_cast<const ComponentType*>(shape.described);
        return type != nullptr && type->role == detail::Role::Component ? type : nullptr;
    }

    Vm& vm_;
    Program& program_;
    std::map<const Shape*, const Type*> described_;
};

}  // namespace

void DescribeClasses(Vm& vm, const std::shared_ptr<Program>& program, detail::ProjectData& project) {
    // All are listed before any is filled, since fields and bases can name a later one.
    std::vector<std::pair<const ClassDeclaration*, ComponentType*>> added;
    for (const ClassDeclaration& declared : program->outline.classes) {
        const std::size_t index = program->types.size();
        program->types.push_back(nullptr);
        if (!declared.role) continue;
        ComponentType type{{.name = declared.name,
                            .size = sizeof(Cell),
                            .alignment = alignof(Cell),
                            .attributes = declared.attributes}};
        type.role = *declared.role;
        type.place = declared.place;
        type.backend = MakeBackend(program, index);
        added.emplace_back(&declared, &project.types.AddComponentType(nullptr, std::move(type)));
        program->types.back() = added.back().second;
    }
    Describer describer(vm, *program);
    for (const auto& [declared, type] : added) describer.Fill(*declared, *type);
}

}  // namespace tickwork::script
