#pragma once

// Between objects of described C++ types and the values that they are in scripts. Both ways make a copy.

#include <array>
#include <memory>

#include "script/bind/vm.h"

namespace tickwork::script {

/// `type` is what `described` is in scripts, or a handle to that.
void ToScript(Vm& vm, const Type& described, const void* object, const DataType& type, Slot* value);
/// Assigns to an object that has been constructed.
void FromScript(Vm& vm, const DataType& type, const Slot* value, const Type& described, void* object);
/// Gives the script's object of a struct with arrays the contents of the C++ one.
void FillObject(Vm& vm, const void* object, Offset target);

/// Room for a C++ object of a described type, which is destroyed with it.
class NativeObject {
public:
    NativeObject() {}  // NOLINT(modernize-use-equals-default,cppcoreguidelines-pro-type-member-init): not zeroed
    NativeObject(const NativeObject&) = delete;
    NativeObject& operator=(const NativeObject&) = delete;
    ~NativeObject() {
        if (destroy_ != nullptr) destroy_(address());
    }

    /// Once. `construct(memory)` makes the object, or throws.
    template <class Construct>
    void* Make(const Type& type, Construct construct) {
        if (type.size > sizeof(small_))
            large_ = std::make_unique<std::max_align_t[]>((type.size / sizeof(std::max_align_t)) + 1);
        construct(address());
        destroy_ = type.native.destroy;
        return address();
    }
    void* Make(const Type& type) { return Make(type, type.native.construct); }

private:
    void* address() { return large_ ? static_cast<void*>(large_.get()) : small_.data(); }

    std::array<std::max_align_t, 4> small_;
    std::unique_ptr<std::max_align_t[]> large_;
    void (*destroy_)(void* object) = nullptr;
};

}  // namespace tickwork::script
