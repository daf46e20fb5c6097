#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>

#include "support/game.h"

namespace tickwork::test {

/// What the probes of one test say and do. It reaches them as a host's service.
struct Director {
    std::string verbose;                                    ///< The callbacks to print, such as "Start Update".
    std::map<std::string, std::function<void(Self)>> cues;  ///< By "Entity Callback".
};

/// Prints `Entity.key Callback`, without a key that is "Probe", and then does what the Director has for it.
struct Probe {
    Director* director = nullptr;
    int number = 0;
    Entity other;

    void Say(Self self, const std::string& callback, const std::string& detail = "") const {
        const std::string who = self.entity().name() + (self.key() == "Probe" ? "" : "." + self.key());
        if ((' ' + director->verbose + ' ').find(' ' + callback + ' ') != std::string::npos ||
            director->verbose == "*") {
            self.world().Print(who + ' ' + callback + (detail.empty() ? "" : " " + detail));
        }
        if (const auto cue = director->cues.find(who + ' ' + callback); cue != director->cues.end()) cue->second(self);
    }

    void OnCreate(Self self) const { Say(self, "Create"); }
    void OnInit(Self self) const { Say(self, "Init"); }
    void OnActivate(Self self) const { Say(self, "Activate"); }
    void OnStart(Self self) const { Say(self, "Start"); }
    void OnUpdate(Self self, float /*dt*/) const { Say(self, "Update"); }
    void OnDiag(Self self, float /*dt*/) const { Say(self, "Diag"); }
    void OnFixedFrame(Self self, float /*dt*/) const { Say(self, "Fixed"); }
    void OnTick(Self self, float /*dt*/) const { Say(self, "Tick"); }
    void OnPostTick(Self self, float /*dt*/) const { Say(self, "PostTick"); }
    void OnLateUpdate(Self self, float /*dt*/) const { Say(self, "Late"); }
    void OnPostFixedFrame(Self self, float /*dt*/) const { Say(self, "PostFixed"); }
    void OnPreFrame(Self self) const { Say(self, "Pre"); }
    void OnPreFrameLate(Self self) const { Say(self, "PreLate"); }
    void OnDeactivate(Self self) const { Say(self, "Deactivate"); }
    void OnDestroy(Self self) const { Say(self, "Destroy"); }
    void OnRestored(Self self) const { Say(self, "Restored"); }
    void OnTransformReset(Self self) const { Say(self, "Reset"); }
    void OnEntityCreated(Self self, Entity entity) const { Say(self, "Created", entity.name()); }
    void OnEntityDestroyed(Self self, Entity entity) const { Say(self, "Destroyed", entity.name()); }
    void OnSceneLoaded(Self self, const std::string& name) const { Say(self, "Loaded", name); }
    void OnAddedToParent(Self self, Entity parent) const { Say(self, "AddedTo", parent.name()); }
    void OnRemovedFromParent(Self self, Entity parent) const { Say(self, "RemovedFrom", parent.name()); }
    void OnChildAdded(Self self, Entity child) const { Say(self, "Gained", child.name()); }
    void OnChildRemoved(Self self, Entity child) const { Say(self, "Lost", child.name()); }
    void OnMessage(Self self, const Message& message) const { Say(self, "Message", message.text); }
    void Ring(Self self) const { Say(self, "Ring"); }
    void Hear(Self self, const Message& message) const { Say(self, "Hear", message.text); }
};

class ProbeTest : public testing::Test {
protected:
    ProbeTest() {
        types.Provide("Director", director);
        types.Component<Probe>("Probe")
            .Inject(&Probe::director)
            .Field("number", &Probe::number)
            .Range(0, 100)
            .Field("other", &Probe::other)
            .Method("Ring", &Probe::Ring)
            .Method("Hear", &Probe::Hear);
    }

    /// The scene may use the prefab `probe`, which `P(name)` abbreviates.
    Game& Begin(const std::string& entities, Game::Files files = {}, WorldOptions options = {}) {
        files.push_back(MainScene(entities));
        files.emplace_back("prefabs/probe.yaml", "components: {Probe: {}}");
        return game_.emplace(types, files, std::move(options));
    }

    static std::string P(const std::string& name, const std::string& more = "") {
        return "{name: " + name + ", prefab: probe" + (more.empty() ? "" : ", " + more) + "},";
    }

    void TearDown() override { director = {}; }

    Director director;
    Registry types;

private:
    std::optional<Game> game_;
};

}  // namespace tickwork::test
