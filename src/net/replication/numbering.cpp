#include "net/replication/numbering.h"

#include <algorithm>
#include <cassert>

namespace tickwork::net {
namespace {

std::uint32_t CloseGaps(std::uint32_t number, const std::vector<std::uint32_t>& gaps) {
    assert(!std::ranges::binary_search(gaps, number) && "a host object is no component, so it never travels");
    return number - static_cast<std::uint32_t>(std::ranges::lower_bound(gaps, number) - gaps.begin());
}

std::uint32_t OpenGaps(std::uint32_t number, const std::vector<std::uint32_t>& gaps) {
    for (const std::uint32_t gap : gaps) number += gap <= number ? 1 : 0;
    return number;
}

template <class Change>
void ForEachMember(Packet& packet, Change change) {
    if (auto* call = std::get_if<RemoteCall>(&packet)) change(call->component);
    if (auto* sighted = std::get_if<SightedCall>(&packet)) change(sighted->call.component);
    if (auto* descriptions = std::get_if<Descriptions>(&packet)) {
        for (Description& description : descriptions->items) std::ranges::for_each(description.members, change);
    }
}

}  // namespace

Numbering::Numbering(const Project& project) {
    for (const auto& type : project.data().types.component_types()) {
        if (type->provided == nullptr) continue;
        host_types_.push_back(type->id);
        host_keys_.push_back(project.data().links[type->id].service_key);
    }
    std::ranges::sort(host_keys_);
}

bool Numbering::Affects(const Packet& packet) const {
    return !host_types_.empty() &&
           (std::holds_alternative<RemoteCall>(packet) || std::holds_alternative<SightedCall>(packet) ||
            std::holds_alternative<Descriptions>(packet));
}

Packet Numbering::ToWire(Packet packet) const {
    ForEachMember(packet, [&](Description::Member& member) {
        member.type = CloseGaps(member.type, host_types_);
        if ((member.key & detail::kNumberedKey) == 0) member.key = CloseGaps(member.key, host_keys_);
    });
    return packet;
}

Packet Numbering::FromWire(Packet packet) const {
    ForEachMember(packet, [&](Description::Member& member) {
        member.type = OpenGaps(member.type, host_types_);
        if ((member.key & detail::kNumberedKey) == 0) member.key = OpenGaps(member.key, host_keys_);
    });
    return packet;
}

}  // namespace tickwork::net
