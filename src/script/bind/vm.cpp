#include "script/bind/vm.h"

#include "base/fail.h"
#include "reflect/migration.h"
#include "script/bind/handles.h"
#include "script/state/exporter.h"
#include "script/state/importer.h"

namespace tickwork::script {
namespace {

std::string TextOfEntity(Entity entity) {
    if (detail::IsReadable(entity)) return entity.name();
    return entity == Entity() ? "no entity" : "a dead entity";
}

/// `Health of Hero`
std::string TextOfComponent(const DataType& type, const Component& component) {
    const std::optional<Self> self = detail::Locate(component);
    if (!self) return "a dead " + type.Spelling();
    const detail::ComponentType& actual = detail::TypeOf(*self);
    if (actual.role == detail::Role::WorldService) return actual.name;
    return fmt::format("{} of {}", actual.name, TextOfEntity(self->entity()));
}

}  // namespace

Vm::Vm(const Bindings& bindings, World& world)
    : bindings_(bindings),
      world_(world),
      runtime_(world.runtime()),
      machine_(bindings.program, world.options().interpret_scripts ? Backend::Interpreter : Backend::Native,
               world.project().settings().script_step_budget, this),
      memory_(*this, world.project().settings().script_memory_limit) {}

World& Vm::Open() const {
    if (sealed) Fail("the world cannot be used while globals or default values are being initialised");
    return world_;
}

void Vm::NoteLookup(std::string_view key) { detail::Migration::NoteLookup(*migrated_fields, key); }

bool Vm::Reshape(Variant value, const DataType& wanted, Slot* result) {
    return TryImport(*this, wanted, Export(*this, value), result);
}

bool Vm::ProxyIsA(const Slot* proxy, const DataType& wanted) { return ProxyFits(*this, proxy, wanted); }

std::optional<std::string> Vm::TextOf(const DataType& type, const Slot* value) {
    if (&type == types().entity) return TextOfEntity(EntityOf(*value));
    if (&type == types().timer) return TimerOf(*value).pending() ? "a pending timer" : "no timer";
    if (&type == types().task) return detail::IsTaskRunning(runtime_, *value) ? "a running task" : "no task";
    if (type.kind == TypeKind::Singleton) return type.name;
    if (type.is_data) {
        const auto row = FromSlot<Offset>(*value);
        return fmt::format("{} {}", heap().TypeOf(row).name, IdOfRow(heap(), row));
    }
    if (!CanBeManaged(type)) return std::nullopt;
    const Referent referent = ReferentOf(*this, type, value);
    if (referent.type == nullptr || !CanBeManaged(*referent.type)) return std::nullopt;
    return TextOfComponent(*referent.type, ComponentOf(*this, referent).value_or(Component()));
}

}  // namespace tickwork::script
