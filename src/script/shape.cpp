#include "script/shape.h"

#include <algorithm>
#include <cstring>

#include "base/fail.h"
#include "script/proxy.h"
#include "script/vm.h"

namespace tickwork::script {
namespace {

const Type* DescribePrimitive(const TypeTable& types, int id) {
    // In the order of their type ids.
    static constexpr std::array kKeys{
        detail::KeyOf<bool>(),          detail::KeyOf<std::int8_t>(),   detail::KeyOf<std::int16_t>(),
        detail::KeyOf<std::int32_t>(),  detail::KeyOf<std::int64_t>(),  detail::KeyOf<std::uint8_t>(),
        detail::KeyOf<std::uint16_t>(), detail::KeyOf<std::uint32_t>(), detail::KeyOf<std::uint64_t>(),
        detail::KeyOf<float>(),         detail::KeyOf<double>()};
    return types.Find(kKeys.at(static_cast<std::size_t>(id - asTYPEID_BOOL)));
}

Form FormOf(const asITypeInfo& info, const Type* described) {
    const asDWORD flags = info.GetFlags();
    const std::string_view name = info.GetName();
    if ((flags & asOBJ_ENUM) != 0) return Form::Enum;
    if ((flags & asOBJ_FUNCDEF) != 0) return Form::Function;
    if ((flags & asOBJ_SCRIPT_OBJECT) != 0) return Form::Object;
    if (name == "array") return Form::Array;
    if (name == "dictionary") return Form::Dictionary;
    if (name == "dictionaryValue") return Form::Variant;
    if (described == nullptr) return Form::Other;
    return (flags & asOBJ_REF) != 0 && info.GetFactoryCount() == 0 ? Form::Proxy : Form::Native;
}

void ListMembers(Vm& vm, Shape& shape) {
    const Outline& outline = vm.program().outline;
    if (*shape.info->GetNamespace() != '\0') {
        shape.declaration = outline.FindClass(Qualify(shape.info->GetNamespace(), shape.info->GetName()));
    }
    for (asUINT i = 0; i < shape.info->GetPropertyCount(); ++i) {
        const char* name = nullptr;
        int id = 0;
        int offset = 0;
        bool is_private = false;
        bool is_protected = false;
        bool is_reference = false;
        shape.info->GetProperty(i, &name, &id, &is_private, &is_protected, &offset, &is_reference);
        if (std::string_view(name) == kOwnerField) continue;
        Member member{.name = name, .shape = &vm.ShapeOf(id), .offset = static_cast<std::size_t>(offset)};
        member.indirect = member.shape->form != Form::Handle && (is_reference || member.shape->counted);
        member.is_public = !is_private && !is_protected;
        if (const Declaration* declared = shape.declaration ? outline.FindMember(*shape.declaration, name) : nullptr) {
            member.injected = declared->inject;
            member.renamed_from = declared->attributes.renamed_from;
        }
        shape.members.push_back(std::move(member));
    }
}

bool Nests(const asITypeInfo& type) {
    std::vector<const asITypeInfo*> reached;
    const auto reach = [&](int id) {
        if ((id & asTYPEID_OBJHANDLE) != 0 || (id & (asTYPEID_SCRIPTOBJECT | asTYPEID_TEMPLATE)) == 0) return;
        const asITypeInfo* part = type.GetEngine()->GetTypeInfoById(id);
        if (std::ranges::count(reached, part) == 0) reached.push_back(part);
    };
    const auto visit = [&](const asITypeInfo& whole) {
        if (whole.GetSubTypeCount() > 0) reach(whole.GetSubTypeId());
        for (asUINT i = 0; i < whole.GetPropertyCount(); ++i) {
            int id = 0;
            whole.GetProperty(i, nullptr, &id);
            reach(id);
        }
    };
    visit(type);
    for (std::size_t next = 0; next != reached.size();) visit(*reached[next++]);
    return std::ranges::count(reached, &type) > 0;
}

bool HasCopyConstructor(const asITypeInfo& type) {
    for (asUINT i = 0; i < type.GetFactoryCount(); ++i) {
        const asIScriptFunction& factory = *type.GetFactoryByIndex(i);
        int id = 0;
        asDWORD flags = 0;
        if (factory.GetParamCount() != 1 || factory.GetParam(0, &id, &flags) < 0) continue;
        if (id == type.GetTypeId() && (flags & asTM_INREF) != 0) return true;
    }
    return false;
}

Slot Made(const Shape& shape, void* object) {
    if (object == nullptr)
        Fail("a {} can be made or copied here only with a constructor without parameters; use a handle",
             shape.info->GetName());
    return {.pointer = object};
}

}  // namespace

const Shape& Vm::ShapeOf(int id) {
    id &= ~asTYPEID_HANDLETOCONST;
    const auto [entry, added] = shapes_.try_emplace(id);
    Shape& shape = entry->second;  // Listed before it is filled, since a class can lead back to itself.
    if (!added) return shape;
    shape.vm = this;
    shape.id = id;
    shape.in_place = true;
    if (id <= asTYPEID_DOUBLE) {
        if (id == asTYPEID_VOID) return shape;
        shape.form = Form::Native;
        shape.described = DescribePrimitive(project_.types, id);
        shape.size = shape.described->size;
        return shape;
    }
    shape.info = engine_->GetTypeInfoById(id);
    shape.info->AddRef();
    if ((id & asTYPEID_OBJHANDLE) != 0 && (shape.info->GetFlags() & asOBJ_ASHANDLE) == 0) {
        shape.form = Form::Handle;
        shape.size = sizeof(void*);
        shape.element = &ShapeOf(id & ~asTYPEID_OBJHANDLE);
        return shape;
    }
    shape.described = static_cast<const Type*>(shape.info->GetUserData());
    shape.form = FormOf(*shape.info, shape.described);
    shape.size = shape.info->GetSize();
    shape.in_place = shape.form == Form::Enum;
    shape.counted = (shape.info->GetFlags() & asOBJ_REF) != 0;
    if (shape.form == Form::Array) shape.element = &ShapeOf(shape.info->GetSubTypeId());
    shape.nests = shape.form == Form::Object && Nests(*shape.info);
    if (shape.form == Form::Object) ListMembers(*this, shape);
    return shape;
}

std::string Shape::Name() const { return vm->engine().GetTypeDeclaration(id, true); }

const Shape& Shape::Actual(void* object) const {
    if (form != Form::Object) return *this;
    const asITypeInfo* actual = static_cast<asIScriptObject*>(object)->GetObjectType();
    return actual == info ? *this : vm->ShapeOf(actual->GetTypeId());
}

bool Shape::Accepts(const Shape& actual, void* object) const {
    if (form != actual.form) return false;
    if (form == Form::Object) return actual.info->DerivesFrom(info) || actual.info->Implements(info);
    if (form == Form::Function) return static_cast<asIScriptFunction*>(object)->IsCompatibleWithTypeId(id);
    if (form == Form::Proxy) return static_cast<Proxy*>(object)->Is(*described);
    return this == &actual;
}

bool Shape::IsManaged() const { return declaration != nullptr && declaration->role && !declaration->is_interface; }

Slot Shape::New() const { return in_place ? Slot{} : Made(*this, vm->engine().CreateScriptObject(info)); }

Slot Shape::NewBlank() const {
    return form == Form::Object ? Made(*this, vm->engine().CreateUninitializedScriptObject(info)) : New();
}

Slot Shape::Copy(const void* address) const {
    if (form == Form::Object && HasCopyConstructor(*info)) {
        return Made(*this, vm->engine().CreateScriptObjectCopy(const_cast<void*>(address), info));
    }
    // The engine would do the same, but leak the new object when copying one of its arrays throws.
    Slot slot = New();
    try {
        Assign(In(slot), address);
    } catch (...) {
        Release(slot);
        throw;
    }
    return slot;
}

void Shape::Assign(void* to, const void* from) const {
    if (form == Form::Handle) {
        element->Point(*static_cast<void**>(to), *static_cast<void* const*>(from));
    } else if (in_place) {
        std::memmove(to, from, size);
    } else if (form == Form::Native) {
        if (described->kind == Kind::String) vm->SpendOnBytes(static_cast<const std::string*>(from)->size());
        described->native.assign(to, from);
    } else if (vm->engine().AssignScriptObject(to, const_cast<void*>(from), info) < 0) {
        Fail("a {} cannot be copied; use a handle", info->GetName());
    }
}

void Shape::Release(Slot slot) const {
    if (form == Form::Handle || !in_place) vm->engine().ReleaseScriptObject(slot.pointer, info);
}

void Shape::Point(void*& pointer, void* object) const {
    vm->engine().AddRefScriptObject(object, info);
    vm->engine().ReleaseScriptObject(std::exchange(pointer, object), info);
}

void Shape::Enumerate(Slot slot) const {
    if (form == Form::Variant) vm->engine().ForwardGCEnumReferences(slot.pointer, info);
    if ((form == Form::Handle || counted) && slot.pointer != nullptr) vm->engine().GCEnumCallback(slot.pointer);
}

}  // namespace tickwork::script
