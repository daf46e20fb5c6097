#include "script/collector.h"

#include "script/array.h"
#include "script/variant.h"

namespace tickwork::script {
namespace {

constexpr asUINT kStepsPerObject = 24;  // A round takes about eight, and an object may sit through two.
constexpr asUINT kStepsAtRest = 8;
constexpr asUINT kNegligibleObjects = 1024;
constexpr asUINT kObjectsPerKnot = 64;  // The collector takes a whole knot in one step.

/// A reference to the collector's object at `index`; nothing for a delegate.
Variant ObjectAt(Vm& vm, asUINT index) {
    void* object = nullptr;
    asITypeInfo* type = nullptr;
    vm.engine().GetObjectInGC(index, nullptr, &object, &type);
    if (type == nullptr || *type->GetName() == '$') return {};
    return Variant::Sharing(vm.ShapeOf(type->GetTypeId()), object);
}

asUINT Population(const Vm& vm) {
    asUINT population = 0;
    vm.engine().GetGCStatistics(&population);
    return population;
}

}  // namespace

void Collector::Step() {
    asUINT population = 0;
    asUINT destroyed = 0;
    vm_.engine().GetGCStatistics(&population, &destroyed);
    const asUINT made = population + destroyed - std::exchange(seen_, population + destroyed);
    const asUINT steps = (made * kStepsPerObject) + kStepsAtRest;
    fewest_ = std::min(fewest_, population);
    if (tied_ == to_tie_ && population > (2 * fewest_) + kNegligibleObjects) {
        tied_ = 0;
        to_tie_ = fewest_ = population;
    }
    if (tied_ < to_tie_) {
        const asUINT end = std::min(tied_ + steps, to_tie_);
        while (tied_ < end) Tie(std::min(end - tied_, kObjectsPerKnot));
    } else if (population > 0) {
        vm_.engine().GarbageCollect(asGC_ONE_STEP, steps);
    }
}

void Collector::Tie(asUINT count) {
    const Held<Array> knot = Array::Make(vm_.ShapeNamed("array<dictionaryValue>"));
    knot->Resize(count + 1);
    *static_cast<Variant*>(knot->At(count)) = Variant::Sharing(knot->shape(), knot.get());
    // From the end, where the old objects are, since each new one moves them along.
    const asUINT last = Population(vm_) - 1;
    for (asUINT i = 0; i < count; ++i) *static_cast<Variant*>(knot->At(i)) = ObjectAt(vm_, last - tied_++);
}

void Collector::BreakAll() {
    for (asUINT i = 0, population = Population(vm_); i < population; ++i) {
        const Variant object = ObjectAt(vm_, i);
        if (object.shape() == nullptr) continue;
        if (object.shape()->form != Form::Object) static_cast<Container*>(object.address())->Clear();
        for (const Member& member : object.shape()->members) {
            if (member.shape->form != Form::Handle) continue;
            member.shape->element->Point(*static_cast<void**>(member.In(object.address())), nullptr);
        }
    }
}

}  // namespace tickwork::script
