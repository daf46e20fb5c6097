#include "script/bind/bindings.h"

namespace tickwork::script {
namespace {

/// The class of the objects that a value of the type is, or holds in arrays; or null.
const DataType* OwnedClass(const DataType& type) {
    const DataType* inner = &type;
    while (inner->kind == TypeKind::Array) inner = inner->element;
    return inner->kind == TypeKind::Class ? inner : nullptr;
}

/// `seen` has, by type, the last class whose search came by it.
bool HoldsItself(const DataType& whole, std::vector<const DataType*>& seen) {
    std::vector<const DataType*> pending{&whole};
    while (!pending.empty()) {
        const DataType& holder = *pending.back();
        pending.pop_back();
        for (const Member& member : holder.members) {
            const DataType* part = OwnedClass(*member.type);
            if (part == &whole) return true;
            if (part != nullptr && std::exchange(seen[part->id], &whole) != &whole) pending.push_back(part);
        }
    }
    return false;
}

}  // namespace

const Bindings* Bindings::Of(const detail::ProjectData& project) {
    const auto found = project.attachments.find(detail::KeyOf<Bindings>());
    return found == project.attachments.end() ? nullptr : static_cast<const Bindings*>(found->second.get());
}

const detail::ComponentType* Bindings::ComponentTypeOf(const DataType& type) const {
    if (type.kind == TypeKind::Proxy) return static_cast<const detail::ComponentType*>(type.described);
    const ManagedClass* managed = FindClass(type);
    return managed != nullptr ? managed->described : nullptr;
}

const SavedNames& Bindings::saved_names() const {
    std::call_once(has_saved_names_, [this] { saved_names_.emplace(program); });
    return *saved_names_;
}

void FindNestingClasses(Bindings& bindings) {
    const Program& program = bindings.program;
    bindings.nesting.assign(program.types.size(), false);
    std::vector<const DataType*> seen(program.types.size());
    // Only the items of an array can close such a circle.
    for (const DataType& array : program.types) {
        if (array.kind == TypeKind::Array && array.element->kind == TypeKind::Class)
            bindings.nesting[array.element->id] = HoldsItself(*array.element, seen);
    }
}

bool IsConcrete(const DataType& type) {
    if (type.kind == TypeKind::Class) return !type.is_abstract && !type.is_data;
    return (type.kind >= TypeKind::Bool && type.kind <= TypeKind::Handle && type.kind != TypeKind::Variant) ||
           type.kind == TypeKind::Array || type.kind == TypeKind::Dictionary;
}

bool CanBeManaged(const DataType& type) {
    return type.is_managed || type.kind == TypeKind::Interface || type.kind == TypeKind::Proxy;
}

}  // namespace tickwork::script
