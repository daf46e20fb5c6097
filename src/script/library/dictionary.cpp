// A dictionary is a hash table with linear probing, at most half full. No script can tell where an entry lies in it,
// or how large it is.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

#include "base/fail.h"
#include "base/hash.h"
#include "script/library/binder.h"
#include "script/library/library.h"
#include "script/library/variant.h"
#include "tickwork/base/platform/compiler.h"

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

/// Most keys are this short.
constexpr std::size_t kShortKeyBytes = 16;

/// A short key's bytes as two numbers, which differ for any two keys of one length. The reads overlap as needed, so
/// that few branches depend on the length.
TICKWORK_ALWAYS_INLINE std::array<std::uint64_t, 2> WordsOf(std::string_view key) {
    const auto read = [&]<class T>(std::size_t at, T value) {
        std::memcpy(&value, key.data() + at, sizeof(T));
        return std::uint64_t{value};
    };
    const std::size_t size = key.size();
    if (size == 0) return {};
    if (size < 4)
        return {(read(0, std::uint8_t{}) << 8U) | read(size / 2, std::uint8_t{}), read(size - 1, std::uint8_t{})};
    const std::size_t inset = size / 8 * 4;
    return {(read(0, 0U) << 32U) | read(inset, 0U), (read(size - 4, 0U) << 32U) | read(size - 4 - inset, 0U)};
}

TICKWORK_ALWAYS_INLINE std::uint64_t HashOfKey(std::string_view key) {
    if (key.size() > kShortKeyBytes) return Hash(key) | 1U;
    const auto mix = [](std::uint64_t bits) {
        bits = (bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15U;
        return bits ^ (bits >> 32U);
    };
    const auto [first, last] = WordsOf(key);
    return mix(mix(first + key.size()) + last) | 1U;
}

TICKWORK_ALWAYS_INLINE bool AreSameKey(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    if (a.data() == b.data()) return true;
    if (a.size() > kShortKeyBytes) return a == b;
    const auto [a_first, a_last] = WordsOf(a);
    const auto [b_first, b_last] = WordsOf(b);
    return a_first == b_first && a_last == b_last;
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

    [[nodiscard]] std::uint64_t HashAt(std::uint32_t index) const {
        return heap_.Load<std::uint64_t>(At(index) + offsetof(Bucket, hash));
    }

    [[nodiscard]] std::string_view KeyAt(std::uint32_t index) const {
        return heap_.TextOf(heap_.Load<String>(At(index)));
    }

    /// The key's bucket, or the gap where it belongs.
    [[nodiscard]] std::uint32_t Probe(std::string_view key, std::uint64_t hash) const {
        for (std::uint32_t index = HomeOf(hash);; index = After(index)) {
            const std::uint64_t found = HashAt(index);
            if (found == hash ? AreSameKey(KeyAt(index), key) : found == 0) return index;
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

/// The key's bucket, or the gap where it belongs. The table must have one. A script tends to use one string for a key
/// again and again, so the bucket that it last led to is tried first, which needs no hash.
TICKWORK_ALWAYS_INLINE std::uint32_t FindBucket(Machine& machine, const Table& table, std::string_view key) {
    if (key.size() >= kBytesPerStep) machine.Spend(key.size() / kBytesPerStep);
    auto& hints = HostOf(machine).bucket_hints;
    std::uint32_t& hint =
        hints[((reinterpret_cast<std::uintptr_t>(key.data()) + table.At(0)) / kBlockAlignment) % hints.size()];
    const std::uint32_t guess = hint & (table.capacity() - 1);
    if (AreSameKey(table.KeyAt(guess), key) && table.HashAt(guess) != 0) return guess;
    return hint = table.Probe(key, HashOfKey(key));
}

/// Where the key's value lies; or null, where the zeros read as a Variant of nothing.
TICKWORK_ALWAYS_INLINE Offset PlaceOfValue(Machine& machine, Dictionary dictionary, std::string_view key) {
    if (dictionary.size() == 0) return 0;
    const Table table(machine.heap(), dictionary.buffer());
    const std::uint32_t index = FindBucket(machine, table, key);
    return table.HashAt(index) != 0 ? table.At(index) + offsetof(Bucket, value) : 0;
}
static_assert(sizeof(Variant) <= kNullBytes);

/// The same for a script that reads it.
TICKWORK_ALWAYS_INLINE Offset LookUp(Machine& machine, Dictionary dictionary, std::string_view key) {
    if (HostOf(machine).watched_dictionary == dictionary.object()) HostOf(machine).NoteLookup(key);
    return PlaceOfValue(machine, dictionary, key);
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
    const Offset place = PlaceOfValue(machine_, *this, key);
    return place != 0 ? std::optional(machine_.heap().Load<Variant>(place)) : std::nullopt;
}

Offset Dictionary::Set(String key, Variant value) {
    Heap& heap = machine_.heap();
    const std::uint32_t count = size();
    if (const std::uint32_t capacity = Table(heap, buffer()).capacity(); 2 * (count + 1) > capacity)
        Rehash(machine_, object_, std::max(2 * capacity, kLeastCapacity));
    const Table table(heap, buffer());
    const std::uint32_t index = FindBucket(machine_, table, heap.TextOf(key));
    if (value.type == machine_.program().core.string->id) machine_.Charge(value.bits);
    if (table.HashAt(index) != 0) {
        heap.Store(table.At(index) + offsetof(Bucket, value), value);
    } else {
        if (count == kMaxItems) Fail("{} items are too many: the limit for one dictionary is {}", count + 1, kMaxItems);
        machine_.Charge(kEntryBytes + key.length);
        heap.Store(table.At(index), Bucket{key, HashOfKey(heap.TextOf(key)), value});
        heap.Store(object_ + kCount, count + 1);
    }
    return table.At(index) + offsetof(Bucket, value);
}

bool Dictionary::Erase(std::string_view key) {
    if (size() == 0) return false;
    Heap& heap = machine_.heap();
    const Table table(heap, buffer());
    std::uint32_t gap = FindBucket(machine_, table, key);
    if (table.HashAt(gap) == 0) return false;
    // Each entry that the gap would cut off from its home moves into it.
    const std::uint32_t mask = table.capacity() - 1;
    for (std::uint32_t index = table.After(gap); table.HashAt(index) != 0; index = table.After(index)) {
        if (((index - table.HomeOf(table.HashAt(index))) & mask) < ((index - gap) & mask)) continue;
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
                    return machine.heap().Load<Variant>(LookUp(machine, self, key));
                })
        .Method("dictionaryValue get_opIndex(const string &in key) const property",
                [](Dictionary self, Machine& machine, std::string_view key) {
                    const Offset place = LookUp(machine, self, key);
                    if (place == 0) Fail("the dictionary has no key '{}'", key);
                    return machine.heap().Load<Variant>(place);
                })
        .Method("bool exists(const string &in key) const",
                [](Dictionary self, Machine& machine, std::string_view key) {
                    return PlaceOfValue(machine, self, key) != 0;
                })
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
                    const auto found = machine.heap().Load<Variant>(LookUp(machine, self, key));
                    if (found.type == type) return std::tuple(true, found);
                    const DataType& wanted = machine.program().types[type];
                    const std::optional<Variant> read = TryRead(machine, found, wanted);
                    return std::tuple(read.has_value(), read ? *read : DefaultOf(machine, wanted));
                })
        .Method("bool delete(const string &in key)",
                [](Dictionary self, std::string_view key) { return self.Erase(key); })
        .Method("void deleteAll()", [](Dictionary self) { self.Clear(); });
}

}  // namespace tickwork::script
