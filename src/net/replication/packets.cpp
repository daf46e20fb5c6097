#include "net/replication/packets.h"

#include <algorithm>
#include <bit>

#include "base/fail.h"
#include "net/common/layout.h"

namespace tickwork::net {

constexpr std::size_t kMostMembers = 10'000;
constexpr std::size_t kMostActions = 1024;

template <class Stream>
void After(Stream& stream, Serial& serial, Serial previous) {
    Serial gap = serial - previous - 1;
    stream.Number(gap);
    if constexpr (Stream::kReads) serial = previous + gap + 1;
    RequireAtMost(static_cast<std::uint64_t>(serial), kLargestCount);
}

template <class Stream>
void Rising(Stream& stream, std::vector<Serial>& serials, std::size_t most) {
    Serial previous = 0;
    stream.List(serials, most, [&](Serial& serial) {
        After(stream, serial, previous);
        previous = serial;
    });
}

/// As wide as the widest of the three.
template <class Stream>
void Narrow(Stream& stream, Triple& triple, unsigned width_bits) {
    auto width = static_cast<std::uint64_t>(std::bit_width(Zigzag(triple[0]) | Zigzag(triple[1]) | Zigzag(triple[2])));
    stream.Bits(width, width_bits);
    for (std::int32_t& part : triple) {
        std::uint64_t bits = Zigzag(part);
        stream.Bits(bits, static_cast<unsigned>(width));
        if constexpr (Stream::kReads) part = static_cast<std::int32_t>(Unzigzag(bits));
    }
}

template <class Stream>
void Layout(Stream& stream, Transform& pose) {
    for (int i = 0; i < 3; ++i) stream.Real(pose.position[i]);
    if (When(stream, pose.rotation != Transform().rotation)) {
        for (int i = 0; i < 4; ++i) stream.Real(pose.rotation[i]);
    }
    if (When(stream, pose.scale != Transform().scale)) {
        for (int i = 0; i < 3; ++i) stream.Real(pose.scale[i]);
    }
    if (!IsSound(pose)) Fail("a pose is impossible");
}

template <class Stream>
void Layout(Stream& stream, Request& request) {
    Layout(stream, request.fingerprint);
    stream.Text(request.credentials.name, Credentials::kLongestName);
    stream.Text(request.credentials.token, Credentials::kLongestToken);
}

// With a few bytes for each length.
static_assert((Fingerprint::kRounds * Fingerprint::kCellsInRound * (Fingerprint::kLargestCell + 4)) +
                  Credentials::kLongestName + Credentials::kLongestToken + 32 <=
              kLargestFromClient);

template <class Stream>
void Layout(Stream& stream, Welcome& welcome) {
    stream.Number(welcome.client);
    stream.Number(welcome.update_ticks);
}

template <class Stream>
void Layout(Stream& stream, SceneChange& change) {
    stream.Text(change.scene, kLongestName);
    Rising(stream, change.kept, kMostReplicas);
}

template <class Stream>
void Layout(Stream& stream, ChunkChange& change) {
    stream.Flag(change.loaded);
    stream.Text(change.chunk, kLongestName);
}

template <class Stream>
void Layout(Stream& stream, PaceChange& change) {
    stream.Flag(change.paused);
    stream.Real(change.time_scale);
    if (!(change.time_scale >= 0 && change.time_scale <= World::kLargestTimeScale)) Fail("a time scale is impossible");
}

template <class Stream>
void Layout(Stream& stream, Stamp& stamp) {
    stream.Number(stamp.update);
    stream.Number(stamp.tick);
    stream.Number(stamp.input_used);
}

template <class Stream>
void Layout(Stream& stream, Description::Member& member) {
    std::uint32_t key = std::rotl(member.key, 1);  // The top bit marks a numbered key.
    stream.Number(member.type);
    stream.Number(key);
    stream.Flag(member.enabled);
    if constexpr (Stream::kReads) member.key = std::rotr(key, 1);
}

template <class Stream>
void Layout(Stream& stream, Description& description) {
    stream.Number(description.replaces);
    stream.Number(description.id, INT64_MAX);
    stream.Number(description.source);
    stream.Number(description.index);
    stream.Number(description.batch, INT64_MAX);
    stream.Text(description.name, kLongestName);
    stream.Text(description.chunk, kLongestName);
    stream.List(description.tags, 256, [&](std::string& tag) { stream.Text(tag, kLongestName); });
    Layout(stream, description.parent);
    stream.Flag(description.active);
    stream.Number(description.teleports);
    Layout(stream, description.pose);
    stream.List(description.members, kMostMembers, [&](Description::Member& member) { Layout(stream, member); });
    stream.List(description.parts, kMostMembers, [&](Description::Part& part) {
        stream.Number(part.member);
        stream.Number(part.field);
        Choice(stream, part.sharing, Sharing::Cue);
        stream.Number(part.version);
        stream.Text(part.bytes, kLargestValue);
    });
}

template <class Stream>
void Layout(Stream& stream, Descriptions& descriptions) {
    Layout(stream, descriptions.stamp);
    stream.List(descriptions.items, kMostItems, [&](Description& each) { Layout(stream, each); });
}

template <class Stream>
void Layout(Stream& stream, Removals& removals) {
    Rising(stream, removals.replicas, kMostReplicas);
}

template <class Stream>
void Layout(Stream& stream, Entry& entry, Serial previous_replica, Serial previous_age) {
    After(stream, entry.replica, previous_replica);
    Choice(stream, entry.form, Entry::Form::Resting);
    if (entry.form == Entry::Form::Coarse) {
        if (When(stream, entry.age != previous_age)) {
            stream.Number(entry.age);
        } else if constexpr (Stream::kReads) {
            entry.age = previous_age;
        }
        Narrow(stream, entry.difference.position, 5);
        Narrow(stream, entry.difference.rotation, 4);
    } else if (entry.form != Entry::Form::Unmoved) {
        Layout(stream, entry.exact);
    }
    stream.List(entry.values, kDatagram, [&](PartValue& value) {
        stream.Number(value.part);
        stream.Number(value.version);
        stream.Text(value.bytes, kLargestValue);
    });
}

template <class Stream>
void Layout(Stream& stream, Update& update) {
    stream.Number(update.datagram);
    Layout(stream, update.stamp);
    stream.Number(update.input_received);
    Serial replica = 0;
    Serial age = 0;
    stream.List(update.entries, kDatagram * 8, [&](Entry& entry) {
        Layout(stream, entry, replica, age);
        replica = entry.replica;
        age = entry.age;
    });
}

template <class Stream>
void Layout(Stream& stream, ActionInput& action, ActionInput previous) {
    if (!When(stream, action != previous)) {
        if constexpr (Stream::kReads) action = previous;
        return;
    }
    stream.Flag(action.pressed);
    stream.Flag(action.released);
    if (When(stream, action.value != 0)) stream.Real(action.value);
    if (std::abs(action.value) > kLargestAxis) Fail("an input is out of range");
}

template <class Stream>
void Layout(Stream& stream, Inputs& inputs) {
    stream.Number(inputs.last);
    TickInput previous;
    stream.List(inputs.ticks, kMostInputs, [&](TickInput& tick) {
        if (When(stream, tick != previous)) {
            std::size_t index = 0;
            stream.List(tick, kMostActions, [&](ActionInput& action) {
                Layout(stream, action, index < previous.size() ? previous[index] : ActionInput());
                ++index;
            });
            previous = tick;
        } else if constexpr (Stream::kReads) {
            tick = previous;
        }
    });
    RequireAtMost(inputs.ticks.size(), static_cast<std::uint64_t>(inputs.last));
}

template <class Stream>
void Layout(Stream& stream, Report& report) {
    stream.Number(report.scenes);
    Rising(stream, report.acks, kMostAcks);
    Layout(stream, report.inputs);
    stream.Number(report.shown);
}

template <class Stream>
void Layout(Stream& stream, RemoteCall& call) {
    stream.Number(call.entity, INT64_MAX);
    Layout(stream, call.component);
    stream.Number(call.method);
    stream.Text(call.arguments, kLargestValue);
}

template <class Stream>
void Layout(Stream& stream, SightedCall& sighted) {
    stream.Number(sighted.shown);
    Layout(stream, sighted.call);
}

template <class Stream>
void Layout(Stream& stream, TestInput& input) {
    stream.Text(input.action, kLongestName);
    stream.Real(input.value);
}

template <class Stream>
void Layout(Stream& stream, Sight& sight) {
    stream.Number(sight.input);
    stream.Number(sight.shown);
}

template <class Stream, class Introduction>
    requires std::same_as<Introduction, Asked> || std::same_as<Introduction, JoinedAs>
void Layout(Stream& stream, Introduction& introduction) {
    stream.Text(introduction.persona.name, Credentials::kLongestName);
    stream.Text(introduction.persona.identity, Persona::kIdentityDigits);
}

std::string Encode(const Packet& packet) { return EncodeOneOf(packet); }

Packet DecodePacket(std::string_view bytes) {
    RequireAtMost(bytes.size(), kLargestFromServer);
    return DecodeOneOf<Packet>(bytes);
}

std::size_t BytesOf(const Description& description) {
    BitWriter writer;
    Layout(writer, Unchanged(description));
    return (writer.bit_count() / 8) + 1;
}

std::size_t BitsOf(const Entry& entry, const Entry& previous) {
    BitWriter writer;
    Layout(writer, Unchanged(entry), previous.replica, previous.age);
    return writer.bit_count();
}

std::string Encode(const Arrival& arrival) {
    BitWriter writer;
    writer.Number(arrival.client);
    OneOf(writer, Unchanged(arrival.what));
    return writer.Take();
}

Arrival DecodeArrival(std::string_view bytes) {
    BitReader reader(bytes);
    Arrival arrival;
    reader.Number(arrival.client);
    OneOf(reader, arrival.what);
    reader.End();
    return arrival;
}

}  // namespace tickwork::net
