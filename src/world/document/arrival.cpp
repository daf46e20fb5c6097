#include "world/document/arrival.h"

#include <algorithm>

#include "base/fail.h"
#include "base/hash.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/factory.h"
#include "world/project/lookup.h"

namespace tickwork::detail {
namespace {

constexpr std::array<std::string_view, 7> kStepNames{"build", "fill", "create", "init", "activate", "announce", "done"};

std::uint64_t ShapeOf(const Plan& plan) {
    std::uint64_t hash = 0;
    for (const EntityPlan& entity : plan.entities) {
        hash = Hash(entity.label->name, hash + entity.parent);
        for (const ComponentPlan& component : entity.components)
            hash = Hash(component.key, Hash(component.type->name, hash));
    }
    return hash;
}

}  // namespace

const Plan& Arrival::CurrentPlan(Runtime& runtime) {
    if (plan_ != nullptr) return *plan_;
    const Plan& plan = SceneNamed(runtime, scene_);
    const std::uint64_t shape = ShapeOf(plan);
    if (std::exchange(shape_, shape) != shape || total_ != plan.entities.size()) {
        Cancel(runtime.world);
        RunDestruction(runtime);
        entities_.clear();
        step_ = Step::Build;
        next_ = 0;
        total_ = plan.entities.size();
    }
    return *(plan_ = &plan);
}

void Arrival::Build(Runtime& runtime, const Plan& plan, std::size_t index) {
    const EntityPlan& planned = plan.entities[index];
    EntityTable& table = runtime.entities;
    CountCreation(runtime, 1, scene_);
    if (planned.id != 0) RequireFreeId(runtime, planned.id);

    const bool is_root = planned.parent == EntityPlan::kRoot;
    Placement placement{.chunk = chunk_, .local = planned.local};
    if (offset_ != vec3(0)) placement.local->position += offset_;
    const Row parent = is_root ? kNoRow : runtime.RowOf(entities_[planned.parent]);
    const Row row = table.records.size();
    try {
        const Scoped frozen(runtime.freeze, Freeze::Constructor);
        BuildEntity(runtime, planned, placement, parent, true);
    } catch (...) {
        Evict(runtime, row);
        throw;
    }
    entities_.push_back(runtime.EntityAt(row));
}

void Arrival::Fill(Runtime& runtime, const Plan& plan, std::size_t index) {
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    const auto resolve = [&](std::size_t link) {
        const std::uint32_t target = plan.links[link].target;
        return target == LinkPlan::kOutside ? Entity() : entities_[target];
    };
    const Row row = runtime.RowOf(entities_[index]);
    for (const ComponentPlan& planned : plan.entities[index].components) {
        const std::optional<Address> address = runtime.Find(row, runtime.KeyFromPlan(planned.key_symbol));
        if (address && &runtime.pools.TypeOf(*address) == planned.type)
            FillComponent(runtime, *address, planned, std::ref(resolve));
    }
}

/// From here on the whole chunk can be found. Its components stay inactive until their turn.
void Arrival::Reveal(Runtime& runtime) {
    for (const Entity entity : entities_)
        runtime.entities.records.Edit(runtime.RowOf(entity)).Set(EntityRecord::kDormant, false);
    for (const Entity entity : entities_) RefreshActive(runtime, runtime.RowOf(entity));
}

void Arrival::Initialise(Runtime& runtime, Row row) const {
    if (step_ == Step::Announce) return Announce(runtime, row);
    // One that was added meanwhile was a batch of its own, and is not waiting.
    for (const Address address : Worklist(runtime, runtime.entities.ComponentsOf(row))) {
        if (!runtime.pools[address].Is(Header::kWaiting)) continue;
        if (step_ == Step::Create) RunCreate(runtime, address);
        if (step_ == Step::Init) RunInit(runtime, address);
        if (step_ != Step::Activate) continue;
        StopWaiting(runtime, address);
        RunFirstActivate(runtime, address);
    }
}

std::int64_t Arrival::Advance(World& world, std::int64_t budget) {
    Runtime& runtime = world.runtime();
    std::int64_t handled = 0;
    while (!done() && handled < budget) {
        const Plan* plan = visible() ? nullptr : &CurrentPlan(runtime);
        if (next_ == total_) {
            if (step_ == Step::Fill) Reveal(runtime);
            step_ = static_cast<Step>(static_cast<int>(step_) + 1);
            next_ = 0;
            continue;
        }
        const std::size_t index = next_++;
        ++handled;
        if (step_ == Step::Build) {
            Build(runtime, *plan, index);
        } else if (step_ == Step::Fill) {
            Fill(runtime, *plan, index);
        } else if (entities_[index].alive()) {
            Initialise(runtime, runtime.RowOf(entities_[index]));
        }
    }
    if (step_ == Step::Announce && next_ == total_) step_ = Step::Done;
    return handled;
}

void Arrival::Cancel(World& world) {
    Runtime& runtime = world.runtime();
    for (const Entity entity : entities_) {
        if (entity.handle().runtime == nullptr || !runtime.Holds(entity.handle())) continue;
        const Row row = runtime.RowOf(entity);
        EntityRecord& record = runtime.entities.records.Edit(row);
        if (!record.Is(EntityRecord::kAnnounced)) record.Set(EntityRecord::kDormant, true);
        DestroyEntity(runtime, row);
    }
    step_ = Step::Done;
}

float Arrival::fraction() const {
    if (done() || total_ == 0) return done() ? 1 : 0;
    return static_cast<float>((static_cast<std::size_t>(step_) * total_) + next_) /
           static_cast<float>(static_cast<std::size_t>(Step::Done) * total_);
}

Value Arrival::Save() const {
    return Fields{{"chunk", chunk_},   {"scene", scene_},
                  {"offset", offset_}, {"step", kStepNames[static_cast<std::size_t>(step_)]},
                  {"next", next_},     {"total", total_},
                  {"shape", shape_},   {"entities", Value::List(entities_.begin(), entities_.end())}};
}

Arrival Arrival::Load(const Value& saved) {
    Arrival arrival(saved["chunk"].As<std::string>(), saved["scene"].As<std::string>(), saved["offset"].As<vec3>());
    const auto step = std::ranges::find(kStepNames, saved["step"].As<std::string>()) - kStepNames.begin();
    arrival.step_ = static_cast<Step>(step);
    arrival.next_ = saved["next"].As<std::uint64_t>();
    arrival.total_ = saved["total"].As<std::uint64_t>();
    arrival.shape_ = saved["shape"].As<std::uint64_t>();
    for (const Value& entity : saved["entities"].As<Value::List>())
        arrival.entities_.emplace_back(entity.As<EntityHandle>());
    const std::size_t built = arrival.step_ == Step::Build ? arrival.next_ : arrival.total_;
    if (arrival.step_ > Step::Done || arrival.next_ > arrival.total_ ||
        (!arrival.done() && arrival.entities_.size() != built)) {
        Fail("the arrival of chunk '{}' is impossible", arrival.chunk_);
    }
    return arrival;
}

}  // namespace tickwork::detail
