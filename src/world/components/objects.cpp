#include "world/components/objects.h"

#include <algorithm>

#include "world/backend.h"
#include "world/rewind/marking.h"

namespace tickwork::detail {
namespace {

void* BoxFor(Runtime& runtime, const ComponentType& type) {
    if (type.provided != nullptr) {
        const auto& own = runtime.options.provided.by_type();
        return own.contains(type.key) ? own.at(type.key) : type.provided;
    }
    if (type.role == Role::EntityService) return NewObject(type);
    void*& kept = runtime.world_services[type.id];
    if (kept == nullptr) kept = NewObject(type);
    return kept;
}

void Destroy(Runtime& runtime, Address address) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    if (type.backend) {
        type.backend->Release(runtime, runtime.pools.CellOf(address));
    } else if (type.role == Role::EntityService) {
        DeleteObject(type, runtime.pools.ObjectOf(address));
    } else if (type.role == Role::Component && type.native.destroy != nullptr) {
        type.native.destroy(runtime.pools.CellOf(address));
    }
}

void* FieldAt(const Runtime& runtime, Address address, std::size_t offset) {
    return static_cast<char*>(runtime.pools.ObjectOf(address)) + offset;
}

}  // namespace

void HandOut(Self self) {
    Runtime& runtime = self.runtime();
    runtime.pools.MarkCell(self.address());
    if (!runtime.busy) Borrow(runtime, self.address());
    const auto notice = runtime.pools.TypeOf(self.address()).on_reached;
    if (notice == nullptr) return;
    runtime.RequireOrdered();
    notice(self);
}

void* NewObject(const ComponentType& type) {
    std::unique_ptr<void, Page::Free> memory(std::aligned_alloc(type.alignment, type.size));
    if (!memory) throw std::bad_alloc();
    type.native.construct(memory.get());
    return memory.release();
}

void DeleteObject(const ComponentType& type, void* object) {
    if (type.native.destroy != nullptr) type.native.destroy(object);
    std::free(object);
}

Address AddCell(Runtime& runtime, Row row, std::size_t position, const ComponentType& type, Key key,
                std::uint64_t bits) {
    const Address address = runtime.pools.Add(type, {bits | Header::kPresent, row, key});
    runtime.entities.Link(row, position, address);
    return address;
}

void Construct(Runtime& runtime, Address address) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    void* cell = runtime.pools.CellOf(address);
    bool succeeded = true;
    if (type.backend) {
        succeeded = type.backend->Construct(Self(&runtime, address), cell);
    } else if (IsBoxed(type)) {
        *static_cast<void**>(cell) = BoxFor(runtime, type);
    } else {
        type.native.construct(cell);
    }
    if (type.give_handle != nullptr) type.give_handle(runtime.pools.ObjectOf(address), Self(&runtime, address));
    Header& header = runtime.pools.Edit(address);
    header.Set(Header::kBuilt, true);
    if (!succeeded) header.Set(Header::kEnabled | Header::kActive | Header::kOpen, false);
}

void Reconstruct(Runtime& runtime, Address address) {
    const std::uint64_t bits = runtime.pools[address].bits;
    Construct(runtime, address);
    runtime.pools.Edit(address).bits = bits | Header::kBuilt;
}

void InjectServices(Runtime& runtime, Address address) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    for (std::size_t i = 0; i < type.injections.size(); ++i) {
        const ComponentType& built = *runtime.LinksOf(type).injected[i];
        const Row home = built.role == Role::WorldService ? kWorldRow : runtime.pools[address].row;
        const Self service(&runtime, *runtime.Find(home, runtime.KeyFromPlan(runtime.LinksOf(built).service_key)));
        if (type.backend) {
            type.backend->Inject(Self(&runtime, address), runtime.pools.CellOf(address), i, service);
        } else {
            void* object = ObjectAs(service, *runtime.data().types.FindComponentType(type.injections[i].key));
            std::memcpy(FieldAt(runtime, address, type.injections[i].offset), static_cast<const void*>(&object),
                        sizeof(object));
        }
    }
}

Value GetField(Runtime& runtime, Address address, std::size_t index) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    if (!type.backend) return Read(*type.fields[index].type, FieldAt(runtime, address, type.fields[index].offset));
    runtime.RequireOrdered();
    return type.backend->Get(Self(&runtime, address), runtime.pools.CellOf(address), index);
}

Value DefaultOfField(Runtime& runtime, Address address, std::size_t index) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    if (type.backend) return type.backend->Default(Self(&runtime, address), runtime.pools.CellOf(address), index);
    const std::shared_ptr<void> fresh(NewObject(type), [&type](void* object) { DeleteObject(type, object); });
    return Read(*type.fields[index].type, static_cast<const char*>(fresh.get()) + type.fields[index].offset);
}

