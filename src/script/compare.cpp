#include <cstring>

#include "base/fail.h"
#include "script/array.h"
#include "script/transfer.h"

namespace tickwork::script {
namespace {

template <class T, class Compare>
bool CompareAs(const void* a, const void* b, Compare compare) {
    return compare(*static_cast<const T*>(a), *static_cast<const T*>(b));
}

/// Nothing unless the shape is a number, an enum or a string.
template <class Compare>
std::optional<bool> CompareOrdered(const Shape& shape, const void* a, const void* b, Compare compare) {
    if (shape.form == Form::Enum || shape.id == asTYPEID_INT32) return CompareAs<int>(a, b, compare);
    if (shape.id == asTYPEID_FLOAT) return CompareAs<float>(a, b, compare);
    if (shape.id == asTYPEID_DOUBLE) return CompareAs<double>(a, b, compare);
    if (shape.id == asTYPEID_BOOL) return CompareAs<bool>(a, b, compare);
    if (shape.form != Form::Native) return std::nullopt;
    const Type& type = *shape.described;
    if (type.kind == Kind::String) return CompareAs<std::string>(a, b, compare);
    if (type.kind == Kind::Int) return compare(Read(type, a).As<std::int64_t>(), Read(type, b).As<std::int64_t>());
    if (type.kind == Kind::UInt) return compare(Read(type, a).As<std::uint64_t>(), Read(type, b).As<std::uint64_t>());
    return std::nullopt;
}

/// A script class's `result name(T other)`, however it takes `other`; or null.
asIScriptFunction* FindOperator(const Shape& shape, std::string_view name, int result) {
    for (asUINT i = 0; shape.form == Form::Object && i < shape.info->GetMethodCount(); ++i) {
        asIScriptFunction* method = shape.info->GetMethodByIndex(i);
        if (method->GetName() != name || method->GetParamCount() != 1 || method->GetReturnTypeId() != result) continue;
        int id = 0;
        asDWORD flags = 0;
        method->GetParam(0, &id, &flags);
        const bool is_handle = (id & asTYPEID_OBJHANDLE) != 0;
        if (is_handle == ((flags & asTM_INOUTREF) != 0)) continue;
        if (shape.vm->ShapeOf(id & ~asTYPEID_OBJHANDLE).Accepts(shape, nullptr)) return method;
    }
    return nullptr;
}

asIScriptContext& Ask(Vm& vm, asIScriptFunction& method, void* a, void* b) {
    asIScriptContext* done = vm.Continue(method, a, [b](asIScriptContext& context) { context.SetArgObject(0, b); });
    if (done == nullptr) throw Error(vm.TakeFailure().message);
    return *done;
}

std::optional<int> Order(const Shape& shape, void* a, void* b) {
    asIScriptFunction* method = FindOperator(shape, "opCmp", asTYPEID_INT32);
    if (method == nullptr) return std::nullopt;
    return static_cast<int>(Ask(*shape.vm, *method, a, b).GetReturnDWord());
}

std::optional<bool> ObjectsEqual(const Shape& shape, void* a, void* b) {
    if (shape.form == Form::Array) return static_cast<Array*>(a)->Equals(*static_cast<Array*>(b));
    if (shape.form == Form::Dictionary || shape.form == Form::Variant) return Export(shape, a) == Export(shape, b);
    if (asIScriptFunction* method = FindOperator(shape, "opEquals", asTYPEID_BOOL)) {
        return Ask(*shape.vm, *method, a, b).GetReturnByte() != 0;
    }
    if (const std::optional<int> order = Order(shape, a, b)) return *order == 0;
    return std::nullopt;
}

}  // namespace

bool AreEqual(const Shape& shape, void* a, void* b) {
    if (const std::optional<bool> equal = CompareOrdered(shape, a, b, std::equal_to<>())) return *equal;
    if (shape.form == Form::Native) {
        const Kind kind = shape.described->kind;
        if (kind == Kind::Vec3) return CompareAs<vec3>(a, b, std::equal_to<>());
        if (kind == Kind::Quat) return CompareAs<quat>(a, b, std::equal_to<>());
        if (kind == Kind::Entity) return std::memcmp(a, b, shape.size) == 0;
        return Read(*shape.described, a) == Read(*shape.described, b);
    }
    if (shape.form == Form::Handle) {
        a = *static_cast<void**>(a);
        b = *static_cast<void**>(b);
        return a == b || (a != nullptr && b != nullptr && ObjectsEqual(*shape.element, a, b).value_or(false));
    }
    if (const std::optional<bool> equal = ObjectsEqual(shape, a, b)) return *equal;
    Fail("{} has neither opEquals nor opCmp", Tidy(shape.Name()));
}

bool IsLess(const Shape& shape, void* a, void* b) {
    if (const std::optional<bool> less = CompareOrdered(shape, a, b, std::less<>())) return *less;
    if (shape.form == Form::Handle) {
        a = *static_cast<void**>(a);
        b = *static_cast<void**>(b);
        return a == nullptr || b == nullptr ? b != nullptr : IsLess(*shape.element, a, b);
    }
    if (const std::optional<int> order = Order(shape, a, b)) return *order < 0;
    Fail("{} has no opCmp; give `sort` a function", Tidy(shape.Name()));
}

}  // namespace tickwork::script
