// A dictionary is a hash table with linear probing. No script can tell where an entry lies in it, or how large it is.

#include <algorithm>
#include <cassert>

#include "base/fail.h"
#include "base/hash.h"
#include "script/library/binder.h"
#include "script/library/library.h"
#include "script/library/variant.h"

namespace tickwork::script {
namespace {

// Its members, as DeclareDictionary lays them out.
constexpr std::uint32_t kCount = 4;
constexpr std::uint32_t kTable = 8;
constexpr std::uint32_t kLeastCapacity = 4;

/// An item of the table. A gap is all zeros.
struct Bucket {
    String key;
    std::uint64_t hash = 0;  ///< Odd.
    Variant value;
};
static_assert(sizeof(Bucket) == Dictionary::kEntryBytes);

std::uint64_t HashOfKey(Machine& machine, std::string_view key) {
    machine.Spend(key.size() / kBytesPerStep);
    return Hash(key) | 1U;
}

class Table {
public:
    Table(Heap& heap, Offset buffer)
        : heap_(heap), buffer_(buffer), capacity_(heap.Load<std::uint32_t>(buffer + kBufferCapacity)) {}

    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
    [[nodiscard]] Offset At(std::uint32_t index) const {
        return buffer_ + kBufferItems + (index * std::uint32_t{sizeof(Bucket)});
    }
    [[nodiscard]] Bucket operator[](std::uint32_t index) const { return heap_.Load<Bucket>(At(index)); }
    [[nodiscard]] std::uint32_t HomeOf(std::uint64_t hash) const {
        return static_cast<std::uint32_t>(hash >> 1U) & (capacity_ - 1);
    }
    [[nodiscard]] std::uint32_t After(std::uint32_t index) const { return (index + 1) & (capacity_ - 1); }

