#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/fail.h"
#include "python/arrays.h"
#include "python/classes.h"
#include "python/stepping.h"
#include "python/values.h"

namespace tickwork::python {
namespace {

using namespace nb::literals;
using Path = std::filesystem::path;

/// The project, Reporting and a save.
using PickledWorld = std::tuple<ProjectObject, bool, bool, nb::bytes>;

constexpr double kDefaultFps = 60;

/// `tickwork.Snapshot`.
struct SnapshotObject {
    ProjectObject project;
    WorldSnapshot snapshot;
};

/// Hands over what the first callbacks said, which may throw.
WorldObject MakeWorld(const ProjectObject& project, Reporting reporting, const SharedWorld::Factory& make) {
    const auto shared = std::make_shared<SharedWorld>(project, reporting, make);
    Lease(*shared).Finish();
    return {shared};
}

void ConstructWorld(WorldObject* self, const ProjectObject& project, std::optional<std::uint64_t> seed, bool quiet,
                    bool raise_errors, const std::optional<Path>& save_folder) {
    new (self) WorldObject(MakeWorld(project, {quiet, raise_errors}, [&](WorldOptions options) {
        options.seed = seed;
        options.save_folder = save_folder.value_or(Path());
        return std::make_unique<World>(project.loaded->project, std::move(options));
    }));
}

WorldObject CloneWorld(const WorldObject& self) {
    return self.shared->Use([&](const World& world) {
        return MakeWorld(self.shared->project, self.shared->reporting,
                         [&](WorldOptions options) { return world.Clone(std::move(options)); });
    });
}

SnapshotObject TakeSnapshot(const WorldObject& self) {
    return {self.shared->project, self.shared->Use([](const World& world) { return world.Snapshot(); })};
}

void RestoreSnapshot(const WorldObject& self, const SnapshotObject& to) {
    // A World would take up the other's code and settings, which `project` and a pickle would then misstate.
    if (to.project.loaded != self.shared->project.loaded) Fail("this is a snapshot of a world of another Project");
    self.shared->Use([&](World& world) { world.Restore(to.snapshot); });
}

nb::bytes WorldToBytes(const WorldObject& self) {
    const std::string bytes = self.shared->Use(SaveToBytes);
    return nb::bytes(bytes.data(), bytes.size());
}

void WorldFromBytes(const WorldObject& self, const nb::bytes& bytes) {
    self.shared->Use([&](World& world) { LoadFromBytes(world, {bytes.c_str(), bytes.size()}); });
}

PickledWorld PickleWorld(const WorldObject& self) {
    const SharedWorld& shared = *self.shared;
    return {shared.project, shared.reporting.quiet, shared.reporting.raise_errors, WorldToBytes(self)};
}

void UnpickleWorld(WorldObject* self, const PickledWorld& state) {
    const auto& [project, quiet, raise_errors, bytes] = state;
    const std::string_view save(bytes.c_str(), bytes.size());
    // It is a copy, so like any clone it must leave the player's save slots alone.
    const auto make = [save, &loaded = *project.loaded](WorldOptions options) {
        World empty(loaded.project, {.start = Start::Nothing});
        std::unique_ptr<World> world = empty.Clone(std::move(options));
        empty.Abandon();
        LoadFromBytes(*world, save);
        return world;
    };
    new (self) WorldObject(MakeWorld(project, {quiet, raise_errors}, make));
}

EntityObject SpawnPrefab(const WorldObject& self, std::string_view prefab, std::string name, nb::handle position,
                         nb::handle rotation, const std::optional<EntityObject>& parent,
                         const std::optional<FieldMapping>& fields) {
    SpawnOptions options{.name = std::move(name), .overrides = ToFields(fields, self.shared.get())};
    if (!position.is_none()) options.position = ToVector(position, "position");
    if (!rotation.is_none()) options.rotation = ToRotation(rotation, "rotation");
    if (parent && parent->shared != self.shared) Fail("the parent is an entity of another world");
    if (parent) options.parent = parent->handle;
    return {self.shared, self.shared->Use([&](World& world) { return world.Spawn(prefab, options); })};
}

EntityObject RequireEntity(const WorldObject& self, std::string_view name) {
    const Entity entity = self.shared->Use([&](const World& world) { return world.Find(name); });
    if (entity == Entity()) Fail("there is no entity '{}'", name);
    return {self.shared, entity};
}

ComponentObject RequireService(const WorldObject& self, std::string_view type) {
    return {self.shared, self.shared->Use([&](const World& world) { return world.Service(type); })};
}

void SetInput(const WorldObject& self, std::string_view action, float value, int player) {
    self.shared->Use([&](const World& world) { world.input().Player(player).Set(action, value); });
}

void StartRecording(const WorldObject& self, const Path& file, bool light) {
    self.shared->Use([&](World& world) {
        if (self.shared->recorder) Fail("this world is being recorded already");
        self.shared->recorder = std::make_unique<Recorder>(world, file, RecordOptions{.light = light});
    });
}

void StopRecording(const WorldObject& self) {
    self.shared->Use([&](const World& /*world*/) { self.shared->StopRecording(); });
}

void StepAll(const std::vector<WorldObject>& worlds, std::int64_t frames, double fps, std::int64_t threads) {
    std::vector<WorldPointer> shared;
    for (const WorldObject& world : worlds) shared.push_back(world.shared);
    StepWorlds(shared, frames, fps, threads);
}

/// A function or a method of a World, as a method of the object.
template <class... Arguments, class Function>
auto Forward(Function function) {
    return [function](const WorldObject& self, Arguments... arguments) {
        return self.shared->Use([&](World& world) { return std::invoke(function, world, arguments...); });
    };
}

/// The same for one that finds entities.
template <class... Arguments, class Function>
auto Finder(Function function) {
    return [function](const WorldObject& self, Arguments... arguments) {
        return Wrap(self.shared, Forward<Arguments...>(function)(self, arguments...));
    };
}

// clang-format off

void BindRunning(nb::class_<WorldObject>& type) {
    using Self = const WorldObject&;
    type.def("__init__", ConstructWorld, "project"_a, nb::kw_only(), "seed"_a = nb::none(), "quiet"_a = false,
             "raise_errors"_a = true, "save_folder"_a = nb::none(),
             "Starts the first scene. `quiet` drops what it prints. Without `raise_errors`, a script's error warns.")
        .def("step", [](Self self, std::int64_t frames, double fps) { StepWorlds({self.shared}, frames, fps, 1); },
             "frames"_a = 1, nb::kw_only(), "fps"_a = kDefaultFps,
             "Runs frames of 1/fps seconds without the GIL, and stops early if the game quits.")
        .def("set_input", SetInput, "action"_a, "value"_a, nb::kw_only(), "player"_a = 1,
             "Sets an action from the next frame on, until it is set again.")
        .def("load_scene", Forward<std::string_view>(&World::LoadScene), "name"_a,
             "Changes the scene at the end of the next frame.")
        .def("close", [](Self self) { self.shared->Close(); },
             "Ends the run with its last callbacks, and frees the world.")
        .def_prop_ro("project", [](Self self) { return self.shared->project; })
        .def_prop_ro("scene", Forward<>(&World::scene))
        .def_prop_ro("frame", Forward<>(&World::frame), "How many frames have run.")
        .def_prop_ro("tick", Forward<>(&World::tick), "How many ticks have run.")
        .def_prop_ro("time", Forward<>(&World::time), "Seconds of game time.")
        .def_prop_ro("has_quit", Forward<>(&World::HasQuit), "Whether the game has called `world.Quit()`.");
}

void BindFinding(nb::class_<WorldObject>& type) {
    using Text = std::string_view;
    type.def("__getitem__", RequireEntity, "Returns the entity of a name or a path, or raises Error.")
        .def("find", Finder<Text>(&World::Find), "name"_a, "Finds the first entity of a name, or the one at a path.")
        .def("find_by_id", Finder<std::int64_t>(&World::FindById), "id"_a)
        .def("find_by_tag", Finder<Text>(&World::FindByTag), "tag"_a)
        .def("find_by_component", Finder<Text>(&World::FindByComponent), "type"_a)
        .def("entities", Finder<>(&World::Entities), "Returns all entities. Like every list, it is in entity order.")
        .def("service", RequireService, "type"_a, "Returns a service of the world, or raises Error.")
        .def("spawn", SpawnPrefab, "prefab"_a, nb::kw_only(), "name"_a = "", "position"_a = nb::none(),
             "rotation"_a = nb::none(), "parent"_a = nb::none(), "fields"_a = nb::none(),
             nb::sig("def spawn(self, prefab: str, *, name: str = '', "
                     "position: Sequence[float] | numpy.typing.NDArray[typing.Any] | None = None, "
                     "rotation: Sequence[float] | numpy.typing.NDArray[typing.Any] | None = None, "
                     "parent: Entity | None = None, fields: Mapping[str, typing.Any] | None = None) -> Entity"),
             "Creates a prefab. The keys of `fields` are as in `Health.hp` and `Head/Light.range`.")
        .def("read", Forward<Text, Text>(ReadFieldArray), "type"_a, "field"_a,
             nb::sig("def read(self, type: str, field: str) -> numpy.typing.NDArray[typing.Any]"),
             "Copies a field into an array, with a row for each entity of `find_by_component(type)`.")
        .def("read_ids", Forward<Text>(ReadIdArray), "type"_a,
             nb::sig("def read_ids(self, type: str) -> numpy.typing.NDArray[numpy.int64]"),
             "Returns the id of each row's entity.")
        .def("read_positions", Forward<Text>(ReadPositionArray), "type"_a,
             nb::sig("def read_positions(self, type: str) -> numpy.typing.NDArray[numpy.float32]"),
             "Returns the position of each row's entity, in the world.")
        .def("read_rotations", Forward<Text>(ReadRotationArray), "type"_a,
             nb::sig("def read_rotations(self, type: str) -> numpy.typing.NDArray[numpy.float32]"),
             "Returns the rotation of each row's entity, in the world and as (x, y, z, w).");
}

void BindState(nb::class_<WorldObject>& type) {
    type.def("snapshot", TakeSnapshot, "Captures this moment in memory, in a time that follows what has changed.")
        .def("restore", RestoreSnapshot, "snapshot"_a, "Goes to a snapshot of any world of the same Project.")
        .def("clone", CloneWorld, "Returns a world in the same state that goes its own way.")
        .def("save", Forward<const Path&>(Save), "file"_a, "Writes a save, which `tickwork run --load` can resume.")
        .def("load", Forward<const Path&>(Load), "file"_a, "Replaces all state by that of a save.")
        .def("save_bytes", WorldToBytes, "Returns what `save` would write.")
        .def("load_bytes", WorldFromBytes, "save"_a, "Replaces all state by what `save_bytes` returned.")
        .def("hash", Forward<>(StateHash), "Returns the number that `tickwork run --hash` prints in hexadecimal.")
        .def("start_recording", StartRecording, "file"_a, nb::kw_only(), "light"_a = false,
             "Records from now on, for `tickwork replay` and `tickwork play --replay`.")
        .def("stop_recording", StopRecording, "Finishes the recording, if there is one.")
        .def("__getstate__", PickleWorld)
        .def("__setstate__", UnpickleWorld);
}

// clang-format on

}  // namespace

void BindWorld(nb::module_& module) {
    const nb::class_<SnapshotObject> snapshot(module, "Snapshot", "A moment of a world, in memory. It never changes.");
    nb::class_<WorldObject> type(module, "World", "One running game. Use it from one thread at a time.");
    BindRunning(type);
    BindFinding(type);
    BindState(type);
    module.def("step_all", StepAll, "worlds"_a, "frames"_a = 1, nb::kw_only(), "fps"_a = kDefaultFps, "threads"_a = 1,
               "Steps each world as `World.step` does, on that many threads and without the GIL.");
}

}  // namespace tickwork::python
