#include "world/document/adjustments.h"

#include "base/fail.h"
#include "world/rewind/field_codec.h"
#include "world/runtime.h"

namespace tickwork::detail {
namespace {

constexpr std::size_t kValuesPerAdjustment = 4;

/// Offsets outside which two objects are the same.
std::pair<std::size_t, std::size_t> DifferingBytes(const char* a, const char* b, std::size_t size) {
    constexpr std::size_t kWord = sizeof(std::uint64_t);
    std::size_t first = 0;
    while (first + kWord <= size && std::memcmp(a + first, b + first, kWord) == 0) first += kWord;
    while (size >= first + kWord && std::memcmp(a + size - kWord, b + size - kWord, kWord) == 0) size -= kWord;
    return {first, size};
}

template <class Items>
auto& ItemAt(Items& items, const Value& index) {
    const auto place = static_cast<std::size_t>(index.AsInteger());
    if (place >= items.size()) Fail("an adjustment is to something that does not exist");
    return items[place];
}

template <class T>
T& EntryIn(Value& map, std::string_view key) {
    Value* entry = map.Find(key);
    if (entry == nullptr) Fail("an adjustment is to an entity without '{}'", key);
    return entry->As<T>();
}

}  // namespace

bool AdjustmentFinder::Find(const Runtime& runtime, Row row, Value::List& adjustments) {
    const std::int64_t id = runtime.entities.IdOf(row);
    const auto [entry, is_first] = known_.try_emplace(id);
    std::string& known = entry->second;
    const auto components = runtime.entities.ComponentsOf(row);
    std::size_t start = 0;
    for (std::size_t place = 0; place < components.size(); ++place) {
        const ComponentType& type = runtime.pools.TypeOf(components[place]);
        if (type.backend || type.provided != nullptr) continue;
        const auto* object = static_cast<const char*>(runtime.pools.ObjectOf(components[place]));
        if (is_first) known.append(object, type.size);
        assert(start + type.size <= known.size() && "whatever adds a component has the entity forgotten");
        char* before = known.data() + std::exchange(start, start + type.size);
        const auto [first, end] = DifferingBytes(before, object, type.size);
        for (std::size_t i = 0; i < type.fields.size() && first < end; ++i) {
            const Field& field = type.fields[i];
            if (field.offset + field.type->size <= first || field.offset >= end || !IsNumeric(field)) continue;
            if (std::memcmp(before + field.offset, object + field.offset, field.type->size) == 0) continue;
            adjustments.emplace_back(id);
            adjustments.emplace_back(place);
            adjustments.emplace_back(i);
            adjustments.push_back(Read(*field.type, object + field.offset));
        }
        std::memcpy(before, object, type.size);
    }
    return !is_first;
}

void ApplyAdjustments(const Value::List& adjustments, const std::function<Value&(std::int64_t id)>& find) {
    if (adjustments.size() % kValuesPerAdjustment != 0) Fail("the adjustments of a frame end too soon");
    for (std::size_t i = 0; i < adjustments.size(); i += kValuesPerAdjustment) {
        Value& component =
            ItemAt(EntryIn<Value::List>(find(adjustments[i].AsInteger()), "components"), adjustments[i + 1]);
        ItemAt(EntryIn<Value::Map>(component, "fields"), adjustments[i + 2]).second = adjustments[i + 3];
    }
}

}  // namespace tickwork::detail
