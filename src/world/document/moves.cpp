#include "world/document/moves.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <span>

#include "base/fail.h"

namespace tickwork::detail {
namespace {

using PoseBits = std::array<std::uint32_t, 10>;

PoseBits BitsOf(const Transform& pose) {
    const auto& [p, r, s] = pose;
    return std::bit_cast<PoseBits>(std::array{p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z});
}

Transform PoseOf(const PoseBits& bits) {
    const auto f = std::bit_cast<std::array<float, 10>>(bits);
    return {{f[0], f[1], f[2]}, {f[6], f[3], f[4], f[5]}, {f[7], f[8], f[9]}};
}

Transform PoseIn(const Value& entity) {
    Transform pose{entity["position"].As<vec3>()};
    if (const Value* rotation = entity.Find("rotation")) pose.rotation = rotation->As<quat>();
    if (const Value* scale = entity.Find("scale")) pose.scale = scale->As<vec3>();
    return pose;
}

/// As a capture puts it: the rotation and the scale follow the position, unless they are the usual ones.
void SetPoseIn(Value& entity, const Transform& pose) {
    auto& entries = entity.As<Value::Map>();
    std::erase_if(entries, [](const auto& entry) { return entry.first == "rotation" || entry.first == "scale"; });
    auto at = std::ranges::find(entries, "position", &Value::Map::value_type::first);
    at->second = pose.position;
    if (Value(pose.rotation) != Value(Transform().rotation)) at = entries.emplace(at + 1, "rotation", pose.rotation);
    if (Value(pose.scale) != Value(Transform().scale)) entries.emplace(at + 1, "scale", pose.scale);
}

template <class T>
T TakeFrom(std::span<const std::uint8_t>& bytes) {
    if (bytes.size() < sizeof(T)) Fail("the moves of a frame end too soon");
    T plain{};
    std::memcpy(&plain, bytes.data(), sizeof(T));
    bytes = bytes.subspan(sizeof(T));
    return plain;
}

}  // namespace

PoseMask DifferingFloats(const Transform& a, const Transform& b) {
    const PoseBits first = BitsOf(a);
    const PoseBits second = BitsOf(b);
    unsigned mask = 0;
    for (unsigned i = 0; i < first.size(); ++i) mask |= (first[i] != second[i] ? 1U : 0U) << i;
    return static_cast<PoseMask>(mask);
}

MoveWriter::MoveWriter(std::size_t count) {
    constexpr std::size_t kLongestVarint = 10;
    bytes_.resize(count * (kLongestVarint + sizeof(PoseMask) + sizeof(PoseBits)));
}

void MoveWriter::Add(std::int64_t id, PoseMask changed, const Transform& pose) {
    std::uint8_t* next = bytes_.data() + size_;
    const auto put = [&next](auto plain) {
        std::memcpy(std::exchange(next, next + sizeof(plain)), &plain, sizeof(plain));
    };
    const std::int64_t step = id - std::exchange(last_id_, id);
    std::uint64_t varint = (static_cast<std::uint64_t>(step) << 1U) ^ static_cast<std::uint64_t>(step >> 63);
    for (; varint >= 0x80; varint >>= 7U) put(static_cast<std::uint8_t>(varint | 0x80U));
    put(static_cast<std::uint8_t>(varint));
    put(changed);
    const PoseBits bits = BitsOf(pose);
    for (unsigned left = changed; left != 0; left &= left - 1) put(bits[static_cast<unsigned>(std::countr_zero(left))]);
    size_ = static_cast<std::size_t>(next - bytes_.data());
    assert(size_ <= bytes_.size());
}

Value::Bytes MoveWriter::Finish() {
    bytes_.resize(size_);
    return std::move(bytes_);
}

void ApplyMoves(const Value::Bytes& moves, const std::function<Value&(std::int64_t id)>& find) {
    std::uint64_t id = 0;
    for (std::span<const std::uint8_t> rest = moves; !rest.empty();) {
        std::uint64_t varint = 0;
        for (unsigned shift = 0, byte = 0x80; byte >= 0x80 && shift < 64; shift += 7) {
            byte = TakeFrom<std::uint8_t>(rest);
            varint |= std::uint64_t{byte & 0x7FU} << shift;
        }
        id += (varint >> 1U) ^ (0 - (varint & 1U));
        Value& entity = find(static_cast<std::int64_t>(id));
        PoseBits bits = BitsOf(PoseIn(entity));
        const unsigned changed = TakeFrom<PoseMask>(rest);
        for (unsigned i = 0; i < bits.size(); ++i) {
            if (((changed >> i) & 1U) != 0) bits[i] = TakeFrom<std::uint32_t>(rest);
        }
        SetPoseIn(entity, PoseOf(bits));
    }
}

}  // namespace tickwork::detail
