#include "script/variant.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/fail.h"
#include "script/transfer.h"
#include "script/vm.h"

namespace tickwork::script {
namespace {

bool IsReal(const Shape& shape) { return shape.id == asTYPEID_FLOAT || shape.id == asTYPEID_DOUBLE; }
bool IsScalar(const Shape& shape) { return shape.in_place && shape.form != Form::Handle && shape.form != Form::Other; }

Value ReadScalar(const Shape& shape, const void* address) {
    if (shape.form == Form::Enum) return *static_cast<const int*>(address);
    if (shape.id == asTYPEID_BOOL) return *static_cast<const bool*>(address) ? 1 : 0;
    return Read(*shape.described, address);
}

/// As a cast in a script would: fractions are cut off, and large numbers wrap.
std::int64_t Truncate(const Value& number) {
    if (const auto* whole = number.If<std::int64_t>()) return *whole;
    if (const auto* whole = number.If<std::uint64_t>()) return static_cast<std::int64_t>(*whole);
    return std::abs(number.AsNumber()) < 0x1p63 ? static_cast<std::int64_t>(number.AsNumber()) : 0;
}

void WriteScalar(const Shape& shape, void* address, const Value& number) {
    if (shape.id == asTYPEID_BOOL) {
        *static_cast<bool*>(address) = number.AsNumber() != 0;
    } else if (shape.id == asTYPEID_FLOAT) {
        *static_cast<float*>(address) = static_cast<float>(number.AsNumber());
    } else if (shape.id == asTYPEID_DOUBLE) {
        *static_cast<double*>(address) = number.AsNumber();
    } else {
        static_assert(std::endian::native == std::endian::little);
        const std::int64_t whole = Truncate(number);
        std::memcpy(address, &whole, shape.size);
    }
}

}  // namespace

Variant Variant::Of(const Shape& shape, const void* address) {
    if (shape.id == asTYPEID_VOID) return {};
    if (shape.form == Form::Variant) return static_cast<const Variant*>(address)->Clone();
    if (shape.form == Form::Other) Fail("a {} cannot be stored", shape.Name());
    if (shape.form == Form::Function || shape.form == Form::Proxy) {
        return Of(shape.vm->ShapeOf(shape.id | asTYPEID_OBJHANDLE), static_cast<const void*>(&address));
    }
    if (!shape.IsNumber()) return {shape, shape.Copy(address)};
    Variant wide(shape.vm->ShapeOf(IsReal(shape) ? asTYPEID_DOUBLE : asTYPEID_INT64), {});
    WriteScalar(*wide.shape_, wide.address(), ReadScalar(shape, address));
    return wide;
}

Variant Variant::Sharing(const Shape& shape, void* object) {
    Variant shared(shape, {});
    shape.Point(shared.slot_.pointer, object);
    return shared;
}

bool Variant::Get(const Shape& wanted, void* address) const {
    if (IsScalar(wanted)) std::memset(address, 0, wanted.size);  // An `&out` number starts as garbage.
    if (shape_ == nullptr || wanted.form == Form::Other) return false;
    if (IsScalar(wanted) && IsScalar(*shape_)) {
        WriteScalar(wanted, address, ReadScalar(*shape_, this->address()));
        return true;
    }
    const Shape& held = shape_->form == Form::Handle ? *shape_->element : *shape_;
    if (held.counted && slot_.pointer == nullptr) return wanted.form == Form::Handle;
    if (held.counted && wanted.form == Form::Handle &&
        wanted.element->Accepts(held.Actual(slot_.pointer), slot_.pointer)) {
        wanted.Assign(address, static_cast<const void*>(&slot_.pointer));
        return true;
    }
    if (&held == &wanted) {
        // A script's opAssign could drop this variant, and with it the object being read.
        const Variant alive = held.counted ? Sharing(held, slot_.pointer) : Variant();
        wanted.Assign(address, slot_.pointer);
        return true;
    }
    // What came from a save or from C++ has no script type yet: a list may be any array, a map any class.
    const bool untyped = held.form == Form::Array || held.form == Form::Dictionary || held.form == Form::Native;
    return untyped && TryImport(wanted, address, Export(*shape_, this->address()));
}

}  // namespace tickwork::script
