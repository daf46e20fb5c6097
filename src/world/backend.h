#pragma once

// All that a scripting language needs from the world, beyond its public API.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tickwork/world/component_type.h"
#include "world/tasks.h"

namespace tickwork {
class System;
}

namespace tickwork::detail {

class Migration;
struct SystemType;

/// Makes and reaches the objects of a type that is not a C++ struct. The world gives each object a cell of the
/// type's `size`, which it moves between frames and rewinds as plain bytes. The objects themselves are for the
/// language's System to rewind. One Backend serves every world of a project.
/// No function throws; an error in the language's own code goes to ReportError.
class Backend {
public:
    virtual ~Backend() = default;

    /// Runs the constructor, while the world refuses changes. After a failure the component is disabled, and the
    /// other functions are still called on its cell.
    virtual bool Construct(Self self, void* cell) const = 0;
    /// Runs the destructor, while the world refuses changes. Not called when state is replaced or abandoned.
    virtual void Finalize(Self self, void* cell) const = 0;
    /// Not called in a restore.
    virtual void Release(Runtime& runtime, void* cell) const = 0;

    /// The field at `index` in the type's description, in the form that Read gives and Write takes.
    virtual Value Get(Self self, void* cell, std::size_t index) const = 0;
    virtual void Set(Self self, void* cell, std::size_t index, const Value& value) const = 0;
    /// What a new object would have in that field.
    virtual Value Default(Self self, void* cell, std::size_t index) const = 0;
    /// Fills the injection at `index`. Also called after Load.
    virtual void Inject(Self self, void* cell, std::size_t index, Self service) const = 0;

    /// Calls the function held for a timer (`message` is null) or a subscription.
    virtual void CallHeld(Self self, void* cell, std::uint64_t serial, const Message* message) const = 0;
    /// Runs a task until it waits again, which it tells SetWait, and returns whether it has. `message` is the one that
    /// it waited for, or null.
    virtual bool ResumeTask(Self self, void* cell, std::uint64_t serial, const Message* message) const = 0;
    /// Calls one of the type's RPCs, which have no `invoke`.
    virtual void CallRpc(Self self, void* cell, const Method& method, const Value::List& arguments) const = 0;
    /// That timer, subscription or task is over. Not called when state is replaced.
    virtual void DropHeld(Self self, void* cell, std::uint64_t serial) const = 0;

    /// Every field by name. Objects that may be shared are ObjectLinks, which the language's System::Save, called
    /// next, defines.
    virtual Value Save(Self self, void* cell) const = 0;
    /// Fields as Save gave them, perhaps for an older version of the class, on a newly constructed object. They
    /// stay valid, and need only be in place, by the end of the language's System::Load, called next. If the object
    /// is to get OnMigrate, what does not fit goes to `migration`; otherwise that is null.
    virtual void Load(Self self, void* cell, const Value& fields, Migration* migration) const = 0;
};

/// What the System of a language does for one world, beyond being a System.
class Language {
public:
    /// The hash of a component's fields, and apart from it the entities that they name, which can die unwritten.
    struct FieldsChecksum {
        std::uint64_t hash = 0;
        std::span<const EntityHandle> entities;
    };

    [[nodiscard]] virtual const System& system() const = 0;

    /// Comes before the two below and System::Checksum, and calls MarkChanged for each component whose checksum has
    /// changed. `written` includes all components that have been added or restored since the last call.
    virtual void UpdateChecksums(std::span<const Self> written, bool entities_changed) = 0;
    [[nodiscard]] virtual FieldsChecksum ChecksumOf(const void* cell) const = 0;
    /// The components that must be saved for System::Save to be whole. A change to what one of them holds in place may
    /// show in System::Checksum alone.
    [[nodiscard]] virtual std::vector<Component> LinkingComponents() const = 0;
    /// Components have been saved, but System::Save will not follow.
    virtual void AbandonSave() = 0;

    /// These entities are about to be saved and taken out of the world, as a part of a suspended chunk.
    virtual void BeginPart(std::span<const Entity> entities) = 0;
    /// The part whose least id this is will never come back.
    virtual void ForgetPart(std::int64_t first_id) = 0;

    /// For WorldOptions::check_writes. It marks the write that it finds.
    [[nodiscard]] virtual bool HasUnmarkedWrite() = 0;

protected:
    ~Language() = default;
};

void AttachLanguage(World& world, Language& language);
/// Null if the project has no scripts.
Language* LanguageOf(const Runtime& runtime);
/// Has the checksum read the component's entity again.
void MarkChanged(Self self);
/// Of its text, which is the same in every world.
std::uint64_t HashOfKey(const Runtime& runtime, std::uint32_t key);

/// Where the component is now, or nothing once it has been released.
std::optional<Self> Locate(const Component& component);
/// The same, throwing the Error that any use of a dead handle gives.
Self Require(const Component& component);
const ComponentType& TypeOf(Self self);
/// The C++ object, or for a Backend's type the cell.
void* ObjectOf(Self self);
/// The C++ object as a `base`, which is its type or an ancestor.
void* ObjectAs(Self self, const ComponentType& base, Intent intent = Intent::Write);
bool IsA(const ComponentType& type, const ComponentType& base);
/// The world's system of that type, as the class that was described.
void* ObjectOf(Runtime& runtime, const SystemType& type);
World& WorldOf(Runtime& runtime);
/// Whether objects are being made only for Backend::Load to fill, so that their constructors need not run.
bool IsRestoring(const Runtime& runtime);
/// Whether the world's state is being compared with a recording of format version 1, and must be written as it was
/// there.
bool ReplaysVersion1(const Runtime& runtime);
void SetReplaysVersion1(Runtime& runtime);

// Of, AllOf and AddTo, for a type that is already known.
std::optional<Self> First(Entity entity, const ComponentType& type, std::string_view key = {});
std::vector<Self> All(Entity entity, const ComponentType& type);
Self Add(Entity entity, const ComponentType& type, const Fields& fields);
/// The world's service of that type, or nothing if none was built.
std::optional<Self> FindService(Runtime& runtime, const ComponentType& type);

/// Whether the body of a method is to run here. If not, the call goes to ForwardRpc instead.
bool RunsHere(const Runtime& runtime, const Method& method);
void ForwardRpc(Self target, const Method& method, const Value::List& arguments);

/// Makes the scene change that LoadScene asked for at once. Only between frames.
void ChangeSceneNow(Runtime& runtime);

/// A timer or subscription whose function the owner's Backend holds, under the serial. Serials are never reused,
/// and are 0 when the owner is no longer alive.
Timer StartHeldTimer(Self owner, double seconds, bool repeat);
std::uint64_t SubscribeHeld(Self owner, std::string_view topic);
enum class HookKind : std::uint8_t { Timer, Subscription, Task };
struct HeldHook {
    std::uint64_t serial = 0;
    Self owner;
    HookKind kind = HookKind::Timer;
};
/// All that are pending and all tasks, by serial.
std::vector<HeldHook> HeldHooks(Runtime& runtime);
/// For a load that cannot find its function, and for a task that has ended.
void CancelHeld(Runtime& runtime, std::uint64_t serial);

/// Adds the entity and component as a note, and prints it unless it is a repeat. The run goes on and exits with 1.
void ReportError(Self culprit, Diagnostic diagnostic);
void ReportError(Runtime& runtime, Diagnostic diagnostic);

}  // namespace tickwork::detail
