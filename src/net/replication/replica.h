#pragma once

#include <deque>
#include <map>
#include <optional>

#include "net/replication/access.h"
#include "net/replication/packets.h"

namespace tickwork::net {

/// What a predicted entity, with its local descendants, has been in the ticks that the server has yet to confirm.
struct Forecast {
    struct Moment {
        Serial tick = 0;  ///< The one that was about to run.
        std::vector<Transform> poses;
        std::vector<Value> values;
    };

    std::vector<Entity> entities;
    std::vector<Component> components;
    std::vector<FieldOf> fields;
    // The last tick in which OnTick, movement or OnPostTick changed each. Only those are taken back.
    std::vector<Serial> pose_ticked;
    std::vector<Serial> field_ticked;
    std::deque<Moment> moments;
    bool confirmed = false;  ///< Whether it has ever been brought in line with the server.
};

/// A client's copy of one of the server's entities, and what the server last said of it.
class Replica {
public:
    struct Share {
        FieldOf field;
        const ComponentType* type = nullptr;
        Sharing sharing = Sharing::State;
        bool mentions_entities = false;
        Serial version = 0;
        std::string bytes;
        Value value;
    };

    /// Takes up a vetted description, once the entity has those components. It sets the fields, but not the pose.
    void Adopt(const Description& description, const Stamp& at, int client, int update_ticks);
    /// Returns false if it lacks the entry's baseline. Throws Error for what does not fit.
    bool Take(const Entry& entry, const Stamp& at, int update_ticks);
    /// Looks up the entities that its fields name again, since some have come or gone.
    void Relink();
    /// Lets the server move a body that is not predicted, and physics one that is.
    void ChooseMotion();

    /// Chooses the pose for that tick of the server's, between those that were received.
    void Show(double tick);
    // These undo what the client's own code has done to an entity that it does not predict.
    void ImposePose() const;
    void ImposeFields() const;

    Entity entity;  ///< It may die early, with a parent that the client destroyed.
    std::vector<Description::Member> members;
    std::vector<Share> shares;
    Transform latest;  ///< Exact, for a predicted one.
    Stamp stamp;       ///< Of `latest` and the shares.
    Serial teleports = 0;
    std::optional<Forecast> forecast;  ///< If it is predicted.
    bool unchecked = false;            ///< Whether `stamp` is news to the forecast.

private:
    struct Sample {
        Serial tick = 0;
        Transform pose;
        bool resting = false;
    };

    void Decode(Share& share) const;
    void Remember(const Baseline& baseline);
    void AddSample(const Sample& sample, int update_ticks);

    std::map<Serial, Baseline> baselines_;
    std::deque<Sample> samples_;
    Transform shown_;
    vec3 shown_pace_{0};  ///< Metres a tick, in the parent's space.
    Entity parent_;
    bool walks_ = false;  ///< Whether it has a Character, whose velocity is that of what is shown.
    bool held_ = false;   ///< Whether its dynamic body was made kinematic.
};

/// By number.
using Replicas = std::map<Serial, Replica>;

}  // namespace tickwork::net
