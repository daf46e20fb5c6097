#pragma once

#include <utility>

#include "script/shape.h"

namespace tickwork::script {

/// Owns one script value of any type, or nothing. Scripts know it as `dictionaryValue`.
class Variant {
public:
    Variant() = default;
    /// Takes over the slot.
    Variant(const Shape& shape, Slot slot) : shape_(&shape), slot_(slot) {}
    /// A copy of a script's value, with whole numbers as int64 and the others as double.
    static Variant Of(const Shape& shape, const void* address);
    /// One more reference to an object.
    static Variant Sharing(const Shape& shape, void* object);

    Variant(Variant&& other) noexcept : shape_(std::exchange(other.shape_, nullptr)), slot_(other.slot_) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(shape_, other.shape_);
        std::swap(slot_, other.slot_);
        return *this;
    }
    ~Variant() {
        if (shape_ != nullptr) shape_->Release(slot_);
    }

    /// Null when it holds nothing.
    [[nodiscard]] const Shape* shape() const { return shape_; }
    [[nodiscard]] void* address() const { return shape_->In(slot_); }
    [[nodiscard]] Slot& slot() { return slot_; }
    [[nodiscard]] Variant Clone() const { return shape_ == nullptr ? Variant() : Of(*shape_, address()); }
    /// Stores it in a script's variable, converted if need be. Returns whether it fitted.
    bool Get(const Shape& wanted, void* address) const;
    void Enumerate() const {
        if (shape_ != nullptr) shape_->Enumerate(slot_);
    }

private:
    const Shape* shape_ = nullptr;
    Slot slot_;
};

}  // namespace tickwork::script
