#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "tickwork/content/load.h"
#include "tickwork/physics/physics.h"
#include "tickwork/world/world.h"

#ifdef TICKWORK_MODEL
#include "tickwork/model/model.h"
#endif

namespace tickwork::test {

/// What the Ears of a world have heard.
struct Log {
    std::string text;
    Contact last_contact;
    int moves = 0;
    /// Called for each event, after it was written down.
    std::function<void(std::string_view event, Entity self, Entity other)> react;

    void Add(std::string_view event, Self self, Entity other = {}) {
        text += fmt::format("{} {}{}; ", self.entity().name(), event, other == Entity() ? "" : " " + other.name());
        if (react) react(event, self.entity(), other);
    }
};

struct Ears {
    Log* log = nullptr;

    void OnContact(Self self, const Contact& contact) const {
        log->last_contact = contact;
        log->Add("hits", self, contact.other);
    }
    void OnContactEnd(Self self, Entity other) const { log->Add("parts", self, other); }
    void OnTouch(Self self, Entity other) const { log->Add("touches", self, other); }
    void OnTouchEnd(Self self, Entity other, TouchEnd reason) const {
        constexpr std::array kWords{"left", "destroyed", "disabled"};
        log->Add(kWords[static_cast<std::size_t>(reason)], self, other);
    }
    void OnJointBreak(Self self, Entity other) const { log->Add("breaks", self, other); }
    void OnPhysicsActive(Self self, bool awake) const { log->Add(awake ? "wakes" : "sleeps", self); }
    void OnPhysicsMove() const { ++log->moves; }
};

inline constexpr std::string_view kSpace = "physics: {gravity: [0, 0, 0], layers: [{name: ghost}]}";
inline constexpr std::string_view kFloor =
    "- {name: Floor, position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [100, 1, 100]}}}\n";

/// A project written on the spot, and a world that runs it a tick a frame.
class Rig {
public:
    [[nodiscard]] Project Load(std::string_view entities, std::string_view settings = "") {
        folder.Write("tickwork.yaml", settings);
        folder.Write("scenes/main.yaml", fmt::format("entities:\n{}", entities));
        Registry types;
#ifdef TICKWORK_MODEL
        AddModels(types);
#endif
        AddPhysics(types);
        types.Provide("Log", log);
        types.Component<Ears>("Ears").Inject(&Ears::log);
        return LoadProject(folder.path(), types);
    }

    void Start(std::string_view entities, std::string_view settings = "", int threads = 1) {
        world.emplace(Load(entities, settings),
                      WorldOptions{.threads = threads,
                                   .report = [this](const Diagnostic& error) { errors += error.ToString(); },
                                   .check_writes = true});
    }
    void StartOnFloor(std::string_view entities, std::string_view settings = "") {
        Start(fmt::format("{}{}", kFloor, entities), settings);
    }

    /// Returns what was heard since the last call.
    std::string Run(int ticks = 1) {
        for (int i = 0; i < ticks; ++i) world->RunFrame(1.0 / 60);
        return std::exchange(log.text, "");
    }

    [[nodiscard]] Entity Find(std::string_view name) const { return world->Find(name); }
    [[nodiscard]] vec3 At(std::string_view name) const { return Find(name).position(); }
    template <class T = RigidBody>
    [[nodiscard]] T& Get(std::string_view name) const {
        return *Of<T>(Find(name));
    }
    [[nodiscard]] Physics& physics() const { return world->System<Physics>(); }

    Rig() = default;
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig() {
        log.react = nullptr;
        EXPECT_EQ(errors, "");
    }

    TempFolder folder;
    Log log;
    std::string errors;  ///< A test that expects some takes them.
    std::optional<World> world;
};

class RigTest : public testing::Test, public Rig {
public:
    using Rig::Run;
};

inline testing::AssertionResult Near(vec3 actual, vec3 expected, float tolerance = 0.03F) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << Value(actual).ToString() << " is not " << Value(expected).ToString();
}

}  // namespace tickwork::test
