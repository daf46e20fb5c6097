#include "script/footprint.h"

#include <unordered_set>

#include <sys/resource.h>

#include "script/array.h"
#include "script/dictionary.h"
#include "script/proxy.h"
#include "script/vm_state.h"
#include "world/modules.h"

namespace tickwork::script {
namespace {

constexpr std::size_t kBytesPerAllocation = 16;  // What malloc adds.
constexpr std::size_t kBytesPerEntry = 64;       // Of a dictionary, or of the collector's tables.

std::size_t PeakOfProcess() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) << 10U;
}

/// Containers and collected objects are listed elsewhere, so it never follows a pointer to one. What is left cannot
/// form a cycle, and nests only as deep as its classes do.
class Scales {
public:
    void AddContainer(const Container& container) {
        bytes += sizeof(Dictionary) + kBytesPerAllocation;
        if (container.shape().form == Form::Array) {
            const auto& array = static_cast<const Array&>(container);
            bytes += array.size() * sizeof(Slot);
            if (array.element().IsNumber()) return;
            for (std::size_t i = 0; i < array.size(); ++i) AddValue(array.element(), array.At(i));
        } else {
            AddEntries(static_cast<const Dictionary&>(container).entries());
        }
    }

    void AddEntries(const Dictionary::Entries& entries) {
        for (const auto& [key, value] : entries) {
            bytes += kBytesPerEntry + key.capacity();
            AddVariant(value);
        }
    }

    void AddVariant(const Variant& variant) {
        if (variant.shape() != nullptr) AddValue(*variant.shape(), variant.address());
    }

    void AddObject(const Shape& actual, void* object) {
        bytes += actual.info->GetSize() + kBytesPerAllocation;
        for (const Member& member : actual.members) AddValue(*member.shape, member.In(object));
    }

    void AddValue(const Shape& shape, void* address) {
        if (address == nullptr) return;
        if (shape.form == Form::Handle) return AddShared(*shape.element, *static_cast<void**>(address));
        if (shape.form == Form::Object) return AddOwned(shape, address);
        if (!shape.in_place && !shape.counted) bytes += shape.size + kBytesPerAllocation;
        if (shape.form == Form::Variant) AddVariant(*static_cast<const Variant*>(address));
        if (shape.form == Form::Native) AddNative(*shape.described, address);
    }

    void AddShared(const Shape& shape, void* object) {
        if (object == nullptr || shape.form != Form::Object) return;
        const Shape& actual = shape.Actual(object);
        if (!IsCollected(actual) && shared_.insert(object).second) AddObject(actual, object);
    }

    std::size_t bytes = 0;

private:
    static bool IsCollected(const Shape& actual) { return (actual.info->GetFlags() & asOBJ_GC) != 0; }

    void AddOwned(const Shape& shape, void* object) {
        if (!IsCollected(shape)) AddObject(shape, object);
    }

    void AddNative(const Type& type, const void* object) {
        if (type.kind == Kind::String) bytes += static_cast<const std::string*>(object)->capacity();
        for (const Field& field : type.fields) AddNative(*field.type, static_cast<const char*>(object) + field.offset);
    }

    std::unordered_set<void*> shared_;
};

/// Globals and locals are left out, but for their containers: a program has only so many.
std::size_t Weigh(Vm& vm) {
    Scales scales;
    for (const Container* container = vm.state().newest_container; container != nullptr; container = container->older())
        scales.AddContainer(*container);

    for (const Variant& item : vm.state().removed_items) scales.AddVariant(item);
    for (const Dictionary::Entries& entries : vm.state().removed_entries) scales.AddEntries(entries);

    void* object = nullptr;
    asITypeInfo* type = nullptr;
    for (asUINT i = 0; vm.engine().GetObjectInGC(i, nullptr, &object, &type) >= 0; ++i) {
        scales.bytes += kBytesPerEntry;
        if ((type->GetFlags() & asOBJ_SCRIPT_OBJECT) != 0) scales.AddObject(vm.ShapeOf(type->GetTypeId()), object);
    }

    constexpr std::uint64_t kConstructed = detail::Header::kPresent | detail::Header::kBuilt;
    for (const detail::ComponentType* scripted : vm.program().types) {
        if (scripted == nullptr) continue;
        for (const Self self : detail::InstancesOf(vm.world(), *scripted, kConstructed)) {
            asIScriptObject* component = static_cast<const Cell*>(detail::ReadObject(self))->object;
            scales.AddShared(vm.ShapeOf(component->GetTypeId()), component);
        }
    }
    return scales.bytes;
}

}  // namespace

Footprint::Footprint(Vm& vm)
    : vm_(vm),
      limit_(static_cast<std::size_t>(vm.project().settings.script_memory_limit) << 20U),
      next_weighing_(limit_) {}

bool Footprint::IsPastLimit() {
    if (PeakOfProcess() < next_weighing_) return false;
    const std::size_t bytes = Weigh(vm_);
    next_weighing_ = PeakOfProcess() + (limit_ / 8);
    return bytes > limit_;
}

}  // namespace tickwork::script
