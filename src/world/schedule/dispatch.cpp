#include "world/schedule/dispatch.h"

#include "world/backend.h"
#include "world/lifecycle/activation.h"
#include "world/schedule/batched.h"
#include "world/schedule/call_lists.h"
#include "world/schedule/tasks.h"

namespace tickwork {
namespace detail {
namespace {

bool IsDue(const Runtime& runtime, Address address, Callback callback, std::uint64_t required) {
    return (runtime.pools[address].bits & (required | CallbackBit(callback))) == required;
}

/// An event for one component, and then for the systems that follow it. Returns whether it was due.
bool Deliver(Runtime& runtime, Address address, Callback callback, Arguments arguments, std::uint64_t required) {
    if (!IsDue(runtime, address, callback, required)) return false;
    if (!RunsBatched(runtime.pools.TypeOf(address), callback)) Call(runtime, address, callback, arguments);
    if (callback == Callback::Tick || callback == Callback::Message)
        TellFollowers(runtime, address, callback, arguments, required);
    return true;
}

void TellServices(Runtime& runtime, Callback callback, Arguments arguments) {
    std::vector<Address> services;
    for (const auto& type : runtime.data().types.component_types()) {
        if (type->role == Role::Component || type->thunks[Index(callback)] == nullptr) continue;
        const Pool& pool = runtime.pools.by_type[type->id];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            if (runtime.pools[pool.At(i)].Is(Header::kAlive)) services.push_back(pool.At(i));
        }
    }
    std::ranges::sort(services, [&](Address a, Address b) { return RunsBefore(runtime, a, b); });
    for (const Address service : services) Deliver(runtime, service, callback, arguments, Header::kActive);
}

/// Whether any type that runs while paused has the callback.
bool RunsUnscaled(const Runtime& runtime, Callback callback) {
    return std::ranges::any_of(runtime.data().types.component_types(), [callback](const auto& type) {
        return RunsWhilePaused(*type) && type->thunks[Index(callback)] != nullptr;
    });
}

/// It is slower than RunPass, whose relays hand one `dt` on from type to type.
void RunPassOnTwoClocks(Runtime& runtime, Callback callback, const PassLength& length) {
    const ProfiledSpan span(runtime, kCallbacks[Index(callback)].name);
    for (const ComponentType* type : runtime.batched[Index(callback)]) {
        if (const std::optional<float> dt = length.For(*type)) {
            const void* argument = &*dt;
            RunBatched(runtime, *type, callback, &argument);
        }
    }
    Walk(runtime, Index(callback), [&](Address address) {
        const std::optional<float> dt = length.For(runtime.pools.TypeOf(address));
        if (!dt) return true;  // It still belongs on the list.
        const void* argument = &*dt;
        return Deliver(runtime, address, callback, &argument, Header::kRunning);
    });
}

}  // namespace

void TellFollowers(Runtime& runtime, Address address, Callback callback, Arguments arguments, std::uint64_t required) {
    if (!runtime.pools[address].Is(Header::kFollowed)) return;
    runtime.pools.MarkCell(address);
    for (const auto& system : runtime.systems) {
        if (!IsDue(runtime, address, callback, required)) return;
        try {
            system->Follow(Self(&runtime, address), callback, arguments);
        } catch (...) {
            ReportException(Self(&runtime, address));
        }
    }
}

void RepeatMessage(Runtime& runtime, Entity receiver, const Message& message) {
    const void* argument = &message;
    for (const Component& component : runtime.repeated) {
        const std::optional<Self> self = Locate(component);
        if (self && self->entity() == receiver)
            TellFollowers(runtime, self->address(), Callback::Message, &argument, Header::kActive);
    }
}

void Tell(Runtime& runtime, Row row, Callback callback, Arguments arguments, std::uint64_t required) {
    const Agenda::Serial first_new = runtime.agenda.next_serial;
    for (const Address address : Worklist(runtime, runtime.entities.ComponentsOf(row))) {
        // An entity's service has no such callbacks, but its tasks hear messages.
        const bool is_told = runtime.pools.TypeOf(address).role == Role::Component
                                 ? Deliver(runtime, address, callback, arguments, required)
                                 : runtime.pools[address].Is(required);
        if (is_told && callback == Callback::Message && runtime.pools[address].Is(Header::kHasHooks))
            ResumeMessageTasks(runtime, address, *static_cast<const Message*>(arguments[0]), first_new);
    }
}

void RunPass(Runtime& runtime, Callback callback, Arguments arguments) {
    const std::size_t index = Index(callback);
    const bool per_frame = index < kFrameCallbackCount;
    const bool any_batched = per_frame && !runtime.batched[index].empty();
    if (!any_batched && runtime.lists[index].entries.empty() && runtime.lists[index].latecomers.empty()) return;

    const ProfiledSpan span(runtime, kCallbacks[index].name);
    if (any_batched) {
        for (const ComponentType* type : runtime.batched[index]) RunBatched(runtime, *type, callback, arguments);
    }

    const auto visit = [&, required = per_frame ? Header::kRunning : Header::kActive](Address address) {
        if (!Deliver(runtime, address, callback, arguments, required)) return false;
        if (callback != Callback::Tick) return true;
        const std::uint64_t followers = runtime.pools[address].bits & Header::kHasFollowers;
        if ((followers & Header::kAwaitsTick) != 0) runtime.tick_tasks->Resume(address);
        return followers != 0 || runtime.pools.TypeOf(address).thunks[index] != nullptr;
    };
    if (!per_frame || runtime.options.profiler != nullptr) return Walk(runtime, index, visit);

    const float dt = arguments != nullptr ? *static_cast<const float*>(arguments[0]) : 0;
    runtime.lists[index].stretch = {.is_mixed = IsMixed(runtime, runtime.lists[index]),
                                    .tested = Header::kRunning | Header::kHasFollowers | CallbackBit(callback),
                                    .pages = &runtime.pools.pages,
                                    .runtime = &runtime};
    runtime.lists[index].owes_marks = true;
    const auto relay = [&runtime, index, dt](const Address* entry, const Stretch& stretch) {
        Page& page = runtime.pools.pages[*entry >> kPageBits];
        if (page.running == Page::Running::Unknown) runtime.pools.Survey(page);
        return page.relays[index](entry, stretch, page, *entry, dt);
    };
    Walk(runtime, index, relay, visit);
}

void RunTimedPass(Runtime& runtime, Callback callback, const PassLength& length) {
    if (length.game != length.unscaled && RunsUnscaled(runtime, callback)) {
        RunPassOnTwoClocks(runtime, callback, length);
    } else if (length.game) {
        RunPassWith(runtime, callback, *length.game);
    }
}

void RunStartPass(Runtime& runtime) {
    if (runtime.lists[kStartList].entries.empty() && runtime.lists[kStartList].latecomers.empty()) return;
    const ProfiledSpan span(runtime, "OnStart");
    Walk(runtime, kStartList, [&runtime](Address address) {
        Header& header = runtime.pools.Edit(address);
        if (header.Is(Header::kActive) && !header.Is(Header::kStarted)) {
            header.Set(Header::kStarted, true);
            if (!Call(runtime, address, Callback::Start)) SetEnabled(runtime, address, false);
        }
        return false;  // Nothing starts twice.
    });
}

void Broadcast(Runtime& runtime, Callback callback, Row row) {
    if (runtime.repeating) return;
    const CallList& list = runtime.lists[Index(callback)];
    if (!list.entries.empty() || !list.latecomers.empty()) RunPassWith(runtime, callback, runtime.EntityAt(row));

    const EntityListeners& listeners =
        callback == Callback::EntityCreated ? runtime.created_listeners : runtime.destroyed_listeners;
    if (!listeners.empty()) TellListeners(runtime, listeners, runtime.EntityAt(row));
}

void TellEveryone(Runtime& runtime, Callback callback, Arguments arguments) {
    TellServices(runtime, callback, arguments);
    const Row end = runtime.entities.records.size();
    for (Row row = 1; row < end; ++row) Tell(runtime, row, callback, arguments);
}

void Notify(Entity entity, Audience audience, Callback callback, Arguments arguments) {
    Runtime* runtime = entity.handle().runtime;
    if (runtime == nullptr) return;
    runtime->RequireOrdered();
    if (audience == Audience::Services) {
        TellServices(*runtime, callback, arguments);
    } else if (runtime->Holds(entity.handle())) {
        const Row row = runtime->RowOf(entity);
        Tell(*runtime, row, callback, arguments, audience == Audience::Active ? Header::kActive : Header::kOpen);
    }
}

}  // namespace detail

void Follow(const Component& component) {
    const Self self = detail::Require(component);
    self.runtime().RequireOrdered();
    self.runtime().pools.Edit(self.address()).Set(detail::Header::kFollowed, true);
    detail::Reenlist(self.runtime(), self.address());
}

}  // namespace tickwork