    /// The key's bucket, or the gap where it belongs.
    [[nodiscard]] std::uint32_t Probe(std::string_view key, std::uint64_t hash) const {
        for (std::uint32_t index = HomeOf(hash);; index = After(index)) {
            const Bucket bucket = (*this)[index];
            if (bucket.hash == 0 || (bucket.hash == hash && heap_.TextOf(bucket.key) == key)) return index;
        }
    }

private:
    Heap& heap_;
    Offset buffer_;
    std::uint32_t capacity_;  ///< A power of two, or 0 for the null buffer.
};

void Rehash(Machine& machine, Offset dictionary, std::uint32_t capacity) {
    Heap& heap = machine.heap();
    const Table old(heap, heap.Load<Offset>(dictionary + kTable));
    const Offset buffer = heap.NewBuffer(*machine.program().core.dictionary->element, capacity);
    const Table table(heap, buffer);
    for (std::uint32_t i = 0; i < old.capacity(); ++i) {
        const Bucket bucket = old[i];
        if (bucket.hash != 0) heap.Store(table.At(table.Probe(heap.TextOf(bucket.key), bucket.hash)), bucket);
    }
    heap.Store(dictionary + kTable, buffer);
}

std::optional<Variant> LookUp(Machine& machine, Dictionary dictionary, std::string_view key) {
    if (HostOf(machine).watched_dictionary == dictionary.object()) HostOf(machine).NoteLookup(key);
    return dictionary.Find(key);
}

}  // namespace

std::uint32_t Dictionary::size() const { return machine_.heap().Load<std::uint32_t>(object_ + kCount); }

Offset Dictionary::buffer() const { return machine_.heap().Load<Offset>(object_ + kTable); }

std::vector<Dictionary::Entry> Dictionary::Entries() const {
    Heap& heap = machine_.heap();
    const Table table(heap, buffer());
    std::vector<Entry> entries;
    entries.reserve(size());
    for (std::uint32_t i = 0; i < table.capacity(); ++i) {
        if (const Bucket bucket = table[i]; bucket.hash != 0) entries.push_back({bucket.key, bucket.value});
    }
    std::ranges::sort(entries, {}, [&](const Entry& entry) { return heap.TextOf(entry.key); });
    return entries;
}

std::optional<Variant> Dictionary::Find(std::string_view key) const {
    if (size() == 0) return std::nullopt;
    const Table table(machine_.heap(), buffer());
    const Bucket bucket = table[table.Probe(key, HashOfKey(machine_, key))];
    return bucket.hash != 0 ? std::optional(bucket.value) : std::nullopt;
}

Offset Dictionary::Set(String key, Variant value) {
    Heap& heap = machine_.heap();
    const std::uint64_t hash = HashOfKey(machine_, heap.TextOf(key));
    const std::uint32_t count = size();
    if (const std::uint32_t capacity = Table(heap, buffer()).capacity(); 4 * (count + 1) > 3 * capacity)
        Rehash(machine_, object_, std::max(2 * capacity, kLeastCapacity));
    const Table table(heap, buffer());
    const std::uint32_t index = table.Probe(heap.TextOf(key), hash);
    if (value.type == machine_.program().core.string->id) machine_.Charge(value.bits);
    if (table[index].hash != 0) {
        heap.Store(table.At(index) + offsetof(Bucket, value), value);
    } else {
        if (count == kMaxItems) Fail("{} items are too many: the limit for one dictionary is {}", count + 1, kMaxItems);
        machine_.Charge(kEntryBytes + key.length);
        heap.Store(table.At(index), Bucket{key, hash, value});
        heap.Store(object_ + kCount, count + 1);
    }
    return table.At(index) + offsetof(Bucket, value);
}

bool Dictionary::Erase(std::string_view key) {
    if (size() == 0) return false;
    Heap& heap = machine_.heap();
    const Table table(heap, buffer());
    std::uint32_t gap = table.Probe(key, HashOfKey(machine_, key));
    if (table[gap].hash == 0) return false;
    // Each entry that the gap would cut off from its home moves into it.
    const std::uint32_t mask = table.capacity() - 1;
    for (std::uint32_t index = table.After(gap); table[index].hash != 0; index = table.After(index)) {
        if (((index - table.HomeOf(table[index].hash)) & mask) < ((index - gap) & mask)) continue;
        heap.Store(table.At(gap), table[index]);
        gap = index;
    }
    heap.Store(table.At(gap), Bucket{});
    heap.Store(object_ + kCount, size() - 1);
    // The work of listing the entries must follow their count.
    if (table.capacity() > 16 * (size() + 1)) Rehash(machine_, object_, table.capacity() / 4);
    return true;
}

void Dictionary::Clear() {
    machine_.heap().Store(object_ + kCount, std::uint32_t{0});
    machine_.heap().Store(object_ + kTable, Offset{0});
}

void Dictionary::Assign(const Dictionary& other) {
    machine_.Spend(other.size());
    std::vector<Entry> entries = other.Entries();
    for (Entry& entry : entries) {
        if (entry.value.type != machine_.program().core.string->id) entry.value = Clone(machine_, entry.value);
    }
    Clear();
    for (const Entry& entry : entries) Set(entry.key, entry.value);
}

void DeclareDictionary(Api& api) {
    Program& program = api.program();
    const CoreTypes& core = program.core;
    DataType& bucket = program.AddType(TypeKind::Struct, {"<bucket>"});
    for (const DataType* type : {core.string, core.uint64, core.variant})
        Program::AddMember(bucket, {.type = type, .visibility = Visibility::Hidden});
    DataType& dictionary = program.Edit(*core.dictionary);
    for (const DataType* type : {core.uint32, core.null})
        Program::AddMember(dictionary, {.type = type, .visibility = Visibility::Hidden});
    dictionary.element = &bucket;
    assert(bucket.size == sizeof(Bucket) && dictionary.members[0].offset == kCount &&
           dictionary.members[1].offset == kTable);

    const auto set = [](Dictionary self, String key, Variant value) { self.Set(key, value); };
    Binder(api, &dictionary, true)
        .Method("dictionaryValue get_opIndex(const string &in key) property",
                [](Dictionary self, Machine& machine, std::string_view key) {
                    return LookUp(machine, self, key).value_or(Variant());
                })
        .Method("dictionaryValue get_opIndex(const string &in key) const property",
                [](Dictionary self, Machine& machine, std::string_view key) {
                    const std::optional<Variant> found = LookUp(machine, self, key);
                    if (!found) Fail("the dictionary has no key '{}'", key);
                    return *found;
                })
        .Method("bool exists(const string &in key) const",
                [](Dictionary self, std::string_view key) { return self.Find(key).has_value(); })
        .Method("bool isEmpty() const", [](Dictionary self) { return self.size() == 0; })
        .Method("uint getSize() const", [](Dictionary self) { return self.size(); })
        .Method("array<string>@ getKeys() const", [](Dictionary self, Machine& machine) {
            const DataType& text = *machine.program().core.string;
            Array keys(machine, NewBlank(machine, *machine.program().FindArrayOf(text)));
            keys.InsertBlank(0, self.size());
            std::uint32_t index = 0;
            for (const Dictionary::Entry& entry : self.Entries()) {
                machine.Charge(entry.key.length);
                machine.heap().Store(keys.At(index++), entry.key);
            }
            return keys;
        });
    Binder(api, &dictionary)
        .Method("void set_opIndex(const string &in key, dictionaryValue value) property", set)
        .Method("void set(const string &in key, dictionaryValue value)", set)
        .Method("bool get(const string &in key, ? &out value) const",
                [](Dictionary self, Machine& machine, std::string_view key, std::uint32_t type) {
                    const DataType& wanted = machine.program().types[type];
                    const std::optional<Variant> read =
                        TryRead(machine, LookUp(machine, self, key).value_or(Variant()), wanted);
                    return std::tuple(read.has_value(), read ? *read : DefaultOf(machine, wanted));
                })
        .Method("bool delete(const string &in key)",
                [](Dictionary self, std::string_view key) { return self.Erase(key); })
        .Method("void deleteAll()", [](Dictionary self) { self.Clear(); });
}

}  // namespace tickwork::script
