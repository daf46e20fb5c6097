#pragma once

// Making and changing script values from C++. These charge the machine, keep to the limits, and throw Error.
// A value is a row of slots, one for each part of its type.

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "script/run/machine.h"

namespace tickwork::script {

/// `text` may not lie in the heap.
[[nodiscard]] String NewString(Machine& machine, std::string_view text);

/// An object of zeros, on which no script has run. An Array or a Dictionary is then empty.
[[nodiscard]] Offset NewBlank(Machine& machine, const DataType& type);
/// A buffer for the one value of a Variant.
[[nodiscard]] Offset NewBox(Machine& machine, const DataType& type);
/// Heap::StoreValue, with a charge for the strings in the value.
void StoreCharged(Machine& machine, const DataType& type, Offset at, const Slot* value);
/// What a variable of that type starts as. It may run a constructor.
void MakeValue(Machine& machine, const DataType& type, Slot* value);
/// Replaces each object that the value holds without a handle by a copy. It may run scripts.
void CopyValue(Machine& machine, const DataType& type, Slot* value);
/// `to = from` for a Class, an Array or a Dictionary. It may run scripts.
void AssignObject(Machine& machine, const DataType& type, Offset to, Offset from);
/// As `array::find` compares. It may run scripts.
[[nodiscard]] bool AreEqual(Machine& machine, const DataType& type, const Slot* a, const Slot* b);

/// The value as it is, without copying an object or widening a number.
[[nodiscard]] Variant Box(Machine& machine, const DataType& type, const Slot* value);
/// Gives the scalars of the type that the variant names.
void Unbox(Machine& machine, Variant variant, Slot* value);

/// A function value. `receiver` has the scalars of the method's receiver, and is null for a global function.
[[nodiscard]] Offset NewFunction(Machine& machine, const DataType& funcdef, const Function& function,
                                 const Slot* receiver);
/// Puts the function value's receiver after `argument_count` slots, which needs room for two more, and returns what to
/// run.
const Function& PrepareCall(Machine& machine, Offset function, Slot* slots, std::size_t argument_count);

class Array {
public:
    /// While one exists the array keeps its size, so scripts may run in the middle of going through it.
    class Lock {
    public:
        explicit Lock(const Array& array);
        Lock(const Lock&) = delete;
        Lock& operator=(const Lock&) = delete;
        ~Lock();

    private:
        Heap& heap_;
        Offset count_;
    };

    Array(Machine& machine, Offset object) : machine_(machine), object_(object) {}

    [[nodiscard]] Machine& machine() const { return machine_; }
    [[nodiscard]] Offset object() const { return object_; }
    [[nodiscard]] const DataType& element() const { return *machine_.heap().TypeOf(object_).element; }
    [[nodiscard]] std::uint32_t size() const { return machine_.heap().Load<std::uint32_t>(object_ + kArrayLength); }
    /// Where the item is until the array next changes its size. The index must be in range.
    [[nodiscard]] Offset At(std::uint32_t index) const;

    /// Makes room for items that are all zeros, which the caller fills.
    void InsertBlank(std::uint32_t index, std::size_t count);
    void Remove(std::uint32_t index, std::uint32_t count);
    /// Makes room for that many items in all, which costs nothing.
    void Reserve(std::size_t length);

    // These may run scripts.
    /// `make` gives the scalars of each new item, by its number among those.
    void Insert(std::uint32_t index, std::size_t count, const std::function<void(std::size_t, Slot*)>& make);
    /// Of the other's items from `first` on.
    void InsertCopies(std::uint32_t index, const Array& other, std::uint32_t first);
    void Resize(std::size_t length);
    void Assign(const Array& other);

    void CheckIndex(std::uint32_t index, bool may_be_end) const;
    /// Fails if it is locked, or cannot have that many items.
    void CheckChange(std::size_t length) const;
    /// Takes the steps for moving or comparing that many items.
    void SpendOn(std::size_t count) const;

    /// The memory limit counts items, so a buffer larger than this shrinks when less than a quarter of it is in use.
    static constexpr std::size_t kMostSpareBytes = 16U << 10U;

private:
    [[nodiscard]] Offset buffer() const { return machine_.heap().Load<Offset>(object_ + kArrayBuffer); }
    [[nodiscard]] std::uint32_t capacity() const {
        return machine_.heap().Load<std::uint32_t>(buffer() + kBufferCapacity);
    }
    void Reallocate(std::size_t new_capacity);

    Machine& machine_;
    Offset object_;
};

/// Its entries are sorted by key only when they are listed. A stored whole number is an int64, and a fraction a double.
class Dictionary {
public:
    struct Entry {
        String key;
        Variant value;
    };

    Dictionary(Machine& machine, Offset object) : machine_(machine), object_(object) {}

    [[nodiscard]] Offset object() const { return object_; }
    [[nodiscard]] std::uint32_t size() const;
    /// By key.
    [[nodiscard]] std::vector<Entry> Entries() const;
    [[nodiscard]] std::optional<Variant> Find(std::string_view key) const;
    /// Stores the variant as it is. Returns where that lies until the dictionary next changes.
    Offset Set(String key, Variant value);
    bool Erase(std::string_view key);
    void Clear();
    /// It may run scripts.
    void Assign(const Dictionary& other);

    /// The one buffer that holds the entries, in no order and with gaps; or null. Its items are a Struct.
    [[nodiscard]] Offset buffer() const;
    /// What Charge is told for an entry, besides its key's length and its value's.
    static constexpr std::size_t kEntryBytes = 32;

private:
    Machine& machine_;
    Offset object_;
};

/// What the library asks of a host, which every Machine that runs it must have.
class LibraryHost : public Host {
public:
    /// A dictionary is being asked for a key, for OnMigrate's sake. Only called while `watched_dictionary` is that one.
    virtual void NoteLookup(std::string_view key) = 0;
    /// Makes a `wanted` of an array, dictionary or struct of another type, if all of it fits: what came from a save or
    /// from C++ has no script type yet, so a list may be any array and a map any class.
    virtual bool Reshape(Variant value, const DataType& wanted, Slot* result) = 0;
    /// Whether a Proxy's scalars may be used as a `wanted`. A dead one may, since every use of it is an error.
    virtual bool ProxyIsA(const Slot* proxy, const DataType& wanted) = 0;
    /// How a value of a built-in Struct or Proxy that the library does not know, such as an Entity, or a script's
    /// component, reads when it is joined to text; or nothing, to have its members listed.
    virtual std::optional<std::string> TextOf(const DataType& type, const Slot* value) = 0;

    Offset watched_dictionary = 0;
    /// Guesses at where dictionaries have their keys. Each is checked before use, so they are no part of any state.
    std::array<std::uint32_t, 2048> bucket_hints{};

protected:
    ~LibraryHost() = default;
};

[[nodiscard]] inline LibraryHost& HostOf(Machine& machine) { return *static_cast<LibraryHost*>(machine.host()); }

/// Any value as Print shows it.
[[nodiscard]] std::string ToText(Machine& machine, Variant value);

}  // namespace tickwork::script
