#include "world/dispatch.h"

#include "world/activation.h"
#include "world/backend.h"
#include "world/batched.h"
#include "world/call_lists.h"

namespace tickwork {
namespace detail {
namespace {

constexpr std::uint64_t MutedBit(Callback callback) { return 1ULL << Index(callback); }

/// Calls a thunk from one of several places in the code, chosen by its type. A processor predicts the comparisons from
/// their pattern, and then each place has one target. A single place with changing targets made a pass three times
/// slower on an EPYC.
template <unsigned kFirst = 0, unsigned kCount = 16>
[[gnu::always_inline]] inline void CallInLane(unsigned lane, Thunk thunk, void* cell, Self self, Arguments arguments) {
    if constexpr (kCount == 1) {
        thunk(cell, self, arguments);
        asm volatile("" : : "i"(kFirst));  // Keeps the compiler from merging the places again.
    } else if ((lane & (kCount / 2)) == 0) {
        CallInLane<kFirst, kCount / 2>(lane, thunk, cell, self, arguments);
    } else {
        CallInLane<kFirst + (kCount / 2), kCount / 2>(lane, thunk, cell, self, arguments);
    }
}

/// An event for one component, and then for the systems that follow it. Returns whether it was due.
bool Deliver(Runtime& runtime, Address address, Callback callback, Arguments arguments, std::uint64_t required) {
    const auto due = [&] { return (runtime.pools[address].bits & (required | MutedBit(callback))) == required; };
    if (!due()) return false;
    if (!RunsBatched(runtime.pools.TypeOf(address), callback)) Call(runtime, address, callback, arguments);
    if (runtime.pools[address].Is(Header::kFollowed) && (callback == Callback::Tick || callback == Callback::Message)) {
        for (const auto& system : runtime.systems) {
            if (!due()) break;
            try {
                system->Follow(Self(&runtime, address), callback, arguments);
            } catch (...) {
                ReportException(Self(&runtime, address));
            }
        }
    }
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

}  // namespace

void Tell(Runtime& runtime, Row row, Callback callback, Arguments arguments, std::uint64_t required) {
    for (const Address address : Worklist(runtime, runtime.entities.ComponentsOf(row))) {
        if (runtime.pools.TypeOf(address).role == Role::Component)
            Deliver(runtime, address, callback, arguments, required);
    }
}

void RunPass(Runtime& runtime, Callback callback, Arguments arguments) {
    const std::size_t index = Index(callback);
    const bool per_frame = index < kFrameCallbackCount;
    const bool any_batched = per_frame && !runtime.batched[index].empty();
    if (!any_batched && runtime.lists[index].entries.empty() && runtime.lists[index].latecomers.empty()) return;

    const ProfiledSpan span(runtime, kCallbacks[index].name);
    if (any_batched) RunBatched(runtime, callback, arguments);

    const std::uint64_t required = per_frame ? Header::kActive | Header::kStarted : Header::kActive;
    // Anything unusual fails the comparison and takes the long way. No header lacks kPresent and has `required`.
    const std::uint64_t tested = required | MutedBit(callback) | Header::kFollowed |
                                 (runtime.options.profiler != nullptr ? Header::kPresent : 0);
    Walk(runtime, index,
         [&runtime, callback, arguments, index, required, tested](Address address) __attribute__((always_inline)) {
             const Page& page = runtime.pools.PageOf(address);
             const std::size_t cell = address & (kPageSize - 1);
             if ((page.headers[cell].bits & tested) != required) [[unlikely]] {
                 return page.headers[cell].Is(Header::kActive) &&
                        Deliver(runtime, address, callback, arguments, required);
             }
             CallInLane(page.lane, page.type->thunks[index], page.cells + (cell * page.stride), Self(&runtime, address),
                        arguments);
             return true;
         });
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
    const CallList& list = runtime.lists[Index(callback)];
    if (!list.entries.empty() || !list.latecomers.empty()) RunPassWith(runtime, callback, runtime.EntityAt(row));

    const EntityListeners& listeners =
        callback == Callback::EntityCreated ? runtime.created_listeners : runtime.destroyed_listeners;
    const std::size_t count = listeners.size();
    for (std::size_t i = 0; i < count; ++i) {
        try {
            if (const auto listener = listeners[i].lock()) (*listener)(runtime.EntityAt(row));
        } catch (...) {
            ReportException(runtime);
        }
    }
}

void Notify(Entity entity, Audience audience, Callback callback, Arguments arguments) {
    Runtime* runtime = entity.handle().runtime;
    if (runtime == nullptr) return;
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
    self.runtime().pools.Edit(self.address()).Set(detail::Header::kFollowed, true);
    detail::Reenlist(self.runtime(), self.address());
}

}  // namespace tickwork
