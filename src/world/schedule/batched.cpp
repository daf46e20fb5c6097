#include "world/schedule/batched.h"

#include "world/backend.h"
#include "world/entities/hierarchy.h"
#include "world/schedule/dispatch.h"
#include "world/schedule/workers.h"

namespace tickwork::detail {
namespace {

/// Runs the loop over each part of the page that wants it.
void RunPage(Runtime& runtime, Pool& pool, std::uint32_t nth, Callback callback, Arguments arguments) {
    const StandardFloatMode float_mode;  // This may be a worker thread, which has a mode of its own.
    Page& page = runtime.pools.pages[pool.pages[nth]];
    const std::uint32_t count = pool.CountOn(nth);
    const auto run = [&](std::uint32_t begin, std::uint32_t end) {
        pool.cells.Mark(store::Run{(nth * kPageSize) + begin, (nth * kPageSize) + end});
        page.type->loops[Index(callback)](page.cells + (std::size_t{begin} * page.stride),
                                          Self(&runtime, pool.At(nth * kPageSize) + begin), end - begin, arguments);
    };
    batched_row = kNoRow;
    runtime.pools.Survey(page);
    if (page.running == Page::Running::All) run(0, count);
    if (page.running != Page::Running::Some) return;

    const std::uint64_t tested = Header::kRunning | CallbackBit(callback);
    std::uint32_t begin = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        if ((page.headers[i].bits & tested) == Header::kRunning) continue;
        if (begin < i) run(begin, i);
        begin = i + 1;
    }
    if (begin < count) run(begin, count);
}

void RunType(Runtime& runtime, const ComponentType& type, Callback callback, Arguments arguments) {
    Pool& pool = runtime.pools.by_type[type.id];
    const auto run_page = [&](std::uint32_t nth) { RunPage(runtime, pool, nth, callback, arguments); };
    const Scoped frozen(runtime.freeze, Freeze::Batched);
    if (type.parallel && runtime.jobs != nullptr && pool.pages_in_use() > 1) {
        ParallelFor(*runtime.jobs, pool.pages_in_use(), std::ref(run_page));
    } else {
        for (std::uint32_t nth = 0; nth < pool.pages_in_use(); ++nth) run_page(nth);
    }
}

void FinishDeferred(Runtime& runtime) {
    std::ranges::sort(runtime.deferred_moves);
    for (const Row row : runtime.deferred_moves) ReportMove(runtime, row);
    runtime.deferred_moves.clear();

    auto errors = std::exchange(runtime.deferred_errors, {});
    std::ranges::sort(errors, {}, [&](const auto& error) { return runtime.pools[error.first].row; });
    for (auto& [address, diagnostic] : errors) ReportError(Self(&runtime, address), std::move(diagnostic));
}

}  // namespace

void ListBatchedTypes(Runtime& runtime) {
    for (std::size_t index = 0; index < kFrameCallbackCount; ++index) {
        runtime.batched[index].clear();
        for (const auto& type : runtime.data().types.component_types()) {
            if (RunsBatched(*type, static_cast<Callback>(index))) runtime.batched[index].push_back(type.get());
        }
    }
}

void RunBatched(Runtime& runtime, const ComponentType& type, Callback callback, Arguments arguments) {
    if (runtime.pools.by_type[type.id].size == 0) return;
    const ProfiledSpan span(runtime, kCallbacks[Index(callback)].name, &type);
    RunType(runtime, type, callback, arguments);
    FinishDeferred(runtime);
}

}  // namespace tickwork::detail
