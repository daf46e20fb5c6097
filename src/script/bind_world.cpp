// Entity, Timer, `world` and `input`.

#include "base/fail.h"
#include "script/api.h"
#include "script/array.h"
#include "script/spawn_options.h"
#include "script/vm_state.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork::script {
namespace {

using std::string;

constexpr asDWORD kHandleFlags = asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS | asOBJ_APP_CLASS_ALLINTS;

Array* Listed(Vm& vm, const std::vector<Entity>& entities) {
    return Array::From(vm.ShapeNamed("array<Entity>"), entities);
}

/// The world, for anything but reading its clock.
World& Open(Vm& vm) {
    if (vm.state().sealed) Fail("the world cannot be used while globals or default values are being initialised");
    return vm.world();
}

void BindEntityIdentity(Binder& entity) {
    entity
        .Method("bool opEquals(const Entity &in other) const", [](const Entity& a, const Entity& b) { return a == b; })
        .Method("bool Precedes(const Entity &in other) const",
                [](const Entity& a, const Entity& b) { return a.Precedes(b); })
        .Method("bool get_alive() const property", [](const Entity& self) { return self.alive(); })
        .Method("int64 get_id() const property", [](const Entity& self) { return self.id(); })
        .Method("const string get_name() const property", [](const Entity& self) { return self.name(); })
        .Method("void set_name(const string &in) const property",
                [](const Entity& self, const string& name) { self.set_name(name); })
        .Method("const string get_path() const property", [](const Entity& self) { return self.path(); })
        .Method("const string get_prefab() const property", [](const Entity& self) { return self.prefab(); })
        .Method("const string get_chunk() const property", [](const Entity& self) { return self.chunk(); })
        .Method("void set_chunk(const string &in) const property",
                [](const Entity& self, const string& chunk) { self.set_chunk(chunk); })
        .Method("const array<string>@ get_tags() const property",
                [](const Entity& self, Vm& vm) { return Array::From(vm.ShapeNamed("array<string>"), self.tags()); })
        .Method("bool HasTag(const string &in tag) const",
                [](const Entity& self, const string& tag) { return self.HasTag(tag); })
        .Method("void AddTag(const string &in tag) const",
                [](const Entity& self, const string& tag) { self.AddTag(tag); })
        .Method("void RemoveTag(const string &in tag) const",
                [](const Entity& self, const string& tag) { self.RemoveTag(tag); })
        .Method("bool get_active() const property", [](const Entity& self) { return self.active(); })
        .Method("const Entity get_parent() const property", [](const Entity& self) { return self.parent(); })
        .Method("array<Entity>@ Children() const",
                [](const Entity& self, Vm& vm) { return Listed(vm, self.Children()); })
        .Method("Entity Child(const string &in path) const",
                [](const Entity& self, const string& path) { return self.Child(path); });
}

/// These set off callbacks, which may change or free the variable that the entity came from; hence the copies.
void BindEntityActions(Binder& entity) {
    entity
        .Method("void SetActive(bool active) const",
                [](const Entity& self, bool active) { Entity(self).SetActive(active); })
        .Method("void SetParent(const Entity &in parent) const",
                [](const Entity& self, const Entity& parent) { Entity(self).SetParent(parent); })
        .Method("void Teleport(const vec3 &in position) const",
                [](const Entity& self, const vec3& position) { Entity(self).Teleport(position); })
        .Method("void Send(const Message &in message) const",
                [](const Entity& self, const Message& message) { Entity(self).Send(Message(message)); })
        .Method("void Destroy() const", [](const Entity& self) { Entity(self).Destroy(); });
}

template <class T, T (Entity::*kGet)() const, void (Entity::*kSet)(T) const>
void BindPose(Binder& entity, std::string_view type, std::string_view name) {
    entity
        .Method(fmt::format("const {} get_{}() const property", type, name),
                [](const Entity& self) { return (self.*kGet)(); })
        .Method(fmt::format("void set_{}(const {} &in) const property", name, type),
                [](const Entity& self, const T& value) { (self.*kSet)(value); });
}

void BindEntity(Vm& vm) {
    Binder entity(vm, "Entity");
    BindEntityIdentity(entity);
    BindEntityActions(entity);
    BindPose<vec3, &Entity::position, &Entity::set_position>(entity, "vec3", "position");
    BindPose<quat, &Entity::rotation, &Entity::set_rotation>(entity, "quat", "rotation");
    BindPose<vec3, &Entity::local_position, &Entity::set_local_position>(entity, "vec3", "local_position");
    BindPose<quat, &Entity::local_rotation, &Entity::set_local_rotation>(entity, "quat", "local_rotation");
    BindPose<vec3, &Entity::scale, &Entity::set_scale>(entity, "vec3", "scale");
    entity.Method("const vec3 get_forward() const property", [](const Entity& self) { return self.forward(); })
        .Method("void Translate(const vec3 &in offset) const",
                [](const Entity& self, const vec3& offset) { self.Translate(offset); })
        .Method("void Rotate(const quat &in turn) const",
                [](const Entity& self, const quat& turn) { self.Rotate(turn); });
}

/// A global whose object, as its methods see it, is the Vm.
Binder Singleton(Vm& vm, const string& type, const string& name) {
    Binder binder(vm, type);
    binder.Declare(0, asOBJ_REF | asOBJ_NOCOUNT);
    vm.Registered(vm.engine().RegisterGlobalProperty((type + " " + name).c_str(), &vm), name);
    return binder;
}

void BindFinding(Binder& world) {
    world
        .Method("Entity Find(const string &in name_or_path) const",
                [](Vm& vm, const string& name) { return Open(vm).Find(name); })
        .Method("Entity FindById(int64 id) const", [](Vm& vm, std::int64_t id) { return Open(vm).FindById(id); })
        .Method("array<Entity>@ FindAll(const string &in name) const",
                [](Vm& vm, const string& name) { return Listed(vm, Open(vm).FindAll(name)); })
        .Method("array<Entity>@ FindByTag(const string &in tag) const",
                [](Vm& vm, const string& tag) { return Listed(vm, Open(vm).FindByTag(tag)); })
        .Method("array<Entity>@ FindByChunk(const string &in chunk) const",
                [](Vm& vm, const string& chunk) { return Listed(vm, Open(vm).FindByChunk(chunk)); })
        .Method("array<Entity>@ FindByComponent(const string &in type) const",
                [](Vm& vm, const string& type) { return Listed(vm, Open(vm).FindByComponent(type)); })
        .Method("array<Entity>@ Entities() const", [](Vm& vm) { return Listed(vm, Open(vm).Entities()); });
}

void BindWorldObject(Binder world) {
    BindFinding(world);
    world.Method("int64 get_frame() const property", [](Vm& vm) { return vm.world().frame(); })
        .Method("double get_time() const property", [](Vm& vm) { return vm.world().time(); })
        .Method("int64 get_tick() const property", [](Vm& vm) { return vm.world().tick(); })
        .Method("bool get_editing() const property", [](Vm& vm) { return vm.world().editing(); })
        .Method("double get_tick_time() const property", [](Vm& vm) { return vm.world().tick_time(); })
        .Method("float get_tick_fraction() const property", [](Vm& vm) { return vm.world().tick_fraction(); })
        .Method("const string get_scene() const property", [](Vm& vm) { return vm.world().scene(); })
        .Method("Entity Spawn(const string &in prefab)",
                [](Vm& vm, const string& prefab) { return Open(vm).Spawn(string(prefab)); })
        .Method("Entity Spawn(const string &in prefab, const SpawnOptions &in options)",
                [](Vm& vm, const string& prefab, const ScriptSpawnOptions& options) {
                    return Open(vm).Spawn(string(prefab), options.ToNative());
                })
        .Method("void BroadcastCreated(const Entity &in entity)",
                [](Vm& vm, const Entity& entity) { Open(vm).BroadcastCreated(entity); })
        .Method("void DestroyAll()", [](Vm& vm) { Open(vm).DestroyAll(); })
        .Method("void Publish(const string &in topic, const Message &in message)",
                [](Vm& vm, const string& topic, const Message& message) {
                    Open(vm).Publish(string(topic), Message(message));
                })
        .Method("void LoadScene(const string &in name)",
                [](Vm& vm, const string& name) {
                    Open(vm).LoadScene(name);
                    // A test reads top to bottom, and stands between frames.
                    if (vm.state().run_frame == nullptr || vm.depth() != 1) return;
                    const Vm::NestedRun nested_run(vm);
                    detail::ChangeSceneNow(vm.world().runtime());
                })
        .Method("void Persist(const Entity &in entity)", [](Vm& vm, const Entity& entity) { Open(vm).Persist(entity); })
        .Method("void LoadChunk(const string &in scene)",
                [](Vm& vm, const string& scene) { Open(vm).LoadChunk(string(scene)); })
        .Method("void StreamChunk(const string &in scene, int budget = 0)",
                [](Vm& vm, const string& scene, int budget) { Open(vm).StreamChunk(scene, budget); })
        .Method("void SuspendChunk(const string &in name)",
                [](Vm& vm, const string& name) { Open(vm).SuspendChunk(name); })
        .Method("void UnloadChunk(const string &in name)",
                [](Vm& vm, const string& name) { Open(vm).UnloadChunk(string(name)); })
        .Method("bool HasChunk(const string &in name) const",
                [](Vm& vm, const string& name) { return Open(vm).HasChunk(name); })
        .Method("double Random()", [](Vm& vm) { return vm.state().traceless ? 0 : vm.world().Random(); })
        .Method("int RandomInt(int low, int high)",
                [](Vm& vm, int low, int high) { return vm.state().traceless ? low : vm.world().RandomInt(low, high); })
        .Method("void Quit()", [](Vm& vm) { Open(vm).Quit(); });
}

Input InputOf(Vm& vm) { return vm.world().input(vm.CallingEntity()); }

void BindInput(Binder input) {
    input
        .Method("bool Down(const string &in action) const",
                [](Vm& vm, const string& action) { return InputOf(vm).Down(action); })
        .Method("bool Pressed(const string &in action) const",
                [](Vm& vm, const string& action) { return InputOf(vm).Pressed(action); })
        .Method("bool Released(const string &in action) const",
                [](Vm& vm, const string& action) { return InputOf(vm).Released(action); })
        .Method("float Axis(const string &in action) const",
                [](Vm& vm, const string& action) { return InputOf(vm).Axis(action); });
}

template <class T>
void DeclareHandle(Vm& vm, const string& name) {
    Binder(vm, name)
        .Declare(sizeof(T), kHandleFlags, vm.project().types.Find(detail::KeyOf<T>()))
        .Constructor("", [] { return T(); })
        .Constructor("const " + name + " &in other", [](const T& other) { return other; });
}

}  // namespace

void DeclareHandles(Vm& vm) {
    DeclareHandle<Entity>(vm, "Entity");
    DeclareHandle<Timer>(vm, "Timer");
}

void BindWorld(Vm& vm) {
    BindEntity(vm);
    Binder(vm, "Timer")
        .Method("bool Cancel() const", [](const Timer& self) { return Timer(self).Cancel(); })
        .Method("bool get_pending() const property", [](const Timer& self) { return self.pending(); })
        .Method("double get_remaining() const property", [](const Timer& self) { return self.remaining(); })
        .Method("bool opEquals(const Timer &in other) const", [](const Timer& a, const Timer& b) { return a == b; });
    Binder(vm, "Message").Constructor("int id, int value = 0", [](int id, int value) {
        return Message{.id = id, .value = value};
    });
    BindWorldObject(Singleton(vm, "World", "world"));
    BindInput(Singleton(vm, "Input", "input"));
    Binder(vm).Function("void Print(const string &in line)", [](Vm& in, const string& line) {
        in.SpendOnBytes(line.size());
        if (!in.state().traceless) in.world().Print(line);
    });
}

}  // namespace tickwork::script
