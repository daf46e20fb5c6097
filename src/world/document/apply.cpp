#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/fail.h"
#include "base/files.h"
#include "reflect/encoding.h"
#include "world/components/objects.h"
#include "world/document/rebuilder.h"
#include "world/lifecycle/destruction.h"
#include "world/rewind/restore.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

/// Far above any real run, and low enough that nothing derived from it overflows.
constexpr std::int64_t kLargestCounter = std::int64_t{1} << 62U;

std::int64_t Counter(const Value& value, std::int64_t least = 0, std::int64_t most = kLargestCounter) {
    const std::int64_t number = value.AsInteger();
    if (number < least || number > most) Fail("a counter is at {}", number);
    return number;
}

Rebuilder::OldHandles HandlesOf(const Runtime& runtime) {
    const EntityTable& table = runtime.entities;
    Rebuilder::OldHandles handles;
    handles.reserve(table.records.size());
    for (Row row = 1; row < table.records.size(); ++row) {
        const EntityRecord& record = table.records[row];
        if (!record.Is(EntityRecord::kPresent)) continue;
        handles[table.IdOf(row)] = {record.slot, table.slots[record.slot].generation,
                                    runtime.catalog.Shared(record.label)};
    }
    return handles;
}

void ApplyClock(Runtime& runtime, const Value& document) {
    Clock& clock = runtime.clock;
    clock = {Counter(document["frame"]), Counter(document["tick"]), Duration(Counter(document["time"])),
             Duration(Counter(document["lost_time"]))};
    const int rate = runtime.project.settings().tick_rate;
    // At another rate the count must be that rate's, or the next frame would try to catch up with it.
    if (document["tick_rate"].AsInteger() != rate) clock.tick = StepsIn(clock.time, rate);
    if (clock.tick != StepsIn(clock.time, rate)) Fail("the count of ticks does not match the time");
}

void ApplyPace(Runtime& runtime, const Value& document) {
    const Value* scale = document.Find("time_scale");
    ImposePace(runtime.world, Optional<bool>(document, "paused"), scale != nullptr ? scale->As<double>() : 1);
    const std::int64_t time = runtime.clock.time.count();
    runtime.pace.lag = Duration(Counter(Optional<std::int64_t>(document, "time_lag"), -time, kLargestCounter - time));
}

void ApplyEdges(Edges& edges, const Value::List& saved) {
    if (saved.empty()) return;
    if (saved.size() != 4) Fail("an action's state is impossible");
    edges = {Counter(saved[0]), Counter(saved[1]), saved[2].As<bool>(), saved[3].As<bool>()};
}

void ApplyActions(InputState& player, const Value::Map& actions, Rebuilder& rebuilder) {
    for (const auto& [name, saved] : actions) {
        const auto action = std::ranges::find(player.actions, name, &Action::name);
        if (action == player.actions.end()) {
            rebuilder.Drop("input." + name, "the project no longer has this action");
            continue;
        }
        action->value = Optional<float>(saved, "value");
        action->pressed_in_pause = Optional<bool>(saved, "pressed_in_pause");
        ApplyEdges(action->presses, Optional<Value::List>(saved, "presses"));
        ApplyEdges(action->releases, Optional<Value::List>(saved, "releases"));
    }
}

void ApplyInput(Runtime& runtime, Rebuilder& rebuilder) {
    ApplyActions(runtime.input.Of(1), Optional<Value::Map>(rebuilder.document(), "input"), rebuilder);
    for (const auto& [number, actions] : Optional<Value::Map>(rebuilder.document(), "other_players")) {
        int player = 0;
        std::from_chars(number.data(), number.data() + number.size(), player);
        if (player < 2) Fail("'{}' is no player's number", number);
        if (player <= runtime.project.settings().players) {
            ApplyActions(runtime.input.Of(player), actions.As<Value::Map>(), rebuilder);
        } else {
            rebuilder.Drop("the input of player " + number, "the project no longer has so many players");
        }
    }
    ApplyWaitingInput(runtime.world, Optional<Value::List>(rebuilder.document(), "waiting_input"));
}

void ApplyScenes(Runtime& runtime, Rebuilder& rebuilder) {
    const Value& document = rebuilder.document();
    runtime.scene = document["scene"].As<std::string>();
    runtime.quit = Optional<bool>(document, "quit");
    for (const Value& chunk : Optional<Value::List>(document, "chunks"))
        runtime.loaded_chunks.insert(chunk.As<std::string>());
    if (const Value* next = document.Find("next_scene")) {
        if (runtime.data().scenes.contains(next->As<std::string>())) {
            runtime.next_scene = next->As<std::string>();
        } else {
            rebuilder.Drop("the change to scene " + next->As<std::string>(), "the project no longer has it");
        }
    }
}

