#include "reflect/encoding.h"

#include <bit>
#include <cstring>
#include <unordered_map>

#include "base/fail.h"

namespace tickwork::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "floats are stored as they lie in memory");

// These numbers are in every save: never change one.
enum class Tag : std::uint8_t {
    Null = 0,
    False = 1,
    True = 2,
    Int = 3,
    UInt = 4,
    Float = 5,
    Double = 6,
    String = 7,
    Vec3 = 8,
    Quat = 9,
    List = 10,
    Map = 11,
    Bytes = 12,
    Entity = 13,
    Timer = 14,
    Object = 15,
};

constexpr int kDeepest = 256;
constexpr std::size_t kMostValues = 200'000'000;
/// Only short strings are shared, so that a small file cannot stand for a huge value.
constexpr std::size_t kLongestShared = 64;

}  // namespace

class Encoder {
public:
    std::string Finish(const Value& value) {
        Put(value);
        return std::move(bytes_);
    }

    void operator()(std::monostate /*nothing*/) { Put(Tag::Null); }
    void operator()(bool truth) { Put(truth ? Tag::True : Tag::False); }
    void operator()(std::int64_t number) { Signed(Tag::Int, number); }
    void operator()(std::uint64_t number) { Unsigned(Tag::UInt, number); }
    void operator()(float number) { Raw(Tag::Float, number); }
    void operator()(double number) { Raw(Tag::Double, number); }
    void operator()(vec3 v) { Raw(Tag::Vec3, std::array{v.x, v.y, v.z}); }
    void operator()(quat q) { Raw(Tag::Quat, std::array{q.x, q.y, q.z, q.w}); }
    void operator()(EntityLink link) { Signed(Tag::Entity, link.number); }
    void operator()(ObjectLink link) { Signed(Tag::Object, link.index); }
    void operator()(TimerHandle timer) { Unsigned(Tag::Timer, timer.serial); }
    void operator()(EntityHandle /*entity*/) { Fail("an entity's handle cannot be stored"); }

    void operator()(const std::string& text) {
        Put(Tag::String);
        Text(text);
    }
    void operator()(const Value::Bytes& bytes) {
        Unsigned(Tag::Bytes, bytes.size());
        bytes_ += ToText(bytes);
    }
    void operator()(const Value::List& list) {
        Unsigned(Tag::List, list.size());
        for (const Value& item : list) Put(item);
    }
    void operator()(const Value::Map& map) {
        Unsigned(Tag::Map, map.size());
        for (const auto& [key, item] : map) {
            Text(key);
            Put(item);
        }
    }

private:
    friend class MapEncoder;

    void Put(const Value& value) {
        if (++depth_ > kDeepest) Fail("a value is nested more than {} deep", kDeepest);
        if (++count_ > kMostValues) Fail("the state has more than {} values", kMostValues);
        std::visit(*this, value.variant());
        --depth_;
    }
    void Put(Tag tag) { bytes_ += static_cast<char>(tag); }

    void Number(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7U) bytes_ += static_cast<char>(number | 0x80U);
        bytes_ += static_cast<char>(number);
    }
    void Unsigned(Tag tag, std::uint64_t number) {
        Put(tag);
        Number(number);
    }
    void Signed(Tag tag, std::int64_t number) {
        Unsigned(tag, (static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63));
    }
    template <class T>
    void Raw(Tag tag, const T& plain) {
        Put(tag);
        bytes_.append(reinterpret_cast<const char*>(&plain), sizeof(plain));
    }
    void Text(const std::string& text) {
        if (text.size() <= kLongestShared) {
            const auto [entry, is_new] = shared_.try_emplace(text, shared_.size());
            if (!is_new) return Number((entry->second << 1U) | 1U);
        }
        Number(text.size() << 1U);
        bytes_ += text;
    }

    std::string bytes_;
    std::unordered_map<std::string, std::size_t> shared_;
    int depth_ = 0;
    std::size_t count_ = 0;
};

