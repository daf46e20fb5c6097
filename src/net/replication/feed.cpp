#include "net/replication/feed.h"

namespace tickwork::net {
namespace {

constexpr std::size_t kBatchBytes = std::size_t{256} << 10U;  // of descriptions in one packet, roughly
constexpr std::size_t kUpdateOverhead = 16;                   // bytes
constexpr std::size_t kCallOverhead = 16;
constexpr double kShareOfSpawns = 0.75;      // of the credit, so that a long late join leaves room for movement
constexpr Serial kOldestAck = 64;            // updates
constexpr int kMostUnackedPoses = 48;        // fewer than a client remembers
constexpr std::size_t kMostDatagrams = 100;  // in an update: fewer than a report acknowledges

}  // namespace

bool Feed::FollowScene(const Interest& interest) {
    const std::uint64_t scene = detail::ScenesEntered(world_);
    if (std::exchange(scene_, scene) == scene) return false;
    SendCalls([&](const OwedCall& call) { return call.scene != scene; });
    std::erase_if(links_, [&](const auto& link) { return interest.Find(link.second.entity) == nullptr; });
    SceneChange change{world_.scene()};
    for (const auto& link : links_) change.kept.push_back(link.second.replica);
    std::ranges::sort(change.kept);
    Post(change);
    chunks_.clear();
    ++scenes_;
    return true;
}

void Feed::Forget() {
    scene_.reset();
    links_.clear();
    calls_.clear();
    owed_bytes_ = 0;
}

bool Feed::Owe(std::shared_ptr<const OwedCall> call) {
    owed_bytes_ += call->call.arguments.size() + kCallOverhead;
    calls_.push_back(std::move(call));
    return owed_bytes_ <= kMostOwed;
}

Serial Feed::Acknowledge(const std::vector<Serial>& datagrams) {
    Serial latest = 0;
    for (const Serial number : datagrams) {
        const auto sent = unacked_.extract(number);
        if (!sent) continue;
        latest = std::max(latest, sent.mapped().update);
        for (const SentEntry& entry : sent.mapped().entries) {
            const auto found = links_.find(entry.key);
            if (found == links_.end() || found->second.replica != entry.replica) continue;
            Link& link = found->second;
            link.acked = std::max(link.acked, sent.mapped().update);
            if (!entry.pose || entry.pose->update <= link.baseline.update) continue;
            link.baseline = *entry.pose;
            link.unacked_poses = static_cast<int>(std::min<Serial>(link.unacked_poses, link.sent - entry.pose->update));
        }
    }
    return latest;
}

void Feed::Send(Interest& interest, Entity viewpoint, const Stamp& stamp, Serial input_received, double allowance) {
    credit_ = std::min(credit_ + allowance, std::max(2 * allowance, double{2 * kDatagram}));
    while (!unacked_.empty() && unacked_.begin()->second.update < stamp.update - kOldestAck)
        unacked_.erase(unacked_.begin());
    if (const PaceChange pace = PaceChange::Of(world_); std::exchange(pace_, pace) != pace) Post(pace);
    Update update{.stamp = stamp, .input_received = input_received};
    if (credit_ <= 0) return SendChanges({}, std::move(update));

    const auto has = [&](const Shadow& shadow) { return links_.contains(KeyOf(shadow.entity)); };
    const Interest::View& view = interest.ViewFor(client_, viewpoint, has);
    std::vector<Shadow*> due;
    std::vector<Candidate> candidates;
    for (Shadow* shadow : view.shadows) {
        const auto found = links_.find(KeyOf(shadow->entity));
        if (found == links_.end()) {
            due.push_back(shadow);
            continue;
        }
        Link& link = found->second;
        link.seen = stamp.update;
        shadow->Sample(stamp.update);
        if (closing_ && shadow->changed > link.acked) link.restate = true;
        if (shadow->reshaped > link.described || link.restate) {
            due.push_back(shadow);
        } else if (shadow->changed > link.acked || shadow->predictor == client_) {
            candidates.push_back({&link, shadow});
        }
    }

    const std::set<std::string> chunks = interest.ChunksFor(viewpoint, chunks_);
    SendChunks(chunks, true);
    SendDescriptions(interest, std::move(due), stamp);
    const auto is_coming = [&](Entity entity) {
        const Shadow* shadow = interest.Find(entity);
        return shadow != nullptr && shadow->mark == view.mark && !has(*shadow) && !shadow->unsendable;
    };
    SendCalls([&](const OwedCall& call) {
        return !is_coming(call.target) && std::ranges::none_of(call.mentioned, is_coming);
    });
    // A call that has to wait may be for something that has gone since.
    if (calls_.empty()) {
        SendRemovals(stamp.update);
        SendChunks(chunks, false);
    }
    SendChanges(std::move(candidates), std::move(update));
}

void Feed::SendChunks(const std::set<std::string>& wanted, bool loaded) {
    std::vector<std::string> changed;
    std::ranges::set_difference(loaded ? wanted : chunks_, loaded ? chunks_ : wanted, std::back_inserter(changed));
    for (const std::string& chunk : changed) {
        Post(ChunkChange{chunk, loaded});
        if (chunks_.erase(chunk) == 0) chunks_.insert(chunk);
    }
}

void Feed::SendDescriptions(const Interest& interest, std::vector<Shadow*> due, const Stamp& stamp) {
    std::ranges::sort(due, {}, [&](const Shadow* shadow) { return detail::RowOf(shadow->entity); });
    const double spare = credit_ * (1 - kShareOfSpawns);
    Descriptions batch{stamp};
    std::set<std::uint32_t> families;  // That have begun to arrive, and so must arrive whole.
    for (Shadow* shadow : due) {
        const bool affordable = credit_ - static_cast<double>(batch_bytes_) > spare;
        const bool restated = links_.contains(KeyOf(shadow->entity));
        const std::uint32_t family = KeyOf(interest.TopOf(shadow->entity));
        if (!affordable && !restated && !families.contains(family)) continue;
        families.insert(family);
        Describe(interest, *shadow, batch);
    }
    SendBatch(batch);
}

/// Its ancestors first. It is sampled only now if it is new, so that a long late join reads each entity once.
void Feed::Describe(const Interest& interest, const Shadow& innermost, Descriptions& batch) {
    std::vector<Shadow*> lineage;
    for (Entity entity = innermost.entity; entity != Entity(); entity = entity.parent()) {
        if (Shadow* shadow = interest.Find(entity)) lineage.push_back(shadow);
    }
    const Serial update = batch.stamp.update;
    for (; !lineage.empty(); lineage.pop_back()) {
        Shadow& shadow = *lineage.back();
        shadow.Sample(update);
        const auto known = links_.find(KeyOf(shadow.entity));
        if (known != links_.end() && shadow.reshaped <= known->second.described && !known->second.restate) continue;
        std::optional<Description> description = shadow.Describe(sources_);
        shadow.unsendable = !description;
        if (!description) continue;
        if (known != links_.end()) description->replaces = known->second.replica;
        links_[KeyOf(shadow.entity)] = {shadow.entity, ++last_replica_, update, update, Coarsen(shadow.pose, update),
                                        update,        update};
        batch_bytes_ += BytesOf(*description);
        batch.items.push_back(std::move(*description));
        if (batch_bytes_ > kBatchBytes) SendBatch(batch);
    }
}

void Feed::SendBatch(Descriptions& batch) {
    if (!batch.items.empty()) Post(Descriptions{batch.stamp, std::exchange(batch.items, {})});
    batch_bytes_ = 0;
}

template <class Ready>
void Feed::SendCalls(Ready ready) {
    for (; !calls_.empty() && ready(*calls_.front()); calls_.pop_front()) {
        const OwedCall& owed = *calls_.front();
        owed_bytes_ -= owed.call.arguments.size() + kCallOverhead;
        if (links_.contains(KeyOf(owed.target))) Post(owed.call);
    }
}

void Feed::SendRemovals(Serial update) {
    Removals removals;
    std::erase_if(links_, [&](const auto& link) {
        if (link.second.seen != update) removals.replicas.push_back(link.second.replica);
        return link.second.seen != update;
    });
    std::ranges::sort(removals.replicas);
    if (!removals.replicas.empty()) Post(removals);
}

Entry Feed::EntryFor(const Candidate& candidate, Serial update) const {
    const Link& link = *candidate.link;
    const Shadow& shadow = *candidate.shadow;
    const bool predicts = shadow.predictor == client_;
    Entry entry{link.replica};
    if (shadow.moved > link.acked) {
        const bool can_differ = link.baseline.in_range && shadow.coarse.in_range &&
                                link.baseline.scale == shadow.pose.scale && link.unacked_poses < kMostUnackedPoses;
        if (can_differ && !shadow.resting && !predicts) {
            entry.form = Entry::Form::Coarse;
            entry.age = update - link.baseline.update;
            entry.difference = Subtract(shadow.coarse.pose, link.baseline.pose);
        } else {
            entry.form = shadow.resting ? Entry::Form::Resting : Entry::Form::Moving;
            entry.exact = shadow.pose;
        }
    }
    for (std::uint32_t i = 0; i < shadow.parts.size(); ++i) {
        const Shadow::Part& part = shadow.parts[i];
        if (part.changed > link.acked && (predicts || part.sharing != Sharing::Motion))
            entry.values.push_back({i, part.sharing == Sharing::Cue ? part.changed : 0, part.bytes});
    }
    return entry;
}

void Feed::SendChanges(std::vector<Candidate> candidates, Update update) {
    const Serial now = update.stamp.update;
    // What the client predicts, then what has waited longest.
    std::ranges::sort(candidates, {}, [&](const Candidate& each) {
        return std::tuple(each.shadow->predictor != client_, each.link->sent, each.link->replica);
    });
    double bits_left = std::min(credit_, double{kMostDatagrams * kDatagram}) * 8;
    std::vector<std::pair<Entry, const Candidate*>> chosen;
    chosen.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
        if (bits_left <= 0) break;
        Entry entry = EntryFor(candidate, now);
        const std::size_t bits = BitsOf(entry, {.replica = entry.replica - 1, .age = entry.age});
        candidate.link->restate = (bits / 8) + (2 * kUpdateOverhead) > kDatagram;
        if (candidate.link->restate) continue;
        bits_left -= static_cast<double>(bits);
        chosen.emplace_back(std::move(entry), &candidate);
    }
    const auto replica_of = [](const auto& each) { return each.first.replica; };
    if (!std::ranges::is_sorted(chosen, {}, replica_of)) std::ranges::sort(chosen, {}, replica_of);

    // Even with no entry one goes out, as a sign of life and for the stamp.
    auto next = chosen.begin();
    do {
        update.datagram = ++last_datagram_;
        update.entries.clear();
        SentDatagram& sent = unacked_[update.datagram] = {now};
        for (std::size_t bits = kUpdateOverhead * 8; next != chosen.end(); ++next) {
            auto& [entry, candidate] = *next;
            bits += update.entries.empty() ? BitsOf(entry, {}) : BitsOf(entry, update.entries.back());
            if (bits > kDatagram * 8 && !update.entries.empty()) break;
            SentEntry& record = sent.entries.emplace_back(SentEntry{KeyOf(candidate->link->entity), entry.replica});
            candidate->link->sent = now;
            if (entry.form != Entry::Form::Unmoved) {
                record.pose = candidate->shadow->coarse;
                record.pose->update = now;
                ++candidate->link->unacked_poses;
            }
            update.entries.push_back(std::move(entry));
        }
        Post(update);
    } while (next != chosen.end());
}

}  // namespace tickwork::net
