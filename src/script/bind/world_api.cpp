// Entity, Timer, `world` and Print.

#include "base/fail.h"
#include "script/bind/codecs.h"
#include "script/bind/declare.h"
#include "script/bind/handles.h"
#include "script/bind/marshal.h"
#include "script/bind/spawn_options.h"
#include "script/ir/builder.h"
#include "script/state/exporter.h"

namespace tickwork::script {
namespace {

using std::string;
using std::string_view;

// A leaf may take a string_view, since no script runs while it reads. Whatever sets off callbacks takes a copy.
constexpr bool kLeaf = true;

template <class T, T (Entity::*kGet)() const, void (Entity::*kSet)(T) const>
void DeclarePose(Binder& entity, string_view type, string_view name) {
    entity.Method(fmt::format("{} get_{}() const property", type, name), [](Entity self) { return (self.*kGet)(); })
        .Method(fmt::format("void set_{}(const {} &in value) const property", name, type),
                [](Entity self, T value) { (self.*kSet)(value); });
}

void DeclareEntity(Api& api, const DataType& type) {
    DeclareEquality(api, type);
    Binder leaf(api, &type, kLeaf);
    leaf.Method("bool Precedes(const Entity &in other) const", [](Entity a, Entity b) { return a.Precedes(b); })
        .Method("bool get_alive() const property", [](Entity self) { return self.alive(); })
        .Method("int64 get_id() const property", [](Entity self) { return self.id(); })
        .Method("string get_name() const property", [](Entity self) -> const string& { return self.name(); })
        .Method("void set_name(const string &in value) const property",
                [](Entity self, string_view name) { self.set_name(name); })
        .Method("const string get_path() const property", [](Entity self) { return self.path(); })
        .Method("const string get_prefab() const property", [](Entity self) -> const string& { return self.prefab(); })
        .Method("string get_chunk() const property", [](Entity self) -> const string& { return self.chunk(); })
        .Method("const array<string>@ get_tags() const property",
                [](Entity self) -> const std::vector<string>& { return self.tags(); })
        .Method("bool HasTag(const string &in tag) const",
                [](Entity self, string_view tag) { return self.HasTag(tag); })
        .Method("void AddTag(const string &in tag) const", [](Entity self, string_view tag) { self.AddTag(tag); })
        .Method("void RemoveTag(const string &in tag) const", [](Entity self, string_view tag) { self.RemoveTag(tag); })
        .Method("bool get_active() const property", [](Entity self) { return self.active(); })
        .Method("Entity get_parent() const property", [](Entity self) { return self.parent(); })
        .Method("array<Entity>@ Children() const", [](Entity self) { return self.Children(); })
        .Method("Entity Child(const string &in path) const",
                [](Entity self, string_view path) { return self.Child(path); })
        .Method("const vec3 get_forward() const property", [](Entity self) { return self.forward(); })
        .Method("void Translate(const vec3 &in offset) const", [](Entity self, vec3 offset) { self.Translate(offset); })
        .Method("void Rotate(const quat &in turn) const", [](Entity self, quat turn) { self.Rotate(turn); });
    DeclarePose<vec3, &Entity::position, &Entity::set_position>(leaf, "vec3", "position");
    DeclarePose<quat, &Entity::rotation, &Entity::set_rotation>(leaf, "quat", "rotation");
    DeclarePose<vec3, &Entity::local_position, &Entity::set_local_position>(leaf, "vec3", "local_position");
    DeclarePose<quat, &Entity::local_rotation, &Entity::set_local_rotation>(leaf, "quat", "local_rotation");
    DeclarePose<vec3, &Entity::scale, &Entity::set_scale>(leaf, "vec3", "scale");

    Binder(api, &type)
        .Method("void set_chunk(const string &in value) const property",
                [](Entity self, const string& chunk) { self.set_chunk(chunk); })
        .Method("void SetActive(bool active) const", [](Entity self, bool active) { self.SetActive(active); })
        .Method("void SetParent(const Entity &in parent) const",
                [](Entity self, Entity parent) { self.SetParent(parent); })
        .Method("void Teleport(const vec3 &in position) const",
                [](Entity self, vec3 position) { self.Teleport(position); })
        .Method("void Send(const Message &in message) const",
                [](Entity self, const Message& message) { self.Send(message); })
        .Method("void Destroy() const", [](Entity self) { self.Destroy(); });
}

void DeclareTimer(Api& api, const DataType& type) {
    DeclareEquality(api, type);
    Binder(api, &type).Method("bool Cancel() const", [](Timer self) { return self.Cancel(); });
    Binder(api, &type, kLeaf)
        .Method("bool get_pending() const property", [](Timer self) { return self.pending(); })
        .Method("double get_remaining() const property", [](Timer self) { return self.remaining(); });
}

const DataType& AddGlobalObject(Api& api, string_view type_name, string_view name) {
    const DataType& type = api.AddType(TypeKind::Singleton, type_name);
    api.AddSingleton(type, name);
    return type;
}

void DeclareClock(Binder world) {
    world.Method("int64 get_frame() const property", [](Singleton self) { return self.vm.world().frame(); })
        .Method("double get_time() const property", [](Singleton self) { return self.vm.world().time(); })
        .Method("double get_unscaled_time() const property",
                [](Singleton self) { return self.vm.world().unscaled_time(); })
        .Method("bool get_paused() const property", [](Singleton self) { return self.vm.world().paused(); })
        .Method("double get_time_scale() const property", [](Singleton self) { return self.vm.world().time_scale(); })
        .Method("int64 get_tick() const property", [](Singleton self) { return self.vm.world().tick(); })
        .Method("bool get_editing() const property", [](Singleton self) { return self.vm.world().editing(); })
        .Method("double get_tick_time() const property", [](Singleton self) { return self.vm.world().tick_time(); })
        .Method("float get_tick_fraction() const property",
                [](Singleton self) { return self.vm.world().tick_fraction(); })
        .Method("const string get_scene() const property", [](Singleton self) { return self.vm.world().scene(); });
}

double RandomFraction(const Vm& vm) { return vm.traceless ? 0 : vm.world().Random(); }

void DeclareRandom(Binder world) {
    world.Method("double Random()", [](Singleton self) { return RandomFraction(self.vm); })
        .Method("double Random(double low, double high)",
                [](Singleton self, double low, double high) {
                    if (!(low <= high) || !std::isfinite(high - low))
                        Fail("there is no random number from {} to {}", Canonical(low), Canonical(high));
                    return low + ((high - low) * RandomFraction(self.vm));
                })
        .Method("int RandomInt(int low, int high)", [](Singleton self, int low, int high) {
            return self.vm.traceless ? low : self.vm.world().RandomInt(low, high);
        });
}

void DeclareFinding(Binder world) {
    world
        .Method("Entity Find(const string &in name_or_path) const",
                [](World& self, string_view name) { return self.Find(name); })
        .Method("Entity FindById(int64 id) const", [](World& self, std::int64_t id) { return self.FindById(id); })
        .Method("array<Entity>@ FindAll(const string &in name) const",
                [](World& self, string_view name) { return self.FindAll(name); })
        .Method("array<Entity>@ FindByTag(const string &in tag) const",
                [](World& self, string_view tag) { return self.FindByTag(tag); })
        .Method("array<Entity>@ FindByChunk(const string &in chunk) const",
                [](World& self, string_view chunk) { return self.FindByChunk(chunk); })
        .Method("array<Entity>@ FindByComponent(const string &in type) const",
                [](World& self, string_view type) { return self.FindByComponent(type); })
        .Method("array<Entity>@ Entities() const", [](World& self) { return self.Entities(); })
        .Method("bool HasChunk(const string &in name) const",
                [](World& self, string_view name) { return self.HasChunk(name); });
}

void SpawnWithOptions(Machine& machine, const Function& function, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const string prefab = Codec<string>::Read(machine, slots);
    const DataType& type = *function.parameters[1].type;
    ScriptSpawnOptions options;
    FromScript(vm, type, slots + Codec<string>::kSlots, *type.described, &options);
    Codec<Entity>::Write(machine, slots, vm.Open().Spawn(prefab, options.ToNative()));
}

void LoadSceneFromScript(Vm& vm, const string& name) {
    vm.Open().LoadScene(name);
    // A test reads top to bottom, and stands between frames.
    if (vm.run_frame == nullptr || vm.machine().depth() != 1) return;
    const Machine::NestedRun nested_run(vm.machine());
    detail::ChangeSceneNow(vm.runtime());
}

void DeclareChanges(Api& api, const DataType& type) {
    Binder(api, &type)
        .Method("Entity Spawn(const string &in prefab)",
                [](World& self, const string& prefab) { return self.Spawn(prefab); })
        .Method(
            "Entity Spawn(const string &in prefab, const vec3 &in position)",
            [](World& self, const string& prefab, vec3 position) { return self.Spawn(prefab, {.position = position}); })
        .Method("Entity Spawn(const string &in prefab, const vec3 &in position, const quat &in rotation)",
                [](World& self, const string& prefab, vec3 position, quat rotation) {
                    return self.Spawn(prefab, {.position = position, .rotation = rotation});
                })
        .Method("void BroadcastCreated(const Entity &in entity)",
                [](World& self, Entity entity) { self.BroadcastCreated(entity); })
        .Method("void DestroyAll()", [](World& self) { self.DestroyAll(); })
        .Method("void Publish(const string &in topic, const Message &in message)",
                [](World& self, const string& topic, const Message& message) { self.Publish(topic, message); })
        .Method("void LoadScene(const string &in name)",
                [](Singleton self, const string& name) { LoadSceneFromScript(self.vm, name); })
        .Method("void Persist(const Entity &in entity)", [](World& self, Entity entity) { self.Persist(entity); })
        .Method("void LoadChunk(const string &in scene)",
                [](World& self, const string& scene) { self.LoadChunk(scene); })
        .Method("void StreamChunk(const string &in scene, int budget = 0)",
                [](World& self, const string& scene, int budget) { self.StreamChunk(scene, budget); })
        .Method("void SuspendChunk(const string &in name)",
                [](World& self, const string& name) { self.SuspendChunk(name); })
        .Method("void UnloadChunk(const string &in name)",
                [](World& self, const string& name) { self.UnloadChunk(name); })
        .Method("void set_paused(bool paused) property", [](World& self, bool paused) { self.set_paused(paused); })
        .Method("void set_time_scale(double scale) property",
                [](World& self, double scale) { self.set_time_scale(scale); })
        .Method("void Quit()", [](World& self) { self.Quit(); });
    api.AddMethod(type, "Entity Spawn(const string &in prefab, const SpawnOptions &in options)").native =
        SpawnWithOptions;
}

void PrintLine(const Vm& vm, string_view line) {
    if (!vm.traceless) vm.world().Print(line);
}

}  // namespace

void DeclareEquality(Api& api, const DataType& type) {
    api.AddMethod(type, "bool opEquals(const This &in other) const").intrinsic =
        [](ir::Builder& builder, std::span<const ir::Register> both) {
            return ir::Registers{builder.Compute(Operation::EqI64, both[0], both[1])};
        };
}

void DeclareWorld(Api& api, const Bindings& bindings) {
    DeclareEntity(api, *bindings.types.entity);
    DeclareTimer(api, *bindings.types.timer);
    Binder(api, &api.TypeNamed("Message"), kLeaf).Constructor("(int id, int value = 0)", [](int id, int value) {
        return Message{.id = id, .value = value};
    });

    const DataType& world = AddGlobalObject(api, "World", "world");
    DeclareClock(Binder(api, &world, kLeaf));
    DeclareRandom(Binder(api, &world, kLeaf));
    DeclareFinding(Binder(api, &world, kLeaf));
    DeclareChanges(api, world);
    Binder(api)
        .Global("void Print(const string &in line)", [](Vm& vm, const string& line) { PrintLine(vm, line); })
        .Global("void Print(const ? &in value)",
                [](Vm& vm, Variant value) { PrintLine(vm, ToText(vm.machine(), value)); });
}

}  // namespace tickwork::script