void Replace(Runtime& runtime, Rebuilder& rebuilder, const ApplyOptions& options) {
    const WorldInput input = runtime.input;
    const bool quit = runtime.quit;
    const Value& document = rebuilder.document();
    const Rebuilder::OldHandles old_handles = HandlesOf(runtime);
    const Scoped muted(runtime.muted, true);
    if (options.project) {
        runtime.Reset(*options.project);
        runtime.StartSystems();
    }
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    runtime.Empty();

    ApplyClock(runtime, document);
    ApplyPace(runtime, document);
    ApplyInput(runtime, rebuilder);
    ApplyScenes(runtime, rebuilder);
    runtime.next_key = static_cast<std::uint32_t>(Counter(document["next_key"], 0, UINT32_MAX));
    runtime.agenda.next_serial = static_cast<std::uint64_t>(Counter(document["next_serial"], 1));

    rebuilder.AddAllRows(old_handles, Counter(document["next_id"], 1));
    rebuilder.AddWorldServices();
    rebuilder.AddComponents();
    rebuilder.AddHooks(Duration(), true);
    rebuilder.Construct();
    rebuilder.QueueDestruction();
    rebuilder.Fill(true);
    if (options.keeps_present) {
        runtime.input = input;
        runtime.quit = quit;
    }
    runtime.random.state = document["random"].As<std::uint64_t>();  // Last, since constructors may have drawn from it.
}

}  // namespace

void ApplyWaitingInput(World& world, const Value::List& changes) {
    Runtime& runtime = world.runtime();
    runtime.input.waiting.clear();
    runtime.input.arrivals.clear();
    for (const Value& change : changes) {
        if (const auto* arrival = change.If<Value::Bytes>()) {
            runtime.input.arrivals.emplace_back(ToText(*arrival));
            continue;
        }
        const auto& items = change.As<Value::List>();
        const std::int64_t player = items.size() == 3 ? items[2].AsInteger() : 1;
        if (items.size() < 2 || items.size() > 3 || player < 1 || !std::isfinite(items[1].As<float>()))
            Fail("an input is impossible");
        const auto& name = items[0].As<std::string>();
        const ProjectSettings& settings = runtime.project.settings();
        if (!settings.input.contains(name) || player > settings.players) continue;
        runtime.input.waiting.push_back(
            {runtime.input.Of(1).IndexOf(name), items[1].As<float>(), static_cast<int>(player)});
    }
}

void ApplyWorld(World& world, Value document, const ApplyOptions& options) {
    Runtime& runtime = world.runtime();
    const WorldSnapshot before = world.Snapshot();
    const BusyScope busy(runtime);
    Rebuilder rebuilder(runtime, std::move(document));
    const auto all_rows = [&] {
        return store::Runs{{0, runtime.restored_listeners.empty() ? 0 : runtime.entities.records.size()}};
    };
    ChangeFinder changes;
    changes.Begin(runtime, all_rows());
    try {
        Replace(runtime, rebuilder, options);
    } catch (...) {
        // C++ objects were made anew, and need their resources back.
        runtime.Empty();
        RestoreQuietly(runtime, before);
        RebuildResources(runtime);
        throw;
    }
    rebuilder.ReportDropped();
    TellListeners(runtime, runtime.restored_listeners, changes.End(runtime, all_rows()));
    if (options.thawed) options.thawed();
    rebuilder.Wake(options.waking, kWorldRow);
}

bool MayHoldDroppedData(const World& world, const std::filesystem::path& file) {
    const auto& replaced = world.runtime().saved_since_loss;
    return replaced && !replaced->contains(RealPath(file));
}

void NoteReplaced(const World& world, const std::filesystem::path& file) {
    if (auto& replaced = world.runtime().saved_since_loss) replaced->insert(RealPath(file));
}

std::vector<Row> ApplyPart(Runtime& runtime, Value document) {
    const Row first = runtime.entities.records.size();
    Rebuilder rebuilder(runtime, std::move(document));
    try {
        const Scoped muted(runtime.muted, true);
        const Scoped frozen(runtime.freeze, Freeze::Constructor);
        const Scoped random(runtime.random, runtime.random);
        rebuilder.AppendRows();
        rebuilder.AddComponents();
        rebuilder.AddHooks(
            runtime.clock.time - Duration(Counter(rebuilder.document()["time"], 0, runtime.clock.time.count())), false);
        rebuilder.Construct();
        for (const Row row : rebuilder.rows()) runtime.entities.records.Edit(row).Set(EntityRecord::kDormant, false);
        rebuilder.Fill(false);
    } catch (...) {
        for (const Row row : rebuilder.rows()) {
            if (runtime.entities.records[row].Is(EntityRecord::kPresent)) Evict(runtime, row);
        }
        throw;
    }
    rebuilder.ReportDropped();
    rebuilder.Wake(Waking::Game, first);
    return rebuilder.rows();
}

}  // namespace tickwork::detail
