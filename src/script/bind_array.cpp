#include "base/fail.h"
#include "script/api.h"
#include "script/array.h"

namespace tickwork::script {
namespace {

/// Whether there can be an array of that; and if so, whether it can be left out of garbage collection.
bool CheckInstance(asITypeInfo& array, bool& untracked) {
    const int id = array.GetSubTypeId();
    const asITypeInfo* item = array.GetSubType();
    const asDWORD flags = item != nullptr ? item->GetFlags() : 0;
    // Tracking any script object also keeps the release of a long chain from recursing.
    untracked = (flags & (asOBJ_GC | asOBJ_SCRIPT_OBJECT | asOBJ_FUNCDEF)) == 0;
    if ((id & asTYPEID_OBJHANDLE) != 0 || (flags & asOBJ_REF) == 0) return id != asTYPEID_VOID;
    for (asUINT i = 0; i < item->GetFactoryCount() && (flags & asOBJ_ABSTRACT) == 0; ++i) {
        if (item->GetFactoryByIndex(i)->GetParamCount() == 0) return true;
    }
    return false;
}

Array* Filled(Vm& vm, const asITypeInfo& type, std::size_t count, const std::function<Slot(const Shape&)>& make) {
    Held<Array> array = Array::Make(vm.ShapeOf(type.GetTypeId()));
    array->Insert(0, count, [&](std::size_t /*index*/) { return make(array->element()); });
    return array.release();
}

void SortBy(Array& self, asIScriptFunction* less, asUINT start, asUINT count) {
    if (less == nullptr) Fail("the function to sort by is null");
    Vm& vm = *self.shape().vm;
    self.Sort(start, count, [&](void* a, void* b) {
        asIScriptContext* done = vm.Continue(*less, nullptr, [&](asIScriptContext& context) {
            context.SetArgAddress(0, a);
            context.SetArgAddress(1, b);
        });
        if (done == nullptr) throw Error(vm.TakeFailure().message);
        return done->GetReturnByte() != 0;
    });
}

int Find(const Array& self, asUINT start, void* value) {
    return self.Find(start, [&](void* item) { return AreEqual(self.element(), item, value); });
}

int FindSame(const Array& self, asUINT start, void* value) {
    const bool handles = self.element().form == Form::Handle;
    return self.Find(start, [&](void* item) {
        return handles ? *static_cast<void**>(item) == *static_cast<void**>(value) : item == value;
    });
}

void BindFactories(Binder& array) {
    array
        .Factory(
            "bool f(int &in, bool &out)",
            [](asITypeInfo& type, bool& untracked) { return CheckInstance(type, untracked); },
            asBEHAVE_TEMPLATE_CALLBACK)
        .Factory("array<T>@ f(int &in)",
                 [](Vm& vm, asITypeInfo& type) { return Array::Make(vm.ShapeOf(type.GetTypeId())).release(); })
        .Factory("array<T>@ f(int &in, uint length) explicit",
                 [](Vm& vm, asITypeInfo& type, asUINT length) { return Filled(vm, type, length, &Shape::New); })
        .Factory("array<T>@ f(int &in, uint length, const T &in value)",
                 [](Vm& vm, asITypeInfo& type, asUINT length, void* value) {
                     return Filled(vm, type, length, [&](const Shape& item) { return item.Copy(value); });
                 })
        .Factory(
            "array<T>@ f(int &in, int &in) {repeat T}",
            [](Vm& vm, asITypeInfo& type, const char* buffer) {
                ListReader list(buffer);
                return Filled(vm, type, static_cast<std::size_t>(list.TakeInt()), [&](const Shape& item) {
                    void* address = const_cast<void*>(list.Take(item));
                    if (!item.counted) return item.Copy(address);
                    Slot slot;  // The list's own copy will do.
                    item.Point(slot.pointer, address);
                    return slot;
                });
            },
            asBEHAVE_LIST_FACTORY);
}

void BindChanges(Binder& array) {
    array
        .Method("array<T> &opAssign(const array<T> &in other)",
                [](Array& self, const Array& other) -> Array& {
                    self.Assign(other);
                    return self;
                })
        .Method("void insertAt(uint index, const T &in value)",
                [](Array& self, asUINT index, void* value) {
                    self.Insert(index, 1, [&](std::size_t /*index*/) { return self.element().Copy(value); });
                })
        .Method("void insertAt(uint index, const array<T> &other)",
                [](Array& self, asUINT index, const Array& other) {
                    self.Insert(index, other.size(), [&](std::size_t i) { return self.element().Copy(other.At(i)); });
                })
        .Method("void insertLast(const T &in value)", [](Array& self, void* value) { self.Append(value); })
        .Method("void removeAt(uint index)",
                [](Array& self, asUINT index) {
                    static_cast<void>(self.At(index));
                    self.Remove(index, 1);
                })
        .Method("void removeLast()",
                [](Array& self) {
                    if (self.size() == 0) Fail("the array is empty");
                    self.Remove(self.size() - 1, 1);
                })
        .Method("void removeRange(uint start, uint count)",
                [](Array& self, asUINT start, asUINT count) { self.Remove(start, count); })
        .Method("void resize(uint length)", [](Array& self, asUINT length) { self.Resize(length); })
        .Method("void reserve(uint length)",
                [](Array& /*self*/) { /* A hint, which growing by doubling makes moot. */ })
        .Method("void reverse()", [](Array& self) { self.Reverse(); })
        .Method("void sortAsc(uint start = 0, uint count = uint(-1))",
                [](Array& self, asUINT start, asUINT count) {
                    self.Sort(start, count, [&](void* a, void* b) { return IsLess(self.element(), a, b); });
                })
        .Method("void sortDesc(uint start = 0, uint count = uint(-1))",
                [](Array& self, asUINT start, asUINT count) {
                    self.Sort(start, count, [&](void* a, void* b) { return IsLess(self.element(), b, a); });
                })
        .Method(
            "void sort(const less &in order, uint start = 0, uint count = uint(-1))",
            [](Array& self, asIScriptFunction* less, asUINT start, asUINT count) { SortBy(self, less, start, count); });
}

}  // namespace

void BindArray(Vm& vm) {
    Binder(vm, "array<class T>").Declare(0, asOBJ_REF | asOBJ_GC | asOBJ_TEMPLATE);
    vm.engine().RegisterFuncdef(
        "bool array<T>::less(const T &in if_handle_then_const a, const T &in if_handle_then_const b)");
    Binder array(vm, "array<T>");
    Container::BindBehaviours(array);
    BindFactories(array);
    BindChanges(array);
    const auto at = [](const Array& self, asUINT index) { return self.At(index); };
    array.Method("T &opIndex(uint index)", at)
        .Method("const T &opIndex(uint index) const", at)
        .Method("uint length() const", [](const Array& self) { return static_cast<asUINT>(self.size()); })
        .Method("bool isEmpty() const", [](const Array& self) { return self.size() == 0; })
        .Method("bool opEquals(const array<T> &in other) const",
                [](const Array& self, const Array& other) { return self.Equals(other); })
        .Method("int find(const T &in if_handle_then_const value) const",
                [](const Array& self, void* value) { return Find(self, 0, value); })
        .Method("int find(uint start, const T &in if_handle_then_const value) const",
                [](const Array& self, asUINT start, void* value) { return Find(self, start, value); })
        .Method("int findByRef(const T &in if_handle_then_const value) const",
                [](const Array& self, void* value) { return FindSame(self, 0, value); })
        .Method("int findByRef(uint start, const T &in if_handle_then_const value) const",
                [](const Array& self, asUINT start, void* value) { return FindSame(self, start, value); });
    vm.engine().RegisterDefaultArrayType("array<T>");
}

}  // namespace tickwork::script
