#include "world/document/moves.h"

#include <algorithm>
#include <array>
#include <bit>

#include "world/document/packing.h"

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

}  // namespace

PoseMask DifferingFloats(const Transform& a, const Transform& b) {
    const PoseBits first = BitsOf(a);
    const PoseBits second = BitsOf(b);
    unsigned mask = 0;
    for (unsigned i = 0; i < first.size(); ++i) mask |= (first[i] != second[i] ? 1U : 0U) << i;
    return static_cast<PoseMask>(mask);
}

void PackMove(Packer& packer, std::int64_t id, PoseMask changed, const Transform& pose) {
    packer.Id(id);
    packer.Plain(changed);
    const PoseBits bits = BitsOf(pose);
    for (unsigned left = changed; left != 0; left &= left - 1)
        packer.Plain(bits[static_cast<unsigned>(std::countr_zero(left))]);
}

void ApplyMoves(const Value::Bytes& moves, const std::function<Value&(std::int64_t id)>& find) {
    for (Unpacker unpacker(moves); !unpacker.is_done();) {
        Value& entity = find(unpacker.Id());
        PoseBits bits = BitsOf(PoseIn(entity));
        const unsigned changed = unpacker.Plain<PoseMask>();
        for (unsigned i = 0; i < bits.size(); ++i) {
            if (((changed >> i) & 1U) != 0) bits[i] = unpacker.Plain<std::uint32_t>();
        }
        SetPoseIn(entity, PoseOf(bits));
    }
}

}  // namespace tickwork::detail
