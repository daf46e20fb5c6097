#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "tickwork/world/entity.h"

namespace tickwork {

/// The ids of the messages that the built-in components send. A game numbers its own from `Game` upwards.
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

/// What Entity::Send delivers to OnMessage, and World::Publish to the listeners of a topic. `id` says what the message
/// means, and so what its other members hold. Tickwork passes them on as the sender set them.
struct Message {
    int id = 0;
    int value = 0;
    Entity sender;
    float amount = 0;
    vec3 position{0};
    std::string text;
};

/// What OnTriggerLine is told when an entity with a LineTracker has passed through a TriggerLine.
struct LineCrossing {
    Entity entity;         ///< The entity that crossed.
    Entity line;           ///< The entity that has the TriggerLine.
    int number = 0;        ///< The line's `number`.
    bool forward = false;  ///< Whether it went along the line's +Z.
    double time = 0;       ///< When it crossed, in seconds of tick time, interpolated inside the tick.
};

/// What OnContact is told when two bodies or characters begin to touch.
struct Contact {
    Entity other;
    vec3 position{0};  ///< Where they touch, in the world.
    vec3 normal{0};    ///< It points from the other entity to this one.
    float speed = 0;   ///< How fast they were closing along the normal, in metres per second.
};

/// Tells OnTouchEnd why a touch is over: one entity left the other's trigger, either of them was destroyed, or an
/// entity or a component was switched off or removed.
enum class TouchEnd : std::uint8_t { Left, Destroyed, Disabled };

// These lists have every callback: its name after `On`, its parameters in C++, and its parameters in scripts. In C++,
// each may also take a Self as its first parameter. docs/lifecycle.md says when each is called. The callbacks that have
// a bit in the event mask come first, and among those the passes over the whole world.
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
/// Names a callback, as `Callback::Update` names OnUpdate. Notify and System::Follow use it.
enum class Callback : std::uint8_t { TICKWORK_CALLBACKS(TICKWORK_ENUMERATOR) Count };
#undef TICKWORK_ENUMERATOR

/// The bits of a component's event mask, for SetEventMask and ClearEventMask. There is one for each frame, tick and
/// event callback, and they combine as in `EntityEvent::Update | EntityEvent::Tick`.
#define TICKWORK_BIT(name, types, parameters) name = 1U << static_cast<unsigned>(Callback::name),
enum class EntityEvent : std::uint32_t { TICKWORK_EVENT_CALLBACKS(TICKWORK_BIT) All = ~0U };
#undef TICKWORK_BIT

constexpr EntityEvent operator|(EntityEvent a, EntityEvent b) {
    return static_cast<EntityEvent>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

}  // namespace tickwork
