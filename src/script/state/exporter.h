#pragma once

// From a script's values to Values.

#include "base/nan.h"
#include "script/bind/vm.h"

namespace tickwork::script {

/// Copies out all that a value leads to, apart from private fields. A Saver links to shared objects instead.
class Exporter {
public:
    explicit Exporter(Vm& vm) : vm_(vm), heap_(vm.heap()) {}
    Exporter(const Exporter&) = delete;
    Exporter& operator=(const Exporter&) = delete;
    virtual ~Exporter() = default;

    Value Read(const DataType& type, const Slot* value);
    virtual Value ReadVariant(Variant variant);

protected:
    [[nodiscard]] Vm& vm() const { return vm_; }
    [[nodiscard]] Heap& heap() const { return heap_; }

    Value ReadAt(const DataType& type, Offset at);
    /// A component as `{entity, key}`, a service of the world as `{service}`, and anything else as Follow gives it.
    Value Refer(const Referent& referent);

    virtual Value Follow(const Referent& referent);
    virtual Value ReadObject(Offset object);
    virtual Value ReadItem(const Array& array, std::uint32_t index);

private:
    Value ReadNumber(const DataType& type, Slot number);
    Value ReadStruct(const DataType& type, const Slot* value);
    Value ReadContainer(const DataType& type, Offset object);

    Vm& vm_;
    Heap& heap_;
    std::size_t followed_ = 0;
};

// These throw Error for what has no Value, such as a function or a cycle.
Value Export(Vm& vm, const DataType& type, const Slot* value);
Value Export(Vm& vm, Variant value);

}  // namespace tickwork::script
