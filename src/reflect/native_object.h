#pragma once

#include <array>
#include <cassert>
#include <memory>

#include "tickwork/reflect/type.h"

namespace tickwork::detail {

/// Room for a C++ object of a described type, which is destroyed with it.
class NativeObject {
public:
    NativeObject() {}  // NOLINT(modernize-use-equals-default,cppcoreguidelines-pro-type-member-init): not zeroed
    NativeObject(const NativeObject&) = delete;
    NativeObject& operator=(const NativeObject&) = delete;
    ~NativeObject() {
        if (destroy_ != nullptr) destroy_(address_);
    }

    /// Once. `construct(memory)` makes the object, or throws.
    template <class Construct>
    void* Make(const Type& type, Construct construct) {
        assert(address_ == nullptr);
        address_ = small_.data();
        if (type.size > sizeof(small_) || type.alignment > alignof(std::max_align_t)) {
            std::size_t room = type.size + type.alignment;
            large_ = std::make_unique_for_overwrite<std::byte[]>(room);
            std::align(type.alignment, type.size, address_ = large_.get(), room);
        }
        construct(address_);
        destroy_ = type.native.destroy;
        return address_;
    }
    void* Make(const Type& type) { return Make(type, type.native.construct); }

private:
    std::array<std::max_align_t, 4> small_;
    std::unique_ptr<std::byte[]> large_;
    void* address_ = nullptr;
    void (*destroy_)(void* object) = nullptr;
};

}  // namespace tickwork::detail
