#pragma once

// From Values to a script's values. Scripts' constructors may run, so whoever imports keeps garbage from being
// collected meanwhile: as a native does, or with a HostAccess.

#include <functional>
#include <string_view>

#include "script/bind/vm.h"

namespace tickwork::script {

/// In a map, the script type of its "value", where nothing else would tell.
inline constexpr std::string_view kTypeKey = "$type";
/// In a map, the class of the row whose "id" it has, for a handle whose type does not tell.
inline constexpr std::string_view kDataKey = "$data";

/// Fits values leniently, as Migrate does, and tells Report of whatever it leaves out.
class Importer {
public:
    explicit Importer(Vm& vm) : vm_(vm), heap_(vm.heap()) {}
    Importer(const Importer&) = delete;
    Importer& operator=(const Importer&) = delete;
    virtual ~Importer() = default;

    /// Into the value that lies at `at`. Returns whether it fitted at all. `blank` says that objects there have had no
    /// constructor.
    bool Store(const DataType& type, Offset at, const Value& value, bool blank = false);
    /// Into a new value.
    bool StoreNew(const DataType& type, const Value& value, Slot* result);
    [[nodiscard]] bool dropped_any() const { return dropped_any_; }

protected:
    [[nodiscard]] Vm& vm() const { return vm_; }
    [[nodiscard]] Heap& heap() const { return heap_; }

    /// Gives the handle to `target` for what `reference` stands for, a link, a row or a component. Returns whether it
    /// could.
    bool Resolve(const DataType& target, const Value& reference, Slot* handle);
    [[nodiscard]] const Referent& Linked(detail::ObjectLink link) const;
    /// By a name that a save gives; or null, after a Drop.
    const DataType* FindType(const std::string& name);
    bool StoreMember(const Member& member, Offset owner, const Value& value, bool blank);
    /// Into an object, or into the struct that lies there.
    bool StoreContents(const DataType& type, Offset object, const Value& value, bool blank);
    /// What `{entity, key}` or `{service}` stands for, unless that is gone.
    [[nodiscard]] std::optional<Self> FindComponent(const Value& reference) const;
    /// Returns false.
    bool Drop(const std::string& reason);

    virtual void Report(const std::string& /*reason*/) {}
    /// For a script's own class.
    virtual bool StoreObject(Offset object, const Value::Map& fields, bool blank);
    /// Does it once all links can be followed, in the order given. Returns its result, or true if that is not yet.
    virtual bool WhenLinked(std::function<bool()>&& action) { return action(); }
    /// Whether new objects are made without their constructors.
    [[nodiscard]] virtual bool MakesBlanks() const { return false; }

private:
    bool StoreLeaf(const DataType& type, Offset at, const Value& value);
    bool StoreOwned(const DataType& type, Offset at, const Value& value, bool blank);
    /// `base` is where the members' offsets count from.
    bool StoreFields(const DataType& type, Offset base, const Value::Map& fields, bool blank);
    bool StoreArray(Offset object, const Value::List& items);
    bool StoreDictionary(Offset object, const Value::Map& entries);
    bool StoreHandle(const DataType& type, Offset at, const Value& value);
    bool StoreReference(const DataType& type, Offset at, const Value& reference);
    /// Calls `take` with the variant, perhaps only when linked. Returns whether it fitted.
    bool MakeVariant(const Value& value, std::function<void(Variant)> take);
    bool ResolveComponent(const DataType& target, const Value& reference, Slot* handle);
    bool ResolveRow(const DataType& target, const Value& reference, Slot* handle);
    /// Puts a new value there.
    void MakeAt(const DataType& type, Offset at);
    /// Where one new value lies that nothing else holds.
    Offset MakeTemporary(const DataType& type);

    Vm& vm_;
    Heap& heap_;
    bool dropped_any_ = false;
};

/// A value on which no script has run: its numbers are zero, its containers empty, and its C++ structs as C++ makes
/// them.
void MakeBlank(Vm& vm, const DataType& type, Slot* value);

/// The script type that suits a Value best, or null.
const DataType* NaturalType(const Vm& vm, const Value& value);
/// For a Value that is no list or map, and of the very kind that `type` is.
void WriteLeaf(Vm& vm, const DataType& type, const Value& value, Slot* result);

// These two throw Error unless all of the value fits.
void Import(Vm& vm, const DataType& type, const Value& value, Slot* result);
void ImportAt(Vm& vm, const DataType& type, Offset at, const Value& value);
/// Returns whether all of it did.
bool TryImport(Vm& vm, const DataType& type, const Value& value, Slot* result);

}  // namespace tickwork::script