MapEncoder::MapEncoder() : encoder_(std::make_unique<Encoder>()) {
    encoder_->Unsigned(Tag::Map, 0);
    encoder_->depth_ = 1;
    encoder_->count_ = 1;
}

MapEncoder::~MapEncoder() = default;

void MapEncoder::AddKey(const std::string& key) {
    ++encoder_->bytes_[1];  // The count of entries.
    encoder_->Text(key);
}

void MapEncoder::Add(const std::string& key, const Value& value) {
    AddKey(key);
    encoder_->Put(value);
}

void MapEncoder::AddList(const std::string& key, std::size_t size, const std::function<Value()>& next) {
    AddKey(key);
    encoder_->Unsigned(Tag::List, size);
    ++encoder_->count_;
    ++encoder_->depth_;
    for (std::size_t i = 0; i < size; ++i) encoder_->Put(next());
    --encoder_->depth_;
}

std::string MapEncoder::Finish() { return std::move(encoder_->bytes_); }

namespace {

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}

    Value Finish() {
        Value value = Next(1);
        if (!rest_.empty()) Fail("there are bytes after the last value");
        return value;
    }

private:
    Value Next(int depth) {
        if (depth > kDeepest) Fail("a value is nested more than {} deep", kDeepest);
        switch (static_cast<Tag>(Take(1).front())) {
            case Tag::Null:
                return {};
            case Tag::False:
                return false;
            case Tag::True:
                return true;
            case Tag::Int:
                return Signed();
            case Tag::UInt:
                return Number();
            case Tag::Float:
                return Raw<float>();
            case Tag::Double:
                return Raw<double>();
            case Tag::String:
                return Text();
            case Tag::Vec3:
                return Raw<vec3>();
            case Tag::Quat: {
                const auto xyzw = Raw<std::array<float, 4>>();
                return quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
            }
            case Tag::List: {
                Value::List list(Count());
                for (Value& item : list) item = Next(depth + 1);
                return list;
            }
            case Tag::Map: {
                Value::Map map(Count());
                for (auto& [key, item] : map) {
                    key = Text();
                    item = Next(depth + 1);
                }
                return map;
            }
            case Tag::Bytes:
                return ToBytes(Take(Number()));
            case Tag::Entity:
                return EntityLink{Signed()};
            case Tag::Timer:
                return TimerHandle{nullptr, Number()};
            case Tag::Object:
                return ObjectLink{Signed()};
        }
        Fail("a value is of no known kind");
    }

    std::string_view Take(std::uint64_t size) {
        if (size > rest_.size()) Fail("a value runs past the end");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    /// Every value takes a byte, which bounds what all the counts in a file can add up to.
    std::size_t Count() {
        const std::uint64_t count = Number();
        if (count > unclaimed_) Fail("a list is longer than the data could hold, or than {} values", kMostValues);
        unclaimed_ -= count;
        return count;
    }

    std::uint64_t Number() {
        std::uint64_t number = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(Take(1).front());
            number |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return number;
        }
        Fail("a number is too long");
    }
    std::int64_t Signed() {
        const std::uint64_t folded = Number();
        return static_cast<std::int64_t>((folded >> 1U) ^ (0 - (folded & 1U)));
    }
    template <class T>
    T Raw() {
        T plain{};
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it copies a known size
        std::memcpy(&plain, Take(sizeof(T)).data(), sizeof(T));
        return plain;
    }
    std::string_view Text() {
        const std::uint64_t code = Number();
        if ((code & 1U) == 0) {
            const std::string_view text = Take(code >> 1U);
            return text.size() <= kLongestShared ? shared_.emplace_back(text) : text;
        }
        if ((code >> 1U) >= shared_.size()) Fail("a string is used before it is given");
        return shared_[code >> 1U];
    }

    std::string_view rest_;
    std::size_t unclaimed_ = std::min(rest_.size(), kMostValues);
    std::vector<std::string_view> shared_;
};

}  // namespace

std::string Encode(const Value& value) { return Encoder().Finish(value); }

Value Decode(std::string_view bytes) { return Decoder(bytes).Finish(); }

}  // namespace tickwork::detail
