#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "tickwork/world/entity.h"

namespace tickwork {

/// The ids of built-in messages. A game's own start at `Game`.
struct Msg {
    enum Id : int {  // NOLINT(performance-enum-size): the type of Message::id
        ChunkStarted = 1,
        ChunkProgress = 2,
        ChunkComplete = 3,
        ChunkCancelled = 4,
        AnimationOver = 5,
        TurningDone = 6,
        Stuck = 7,
        EndOfPath = 8,
        SoundHeard = 9,
        TargetSeen = 10,
        TargetLost = 11,
        Game = 1000,
    };
};

struct Message {
    int id = 0;
    int value = 0;
    Entity sender;
    float amount = 0;
    vec3 position{0};
    std::string text;
};

struct LineCrossing {
    Entity entity;
    Entity line;
    int number = 0;
    bool forward = false;  ///< Along the line's +Z.
    double time = 0;       ///< Seconds of tick time, interpolated inside the tick.
};

struct Contact {
    Entity other;
    vec3 position{0};
    vec3 normal{0};   ///< From the other to this one.
    float speed = 0;  ///< At which they were closing along the normal, in metres per second.
};

enum class TouchEnd : std::uint8_t { Left, Destroyed, Disabled };

// Every callback: its name after `On`, its parameters in C++, and its parameters in scripts. In C++ each may take a
// Self first. The ones with a bit in the event mask come first, and of those the passes over the whole world.
#define TICKWORK_FRAME_CALLBACKS(X)        \
    X(Update, (float), "float dt")         \
    X(Diag, (float), "float dt")           \
    X(FixedFrame, (float), "float dt")     \
    X(Tick, (float), "float dt")           \
    X(PostTick, (float), "float dt")       \
    X(LateUpdate, (float), "float dt")     \
    X(PostFixedFrame, (float), "float dt") \
    X(PreFrame, (), "")                    \
    X(PreFrameLate, (), "")

#define TICKWORK_EVENT_CALLBACKS(X)                                            \
    TICKWORK_FRAME_CALLBACKS(X)                                                \
    X(EntityCreated, (Entity), "Entity other")                                 \
    X(EntityDestroyed, (Entity), "Entity other")                               \
    X(SceneLoaded, (std::string), "const string &in name")                     \
    X(TriggerLine, (LineCrossing), "const LineCrossing &in crossing")          \
    X(Contact, (tickwork::Contact), "const Contact &in contact")               \
    X(ContactEnd, (Entity), "Entity other")                                    \
    X(Touch, (Entity), "Entity other")                                         \
    X(TouchEnd, (Entity, tickwork::TouchEnd), "Entity other, TouchEnd reason") \
    X(JointBreak, (Entity), "Entity other")                                    \
    X(PhysicsActive, (bool), "bool awake")                                     \
    X(PhysicsMove, (), "")                                                     \
    X(AnimEvent, (std::string), "const string &in name")                       \
    X(Visible, (), "")                                                         \
    X(Connected, (), "")                                                       \
    X(Disconnected, (std::string), "const string &in reason")                  \
    X(ClientJoined, (int), "int client")                                       \
    X(ClientLeft, (int), "int client")                                         \
    X(Message, (tickwork::Message), "const Message &in message")               \
    X(TransformReset, (), "")                                                  \
    X(AddedToParent, (Entity), "Entity parent")                                \
    X(RemovedFromParent, (Entity), "Entity parent")                            \
    X(ChildAdded, (Entity), "Entity child")                                    \
    X(ChildRemoved, (Entity), "Entity child")

#define TICKWORK_CALLBACKS(X)          \
    TICKWORK_EVENT_CALLBACKS(X)        \
    X(Create, (), "")                  \
    X(Init, (), "")                    \
    X(Activate, (), "")                \
    X(Start, (), "")                   \
    X(Deactivate, (), "")              \
    X(Destroy, (), "")                 \
    X(Restored, (), "")                \
    X(LocalFrame, (float), "float dt") \
    X(Migrate, (int, Value), "int version, const dictionary &in old")

#define TICKWORK_ENUMERATOR(name, types, parameters) name,
enum class Callback : std::uint8_t { TICKWORK_CALLBACKS(TICKWORK_ENUMERATOR) Count };
#undef TICKWORK_ENUMERATOR

/// The bits of a component's event mask.
#define TICKWORK_BIT(name, types, parameters) name = 1U << static_cast<unsigned>(Callback::name),
enum class EntityEvent : std::uint32_t { TICKWORK_EVENT_CALLBACKS(TICKWORK_BIT) All = ~0U };
#undef TICKWORK_BIT

constexpr EntityEvent operator|(EntityEvent a, EntityEvent b) {
    return static_cast<EntityEvent>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

}  // namespace tickwork
