#include "net/rollback/messages.h"

#include "base/fail.h"
#include "net/common/layout.h"

namespace tickwork::net::rollback {
namespace {

constexpr std::size_t kMostFrames = 1024;  // in one message

template <class Stream>
void LayOutChanges(Stream& stream, Changes& changes) {
    stream.List(changes, kMostPlayers * (kMostChanges + kMostActions), [&](detail::InputChange& change) {
        stream.Number(change.player, kMostPlayers);
        stream.Number(change.action, kMostActions - 1);
        // By their bits, since -0 is another state than 0.
        for (const float usual : {0.F, 1.F, -1.F}) {
            if (!When(stream, std::bit_cast<std::uint32_t>(change.value) == std::bit_cast<std::uint32_t>(usual)))
                continue;
            if constexpr (Stream::kReads) change.value = usual;
            return;
        }
        stream.Real(change.value);
    });
}

/// Each frame is at least `first`, and later than the one before.
template <class Stream>
void LayOutDated(Stream& stream, std::vector<DatedChanges>& frames, Frame first) {
    stream.List(frames, kMostFrames, [&](DatedChanges& dated) {
        Frame gap = dated.frame - first;
        stream.Number(gap, INT32_MAX);
        if constexpr (Stream::kReads) dated.frame = first + gap;
        first = dated.frame + 1;
        LayOutChanges(stream, dated.changes);
    });
}

}  // namespace

template <class Stream>
void Layout(Stream& stream, Beat& beat) {
    stream.Number(beat.pulse);
    stream.Number(beat.echo);
    stream.Number(beat.frame);
}

template <class Stream>
void Layout(Stream& stream, Application& application) {
    net::Layout(stream, application.fingerprint);
    stream.Text(application.scene, kLongestName);
    stream.Number(application.player, kMostPlayers);
    stream.Flag(application.spectates);
}

template <class Stream>
void Layout(Stream& stream, Inputs& inputs) {
    Layout(stream, inputs.beat);
    stream.Number(inputs.confirmed);
    stream.Flag(inputs.in_step);
    stream.Number(inputs.until);
    stream.Number(inputs.from, static_cast<std::uint64_t>(inputs.until));
    LayOutDated(stream, inputs.frames, inputs.from);
    if (!inputs.frames.empty() && inputs.frames.back().frame >= inputs.until) Fail("an input is outside its frames");
}

template <class Stream>
void Layout(Stream& stream, OutOfSync& report) {
    stream.Number(report.frame);
}

template <class Stream>
void Layout(Stream& stream, Piece& piece) {
    stream.Text(piece.bytes, kLargestPiece);
}

template <class Stream>
void Layout(Stream& stream, Admission& admission) {
    Rules& rules = admission.rules;
    stream.Number(admission.player, kMostPlayers);
    stream.Real(rules.fps);
    stream.Number(rules.input_delay, kLongestDelay);
    stream.Number(rules.window, kWidestWindow);
    stream.Bits(rules.seed, 64);
    stream.Flag(rules.diagnostics);
    stream.Number(admission.frame);
    stream.Text(admission.surroundings, kLargestFromServer / 2);
    if (rules.fps < 1 || rules.fps > 1000 || rules.window < 1) Fail("its rules are impossible");
}

template <class Stream>
void Layout(Stream& stream, Confirmations& confirmations) {
    stream.Number(confirmations.first);
    stream.List(confirmations.frames, kMostFrames, [&](ConfirmedFrame& frame) {
        LayOutChanges(stream, frame.changes);
        std::uint64_t checksum = frame.checksum;
        stream.Bits(checksum, 32);
        if constexpr (Stream::kReads) frame.checksum = static_cast<std::uint32_t>(checksum);
        stream.Flag(frame.takes_in);
    });
}

template <class Stream>
void Layout(Stream& stream, Relay& relay) {
    Layout(stream, relay.beat);
    stream.Flag(relay.playing);
    stream.Number(relay.inputs_received);
    stream.Text(relay.news, 2 * kDatagram);
}

template <class Stream>
void Layout(Stream& stream, News& news) {
    Layout(stream, news.recent);
    LayOutDated(stream, news.unconfirmed, news.recent.first);
}

template <class Stream>
void Layout(Stream& /*stream*/, Evidence& /*nothing*/) {}

std::string Encode(const Message& message) { return EncodeOneOf(message); }

Message DecodeMessage(std::string_view bytes) {
    RequireAtMost(bytes.size(), kLargestFromServer);
    return DecodeOneOf<Message>(bytes);
}

std::string Encode(const News& news) { return EncodeOneOf(std::variant<News>(news)); }
News DecodeNews(std::string_view bytes) { return std::get<News>(DecodeOneOf<std::variant<News>>(bytes)); }

void Vet(const Changes& changes, const ProjectSettings& settings) {
    for (const detail::InputChange& change : changes) {
        if (change.player < 1 || change.player > settings.players || change.action >= settings.input.size())
            Fail("its input does not match the project's players and actions");
    }
}

}  // namespace tickwork::net::rollback
