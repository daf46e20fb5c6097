#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "net/replication/interest.h"
#include "net/replication/line.h"

namespace tickwork::net {

/// A client RPC, until it has gone to every client that it is for.
struct OwedCall {
    Entity target;
    std::vector<Entity> mentioned;
    RemoteCall call;
    std::uint64_t scene = 0;  ///< The count of scenes entered when it was made.
};

/// What a server has told one client, what the client has acknowledged, and so what to tell it next.
class Feed {
public:
    Feed(World& world, const Sources& sources, Line line, int client)
        : world_(world), sources_(sources), line_(line), client_(client) {}

    /// Tells the client to load the world's scene, unless it knows. Returns whether it did.
    bool FollowScene(const Interest& interest);
    /// Makes the client start over, as after a load.
    void Forget();
    /// Returns false if the client is too far behind to be given more.
    bool Owe(std::shared_ptr<const OwedCall> call);
    /// Returns the latest update of which that is news, or 0.
    Serial Acknowledge(const std::vector<Serial>& datagrams);

    /// Sends what fits in the credit, which grows by `allowance` bytes.
    void Send(Interest& interest, Entity viewpoint, const Stamp& stamp, Serial input_received, double allowance);

    /// From now on every change goes reliably, since there will be no time to send one again.
    void BeginToClose() { closing_ = true; }

    [[nodiscard]] Serial scenes() const { return scenes_; }

private:
    /// One entity that the client has.
    struct Link {
        Entity entity;
        Serial replica = 0;
        Serial described = 0;
        Serial acked = 0;
        Baseline baseline;
        Serial sent = 0;
        Serial seen = 0;  ///< The last update in which it was of interest.
        int unacked_poses = 0;
        bool restate = false;  ///< Its changes cannot go in a datagram, so it is to be described again.
    };

    struct SentEntry {
        std::uint32_t key = 0;
        Serial replica = 0;
        std::optional<Baseline> pose;
    };

    struct SentDatagram {
        Serial update = 0;
        std::vector<SentEntry> entries;
    };

    struct Candidate {
        Link* link;
        const Shadow* shadow;
    };

    /// No two entities of a run share a generation.
    static std::uint32_t KeyOf(Entity entity) { return entity.handle().generation; }

    void Post(const Packet& packet) { credit_ -= static_cast<double>(line_.Send(packet)); }
    void SendChunks(const std::set<std::string>& wanted, bool loaded);
    void SendDescriptions(const Interest& interest, std::vector<Shadow*> due, const Stamp& stamp);
    void Describe(const Interest& interest, const Shadow& innermost, Descriptions& batch);
    void SendBatch(Descriptions& batch);
    template <class Ready>
    void SendCalls(Ready ready);
    void SendRemovals(Serial update);
    [[nodiscard]] Entry EntryFor(const Candidate& candidate, Serial update) const;
    void SendChanges(std::vector<Candidate> candidates, Update update);

    World& world_;
    const Sources& sources_;
    Line line_;
    int client_;

    double credit_ = 0;  ///< Bytes; what must go out whole can overdraw it.
    std::optional<std::uint64_t> scene_;
    Serial scenes_ = 0;
    std::set<std::string> chunks_;
    PaceChange pace_;
    std::unordered_map<std::uint32_t, Link> links_;
    Serial last_replica_ = 0;
    std::size_t batch_bytes_ = 0;
    std::deque<std::shared_ptr<const OwedCall>> calls_;
    std::size_t owed_bytes_ = 0;
    std::map<Serial, SentDatagram> unacked_;
    Serial last_datagram_ = 0;
    bool closing_ = false;
};

}  // namespace tickwork::net
