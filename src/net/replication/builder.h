#pragma once

#include <map>

#include "net/replication/packets.h"
#include "net/replication/sources.h"

namespace tickwork::net {

/// Takes described entities through the factory's steps, as one batch. Each brings along the descendants that its file
/// gives it and that are not replicated themselves, as entities of the client's own.
class Builder {
public:
    /// `project` is whole, unlike the world's.
    Builder(World& world, const Project& project) : world_(world), sources_(project), creation_(world) {}

    /// Throws Error for what no honest server would send.
    void Vet(const Description& description) const;

    /// Runs the constructors, while the world is frozen.
    Entity Build(const Description& description, Entity parent);
    /// Gives the batch the values of its files, and points at it whatever in those files refers to it.
    void Fill();
    /// From OnCreate to OnEntityCreated, which ends the batch.
    void Awaken();
    /// Ends a batch that has failed, without a callback.
    void Discard();

    /// A component as the description's file has it, or else with its defaults.
    [[nodiscard]] detail::ComponentPlan PlanOf(const Description& description, const Description::Member& member) const;
    /// Forgets the entities that have gone.
    void Sweep();

private:
    /// One scene, or one spawn of a prefab.
    struct Instance {
        std::uint32_t source = 0;
        std::int64_t batch = 0;

        auto operator<=>(const Instance&) const = default;
    };

    /// A field that leads out of what is built together.
    struct Referrer {
        std::uint32_t entity = 0;
        const detail::ComponentPlan* component = nullptr;
        const detail::FieldPlan* field = nullptr;
    };

    /// What is worked out once for each file.
    struct Survey {
        std::vector<std::uint32_t> anchors;
        std::vector<std::uint32_t> nths;                   ///< As in a Locator.
        std::multimap<std::uint32_t, Referrer> referrers;  ///< By the anchor of what they refer to.
    };

    struct Built {
        Entity entity;
        Instance instance;
        std::uint32_t index = 0;
        std::vector<detail::ComponentPlan> components;
    };

    const Survey& SurveyOf(std::uint32_t source);
    Entity Add(detail::EntityPlan planned, const Description& description, std::uint32_t index, Entity parent);
    Entity Locate(const Instance& instance, std::uint32_t index);
    void FillFrom(const Instance& instance, Self self, const detail::ComponentPlan& planned);
    void MendReferrers(const Built& built);

    World& world_;
    Sources sources_;
    std::map<std::uint32_t, Survey> surveys_;
    std::map<std::pair<Instance, std::uint32_t>, Entity> made_;
    std::vector<Built> batch_;
    detail::CreationBatch creation_;
};

}  // namespace tickwork::net