void SetField(Runtime& runtime, Address address, std::size_t index, const Value& value) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    if (type.backend) {
        type.backend->Set(Self(&runtime, address), runtime.pools.CellOf(address), index, value);
    } else {
        HandOut(Self(&runtime, address));
        Write(*type.fields[index].type, FieldAt(runtime, address, type.fields[index].offset), value);
    }
}

Value SaveFields(Runtime& runtime, Address address) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    if (type.backend) return type.backend->Save(Self(&runtime, address), runtime.pools.CellOf(address));
    return type.provided != nullptr ? Value(Fields()) : Read(type, runtime.pools.ObjectOf(address));
}

void LoadFields(Runtime& runtime, Address address, const Value& fields, Migration* migration) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    if (type.backend) {
        type.backend->Load(Self(&runtime, address), runtime.pools.CellOf(address), fields, migration);
    } else if (type.provided == nullptr) {
        Write(type, runtime.pools.EditObject(address), fields);
    }
}

void Finalize(Runtime& runtime, Address address) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    if (type.backend) type.backend->Finalize(Self(&runtime, address), runtime.pools.CellOf(address));
}

void Release(Runtime& runtime, Address address) {
    if ((std::exchange(runtime.pools.Edit(address).bits, 0) & Header::kBuilt) != 0) Destroy(runtime, address);
    runtime.pools.MarkCell(address);
    ++runtime.pools.released;
}

std::uint32_t ReleaseRank(const Runtime& runtime, const ComponentType& type) {
    return type.role == Role::Component ? 0 : ~runtime.LinksOf(type).service_rank;
}

void DiscardObjects(Runtime& runtime) {
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    const Scoped muted(runtime.muted, true);
    std::vector<const ComponentType*> types;
    for (ClassId id = 0; id < runtime.pools.by_type.size(); ++id) {
        if (runtime.pools.by_type[id].size == 0) continue;
        const ComponentType& type = *runtime.data().types.component_types()[id];
        if (type.backend || IsBoxed(type) || type.native.destroy != nullptr) types.push_back(&type);
    }
    std::ranges::sort(types, {},
                      [&](const ComponentType* type) { return std::pair(ReleaseRank(runtime, *type), type->id); });
    for (const ComponentType* type : types) {
        const Pool& pool = runtime.pools.by_type[type->id];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            if (runtime.pools[pool.At(i)].Is(Header::kPresent)) Release(runtime, pool.At(i));
        }
    }
}

void DiscardWorldServices(Runtime& runtime) {
    if (runtime.world_services.empty()) return;
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    const auto& types = runtime.data().world_services;
    for (std::size_t i = types.size(); i > 0; --i) {
        const ComponentType& type = *types[i - 1];
        if (void* object = std::exchange(runtime.world_services[type.id], nullptr)) DeleteObject(type, object);
    }
}

bool IsA(const ComponentType& type, const ComponentType& base) {
    return &type == &base || std::ranges::count(type.ancestors, base.id, &Ancestor::id) > 0;
}

std::size_t OffsetOfBase(const ComponentType& type, const ComponentType& base) {
    return &type == &base ? 0 : std::ranges::find(type.ancestors, base.id, &Ancestor::id)->offset;
}

const ComponentType& TypeOf(Self self) { return self.runtime().pools.TypeOf(self.address()); }

void* ObjectOf(Self self) { return self.runtime().pools.EditObject(self.address()); }

void* ObjectOf(Runtime& runtime, const SystemType& type) {
    const auto& types = runtime.data().types.system_types();
    const auto found = std::ranges::find(types, &type, &std::shared_ptr<SystemType>::get);
    return type.downcast(*runtime.systems.at(static_cast<std::size_t>(found - types.begin())));
}

World& WorldOf(Runtime& runtime) { return runtime.world; }

void AttachLanguage(World& world, Language& language) { world.runtime().language = &language; }

Language* LanguageOf(const Runtime& runtime) { return runtime.language; }

void MarkChanged(Self self) { self.runtime().pools.MarkCell(self.address()); }

std::uint64_t HashOfKey(const Runtime& runtime, std::uint32_t key) { return runtime.keys.HashOf(key); }

bool IsRestoring(const Runtime& runtime) { return runtime.muted; }

bool ReplaysVersion1(const Runtime& runtime) { return runtime.replays_version_1; }

void SetReplaysVersion1(Runtime& runtime) { runtime.replays_version_1 = true; }

bool RunsHere(const Runtime& runtime, const Method& method) {
    return method.attributes.rpc != (runtime.is_client ? Rpc::Server : Rpc::Client);
}

void ForwardRpc(Self target, const Method& method, const Value::List& arguments) {
    Runtime& runtime = target.runtime();
    runtime.RequireThawed();
    if (runtime.network != nullptr && !runtime.repeating) runtime.network->Forward(target, method, arguments);
}

void* ObjectAs(Self self, const ComponentType& base, Intent intent) {
    if (intent == Intent::Write) HandOut(self);
    return FieldAt(self.runtime(), self.address(), OffsetOfBase(TypeOf(self), base));
}

}  // namespace tickwork::detail
