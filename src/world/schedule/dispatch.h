#pragma once

// Calling callbacks: on one component, on an entity, and in passes over the world.

#include "tickwork/world/profiler.h"
#include "world/runtime.h"
#include "world/schedule/pace.h"

namespace tickwork::detail {

/// A span for the world's profiler, if it has one.
class ProfiledSpan {
public:
    ProfiledSpan(Runtime& runtime, std::string_view name, const Type* type = nullptr)
        : profiler_(runtime.options.profiler) {
        if (profiler_ != nullptr) profiler_->Begin({name, type, {}});
    }
    ProfiledSpan(Runtime& runtime, std::string_view name, Address address) : profiler_(runtime.options.profiler) {
        if (profiler_ != nullptr)
            profiler_->Begin({name, &runtime.pools.TypeOf(address), Self(&runtime, address).component()});
    }
    ProfiledSpan(const ProfiledSpan&) = delete;
    ProfiledSpan& operator=(const ProfiledSpan&) = delete;
    ~ProfiledSpan() {
        if (profiler_ != nullptr) profiler_->End();
    }

private:
    Profiler* profiler_;
};

/// Calls it if the type has it, whatever state the component is in. Returns false after an error.
inline bool Call(Runtime& runtime, Address address, Callback callback, Arguments arguments = nullptr) {
    const Thunk thunk = runtime.pools.TypeOf(address).thunks[Index(callback)];
    if (thunk == nullptr) return true;
    const ProfiledSpan span(runtime, kCallbacks[Index(callback)].name, address);
    runtime.pools.MarkCell(address);
    return thunk(runtime.pools.CellOf(address), Self(&runtime, address), arguments);
}

/// Tells the systems that a component has had OnTick or OnMessage, if they follow it, for as long as it has all the
/// bits of `required` and its mask permits.
void TellFollowers(Runtime& runtime, Address address, Callback callback, Arguments arguments, std::uint64_t required);

/// Calls an event on the components of one entity that have all the bits of `required`, mask permitting.
void Tell(Runtime& runtime, Row row, Callback callback, Arguments arguments = nullptr,
          std::uint64_t required = Header::kActive);

template <class Argument>
void TellOf(Runtime& runtime, Row row, Callback callback, const Argument& argument) {
    const void* pointer = &argument;
    Tell(runtime, row, callback, &pointer);
}

/// A message in a tick that is run again. Only the state machines that run again with it hear it, since only what they
/// made of it the first time has been taken back.
void RepeatMessage(Runtime& runtime, Entity receiver, const Message& message);

/// A pass of one of the callbacks up to OnSceneLoaded.
void RunPass(Runtime& runtime, Callback callback, Arguments arguments = nullptr);

template <class Argument>
void RunPassWith(Runtime& runtime, Callback callback, const Argument& argument) {
    const void* pointer = &argument;
    RunPass(runtime, callback, &pointer);
}

/// A pass of a frame callback that takes `dt`, which may differ between types.
void RunTimedPass(Runtime& runtime, Callback callback, const PassLength& length);

void RunStartPass(Runtime& runtime);

/// A pass of OnEntityCreated or OnEntityDestroyed, then the host's listeners.
void Broadcast(Runtime& runtime, Callback callback, Row row);

/// An event that is too rare for a call list: the services hear it, then every entity.
void TellEveryone(Runtime& runtime, Callback callback, Arguments arguments = nullptr);

/// Whether one component runs before another. Neither may have been released.
bool RunsBefore(const Runtime& runtime, Address a, Address b);

/// Puts a new component on its call lists. `is_last` says that it runs after everything else in the world.
void EnlistNew(Runtime& runtime, Address address, bool is_last);
/// Puts a component back on the lists that dropped it, after it was switched on or unmuted.
void Reenlist(Runtime& runtime, Address address);

/// Reports the exception being handled as an error of no component.
void ReportException(Runtime& runtime) noexcept;

/// Calls the host's listeners, but none that joins meanwhile.
template <class Argument>
void TellListeners(Runtime& runtime, const Listeners<Argument>& listeners, std::type_identity_t<Argument> argument) {
    for (std::size_t i = 0, count = listeners.size(); i < count; ++i) {
        try {
            if (const auto listener = listeners[i].lock()) (*listener)(argument);
        } catch (...) {
            ReportException(runtime);
        }
    }
}

}  // namespace tickwork::detail
