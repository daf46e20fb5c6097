#include "script/bind/script_system.h"

#include "script/bind/handles.h"
#include "script/state/globals.h"

namespace tickwork::script {
namespace {

struct ScriptSnapshot final : SystemSnapshot {
    Heap::Version heap;
    Offset kept = 0;
    std::uint64_t weight_bound = 0;
};

}  // namespace

ScriptSystem::ScriptSystem(World& world) {
    const Bindings* bindings = Bindings::Of(world.project().data());
    if (bindings == nullptr) return;
    vm_.emplace(*bindings, world);
    detail::AttachLanguage(world, *this);
}

Saver& ScriptSystem::saver() {
    if (!saver_) saver_ = std::make_unique<Saver>(vm());
    return *saver_;
}

Loader& ScriptSystem::loader() {
    if (!loader_) loader_ = std::make_unique<Loader>(vm());
    return *loader_;
}

void ScriptSystem::Start() {
    if (!vm_) return;
    vm_->rows.Make(*vm_);
    InitializeGlobals(*vm_, detail::IsRestoring(vm_->runtime()));
}

void ScriptSystem::Run(Stage stage) {
    if (!vm_) return;
    if (stage == Stage::Input) vm_->memory().BeginFrame();
    if (stage != Stage::BetweenFrames) return;
    // What a save or a load that failed half way has left behind.
    saver_.reset();
    loader_.reset();
    vm_->loaded.clear();
    vm_->memory().EndFrame();
}

Value ScriptSystem::Save(const StateScope& scope) {
    if (!vm_) return {};
    saver();
    return std::exchange(saver_, nullptr)->Finish(scope);
}

void ScriptSystem::Load(const Value& state, const StateScope& scope) {
    if (!vm_) {
        if (!state.is_null() && scope.dropped) scope.dropped("scripts", "the project no longer has scripts");
        return;
    }
    if (scope.whole_world) vm_->machine().Revive();
    loader();
    std::exchange(loader_, nullptr)->Finish(state, scope);
    vm_->memory().CollectIfDue();  // A host may load again and again without running a frame.
}

void ScriptSystem::Snapshot(std::unique_ptr<SystemSnapshot>& into) {
    if (!vm_) return;
    if (!into) into = std::make_unique<ScriptSnapshot>();
    auto& snapshot = static_cast<ScriptSnapshot&>(*into);
    vm_->heap().Commit(snapshot.heap);
    snapshot.kept = vm_->kept;
    snapshot.weight_bound = vm_->memory().weight_bound();
}

void ScriptSystem::Restore(const SystemSnapshot* from, const Restoration& /*restoration*/) {
    if (!vm_) return;
    const auto& snapshot = static_cast<const ScriptSnapshot&>(*from);
    saver_.reset();
    loader_.reset();
    vm_->loaded.clear();
    vm_->heap().Restore(snapshot.heap);
    vm_->kept = snapshot.kept;
    vm_->machine().Revive();
    vm_->memory().set_weight_bound(snapshot.weight_bound);
    vm_->memory().BeginFrame();
}

std::optional<std::uint64_t> ScriptSystem::Checksum() {
    return checksum_ ? std::optional(checksum_->shared_sum()) : std::nullopt;
}

void ScriptSystem::UpdateChecksums(std::span<const Self> written, bool entities_changed) {
    if (!checksum_) checksum_ = std::make_unique<HeapChecksum>(vm());
    checksum_->Update(written, entities_changed);
}

detail::Language::FieldsChecksum ScriptSystem::ChecksumOf(const void* cell) const {
    return checksum_->Of(ObjectIn(cell));
}

std::vector<Component> ScriptSystem::LinkingComponents() const { return checksum_->LinkingComponents(); }

void ScriptSystem::BeginPart(std::span<const Entity> entities) {
    saver_ = std::make_unique<Saver>(vm(), SharedObjects(vm(), entities));
}

void ScriptSystem::ForgetPart(std::int64_t first_id) { TakeKept(vm(), first_id); }

bool ScriptSystem::HasUnmarkedWrite() {
    const std::optional<Offset> unmarked = vm().heap().FindUnmarked();
    if (unmarked) static_cast<void>(vm().heap().Edit(*unmarked, 1));
    Heap::Version unused;  // The heap keeps it, to compare with next time.
    vm().heap().Commit(unused);
    return unmarked.has_value();
}

}  // namespace tickwork::script
