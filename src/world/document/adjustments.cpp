#include "world/document/adjustments.h"

#include "world/document/packing.h"
#include "world/rewind/field_codec.h"
#include "world/runtime.h"

namespace tickwork::detail {
namespace {

/// Calls `visit(place, type, object)` for each C++ component that has fields of its own.
template <class Visit>
void ForEachNativeObject(const Runtime& runtime, Row row, Visit visit) {
    const auto components = runtime.entities.ComponentsOf(row);
    for (std::size_t place = 0; place < components.size(); ++place) {
        const ComponentType& type = runtime.pools.TypeOf(components[place]);
        if (!type.backend && type.provided == nullptr)
            visit(place, type, static_cast<const char*>(runtime.pools.ObjectOf(components[place])));
    }
}

void Remember(const Runtime& runtime, Row row, std::string& known) {
    known.clear();
    ForEachNativeObject(runtime, row, [&](std::size_t /*place*/, const ComponentType& type, const char* object) {
        known.append(object, type.size);
    });
}

/// Offsets outside which two objects are the same.
std::pair<std::size_t, std::size_t> DifferingBytes(const char* a, const char* b, std::size_t size) {
    constexpr std::size_t kWord = sizeof(std::uint64_t);
    std::size_t first = 0;
    while (first + kWord <= size && std::memcmp(a + first, b + first, kWord) == 0) first += kWord;
    while (size >= first + kWord && std::memcmp(a + size - kWord, b + size - kWord, kWord) == 0) size -= kWord;
    return {first, size};
}

template <class Items>
auto& ItemAt(Items& items, std::uint64_t place) {
    if (place >= items.size()) Fail("an adjustment is to something that does not exist");
    return items[place];
}

template <class T>
T& EntryIn(Value& map, std::string_view key) {
    Value* entry = map.Find(key);
    if (entry == nullptr) Fail("an adjustment is to an entity without '{}'", key);
    return entry->As<T>();
}

/// Gives a field its next value, of the kind that it has.
void Adjust(Value& field, Unpacker& unpacker) {
    const std::size_t size = unpacker.Plain<std::uint8_t>();
    std::array<std::uint64_t, 2> words{};
    if (size == 0 || size > sizeof(words)) Fail("an adjustment has {} bytes", size);
    unpacker.Bytes(words.data(), size);
    const auto floats = std::bit_cast<std::array<float, 4>>(words);
    const std::size_t unused = 64 - (8 * std::min(size, sizeof(std::uint64_t)));
    if (field.If<bool>() != nullptr) field = words[0] != 0;
    if (field.If<std::int64_t>() != nullptr) field = static_cast<std::int64_t>(words[0] << unused) >> unused;
    if (field.If<std::uint64_t>() != nullptr) field = words[0];
    if (field.If<float>() != nullptr) field = floats[0];
    if (field.If<double>() != nullptr) field = std::bit_cast<double>(words[0]);
    if (field.If<vec3>() != nullptr) field = vec3(floats[0], floats[1], floats[2]);
    if (field.If<quat>() != nullptr) field = std::bit_cast<quat>(floats);
}

}  // namespace

bool AdjustmentFinder::Find(const Runtime& runtime, Row row, Packer& packer) {
    const std::int64_t id = runtime.entities.IdOf(row);
    const auto [entry, is_first] = known_.try_emplace(id);
    std::string& known = entry->second;
    if (is_first) {
        Remember(runtime, row, known);
        return false;
    }
    std::size_t start = 0;
    ForEachNativeObject(runtime, row, [&](std::size_t place, const ComponentType& type, const char* object) {
        assert(start + type.size <= known.size() && "an entity that gains a component is refreshed");
        char* before = known.data() + std::exchange(start, start + type.size);
        const auto [first, end] = DifferingBytes(before, object, type.size);
        for (const auto [index, offset, size] : runtime.LinksOf(type).codec->numeric_fields()) {
            if (offset + size <= first || offset >= end || std::memcmp(before + offset, object + offset, size) == 0)
                continue;
            packer.Id(id);
            packer.Varint(place);
            packer.Varint(index);
            packer.Plain(static_cast<std::uint8_t>(size));
            packer.Bytes(object + offset, size);
        }
        std::memcpy(before + first, object + first, end - first);
    });
    return true;
}

void AdjustmentFinder::Refresh(const Runtime& runtime, Row row) {
    const auto entry = known_.find(runtime.entities.IdOf(row));
    if (entry != known_.end()) Remember(runtime, row, entry->second);
}

void ApplyAdjustments(const Value::Bytes& adjustments, const std::function<Value&(std::int64_t id)>& find) {
    for (Unpacker unpacker(adjustments); !unpacker.is_done();) {
        auto& components = EntryIn<Value::List>(find(unpacker.Id()), "components");
        auto& fields = EntryIn<Value::Map>(ItemAt(components, unpacker.Varint()), "fields");
        Value& field = ItemAt(fields, unpacker.Varint()).second;
        Adjust(field, unpacker);
    }
}

}  // namespace tickwork::detail
