#include "script/dictionary.h"

#include "base/fail.h"
#include "reflect/migration.h"
#include "script/api.h"
#include "script/array.h"
#include "script/vm_state.h"

namespace tickwork::script {
namespace {

Variant CopyOf(Vm& vm, Any value) { return Variant::Of(vm.ShapeOf(value.type_id), value.address); }

/// `@entry = value` shares a value that has handles.
Variant HandleTo(Vm& vm, Any value) {
    const Shape& shape = vm.ShapeOf(value.type_id);
    if (!shape.counted) return CopyOf(vm, value);
    void* object = value.address;
    return Variant::Of(vm.ShapeOf(shape.id | asTYPEID_OBJHANDLE), static_cast<const void*>(&object));
}

/// `entry = handle` copies what it points at.
Variant ValueOf(Vm& vm, Any value) {
    const Shape& shape = vm.ShapeOf(value.type_id);
    if (shape.form != Form::Handle) return CopyOf(vm, value);
    const void* object = *static_cast<void**>(value.address);
    return object == nullptr ? Variant() : Variant::Of(*shape.element, object);
}

template <class T>
T Converted(const Variant& variant, const Shape& shape) {
    T number{};
    variant.Get(shape, &number);
    return number;
}

Dictionary* FromList(Vm& vm, const char* buffer) {
    Held<Dictionary> dictionary = Dictionary::Make(vm);
    ListReader list(buffer);
    for (int count = list.TakeInt(); count > 0; --count) {
        const auto& key = *static_cast<const std::string*>(list.Take(sizeof(std::string)));
        const Shape& shape = vm.ShapeOf(list.TakeInt());
        (*dictionary)[key] = Variant::Of(shape, list.Take(shape));
    }
    return dictionary.release();
}

void BindVariant(Vm& vm) {
    const auto get = [](const Variant& self, Vm& in, Any value) { self.Get(in.ShapeOf(value.type_id), value.address); };
    const auto assign = [](Variant& self, const Variant& other) -> Variant& { return self = other.Clone(); };
    Binder(vm, "dictionaryValue")
        .Declare(sizeof(Variant), asOBJ_VALUE | asOBJ_ASHANDLE | asOBJ_GC | asOBJ_APP_CLASS_CD)
        .Constructor("", [] { return Variant(); })

        .Behaviour(asBEHAVE_DESTRUCT, "void f()", [](Variant& self) { self.~Variant(); })
        .Behaviour(asBEHAVE_ENUMREFS, "void f(int &in)", [](Variant& self) { self.Enumerate(); })
        .Behaviour(asBEHAVE_RELEASEREFS, "void f(int &in)", [](Variant& self) { self = Variant(); })
        .Method("dictionaryValue &opAssign(const dictionaryValue &in other)", assign)
        .Method("dictionaryValue &opHndlAssign(const dictionaryValue &in other)", assign)
        .Method("dictionaryValue &opAssign(const ? &in value)",
                [](Variant& self, Vm& in, Any value) -> Variant& { return self = ValueOf(in, value); })
        .Method("dictionaryValue &opHndlAssign(const ? &in value)",
                [](Variant& self, Vm& in, Any value) -> Variant& { return self = HandleTo(in, value); })
        .Method("void opCast(? &out value) const", get)
        .Method("void opConv(? &out value) const", get)
        .Method("int64 opConv() const",
                [](const Variant& self, Vm& in) { return Converted<std::int64_t>(self, in.ShapeOf(asTYPEID_INT64)); })
        .Method("double opConv() const",
                [](const Variant& self, Vm& in) { return Converted<double>(self, in.ShapeOf(asTYPEID_DOUBLE)); });
}

}  // namespace

Held<Dictionary> Dictionary::Make(Vm& vm) {
    Held<Dictionary> dictionary(new Dictionary(vm.ShapeNamed("dictionary")));
    dictionary->Track();
    return dictionary;
}

const Variant* Dictionary::Find(const std::string& key) const {
    if (source_ != nullptr) detail::Migration::NoteLookup(*source_, key);
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : &found->second;
}

Variant& Dictionary::operator[](const std::string& key) {
    const auto next = entries_.lower_bound(key);
    if (next != entries_.end() && next->first == key) return next->second;
    CheckChange(entries_.size() + 1);
    shape().vm->SpendOnBytes(key.size());
    return entries_.emplace_hint(next, key, Variant())->second;
}

void Dictionary::Erase(const std::string& key) {
    CheckChange();
    Entries removed;
    removed.insert(entries_.extract(key));
    Retire(std::move(removed));
}

void Dictionary::EraseAll() {
    CheckChange();
    Retire(std::exchange(entries_, {}));
}

void Dictionary::Retire(Entries removed) const {
    if (shape().vm->depth() > 0 && !removed.empty()) shape().vm->state().removed_entries.push_back(std::move(removed));
}

void Dictionary::Assign(const Dictionary& other) {
    CheckChange();
    shape().vm->Spend(other.entries_.size());
    const Busy reading(other);
    Entries copy;
    for (const auto& [key, value] : other.entries_) {
        shape().vm->SpendOnBytes(key.size());
        copy.emplace_hint(copy.end(), key, value.Clone());
    }
    Retire(std::exchange(entries_, std::move(copy)));
}

void Dictionary::Enumerate() const {
    for (const auto& [key, value] : entries_) value.Enumerate();
}

void BindDictionary(Vm& vm) {
    BindVariant(vm);
    Binder dictionary(vm, "dictionary");
    Container::BindBehaviours(dictionary.Declare(0, asOBJ_REF | asOBJ_GC));
    dictionary.Factory("dictionary@ f()", [](Vm& in) { return Dictionary::Make(in).release(); })
        .Factory(
            "dictionary@ f(int &in) {repeat {string, ?}}", [](Vm& in, const char* list) { return FromList(in, list); },
            asBEHAVE_LIST_FACTORY)
        .Method("dictionary &opAssign(const dictionary &in other)",
                [](Dictionary& self, const Dictionary& other) -> Dictionary& {
                    self.Assign(other);
                    return self;
                })
        .Method("dictionaryValue &opIndex(const string &in key)",
                [](Dictionary& self, const std::string& key) -> Variant& { return self[key]; })
        .Method("const dictionaryValue &opIndex(const string &in key) const",
                [](const Dictionary& self, const std::string& key) -> const Variant& {
                    const Variant* found = self.Find(key);
                    if (found == nullptr) Fail("the dictionary has no key '{}'", key);
                    return *found;
                })
        .Method("void set(const string &in key, const ? &in value)",
                [](Dictionary& self, Vm& in, const std::string& key, Any value) { self[key] = CopyOf(in, value); })
        .Method("bool get(const string &in key, ? &out value) const",
                [](const Dictionary& self, Vm& in, const std::string& key, Any value) {
                    const Variant* found = self.Find(key);
                    const Variant none{};
                    return (found == nullptr ? none : *found).Get(in.ShapeOf(value.type_id), value.address);
                })
        .Method("bool exists(const string &in key) const",
                [](const Dictionary& self, const std::string& key) { return self.entries().contains(key); })
        .Method("bool isEmpty() const", [](const Dictionary& self) { return self.entries().empty(); })
        .Method("uint getSize() const",
                [](const Dictionary& self) { return static_cast<asUINT>(self.entries().size()); })
        .Method("bool delete(const string &in key)",
                [](Dictionary& self, const std::string& key) {
                    const bool existed = self.entries().contains(key);
                    self.Erase(key);
                    return existed;
                })
        .Method("void deleteAll()", [](Dictionary& self) { self.EraseAll(); })
        .Method("array<string>@ getKeys() const", [](const Dictionary& self, Vm& in) {
            std::vector<std::string> keys;
            for (const auto& [key, value] : self.entries()) keys.push_back(key);
            return Array::From(in.ShapeNamed("array<string>"), keys);
        });
}

}  // namespace tickwork::script
