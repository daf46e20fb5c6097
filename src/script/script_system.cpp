#include "script/script_system.h"

#include "script/defaults.h"
#include "script/vm_state.h"
#include "tickwork/world/world.h"

namespace tickwork::script {
namespace {

std::vector<asIScriptFunction*> DestructorsOf(const Shape& shape, std::size_t index) {
    const Outline& outline = shape.vm->program().outline;
    std::vector<std::size_t> lineage{index};
    lineage.insert(lineage.end(), outline.classes[index].bases.begin(), outline.classes[index].bases.end());
    std::vector<asIScriptFunction*> destructors;
    for (const std::size_t each : lineage) {
        if (outline.classes[each].destructor)
            destructors.push_back(shape.info->GetMethodByName(DestructorName(each).c_str()));
    }
    return destructors;
}

}  // namespace

std::vector<std::pair<asIScriptFunction*, Method>> DescribedMethods(const Shape& shape) {
    std::vector<std::pair<asIScriptFunction*, Method>> methods;
    for (asUINT i = 0; i < shape.info->GetMethodCount(); ++i) {
        const asIScriptFunction& body = *shape.info->GetMethodByIndex(i, false);
        const Declaration* declared = shape.vm->program().outline.FindMember(*shape.declaration, body.GetName());
        const char* file = body.GetScriptSectionName();
        if (declared == nullptr || file == nullptr || file == kPreludeFile || declared->name.starts_with("__"))
            continue;
        if (declared->attributes.rpc != Rpc::None) continue;
        if (std::optional<Method> method = DescribeMethod(*shape.vm, body)) {
            method->attributes = declared->attributes;
            methods.emplace_back(shape.info->GetMethodByIndex(i), std::move(*method));
        }
    }
    return methods;
}

ScriptSystem::ScriptSystem(World& world) {
    const Program* program = ProgramOf(world.project().data());
    if (program == nullptr) return;
    vm_ = std::make_unique<Vm>(*program, world.project().data(), &world);
    std::vector<Diagnostic> diagnostics;
    if (!vm_->Compile(diagnostics)) throw Error(std::move(diagnostics));
    collector_.emplace(*vm_);
    classes_.resize(program->outline.classes.size());
}

const Class& ScriptSystem::ClassAt(std::size_t index) {
    if (classes_[index]) return *classes_[index];
    const Shape& shape = vm_->ShapeOf(vm_->program().outline.classes[index]);
    Class type{.vm = vm_.get(), .system = this, .shape = &shape, .factory = DefaultFactory(shape)};
    type.destructors = DestructorsOf(shape, index);
    for (std::size_t i = 0; i < detail::kCallbackCount; ++i) {
        const auto callback = static_cast<Callback>(i);
        if (asIScriptFunction* method = FindCallback(shape, callback))
            type.callbacks[i] = Callable(*vm_, *method, callback);
    }
    for (const Member& member : shape.members) (member.injected ? type.injections : type.fields).push_back(&member);
    for (const auto& [function, method] : DescribedMethods(shape)) type.methods.emplace_back(*vm_, *function, method);
    return *(classes_[index] = std::make_unique<Class>(std::move(type)));
}

Saver& ScriptSystem::saver() {
    if (!saver_) saver_ = std::make_unique<Saver>(*vm_);
    return *saver_;
}

StateReader& ScriptSystem::reader() {
    if (!reader_) reader_ = std::make_unique<StateReader>(*vm_);
    return *reader_;
}

void ScriptSystem::Start() {
    if (vm_) InitializeGlobals(*vm_, detail::IsRestoring(vm_->world().runtime()));
}

void ScriptSystem::Run(Stage stage) {
    if (!vm_ || stage != Stage::BetweenFrames) return;
    vm_->state().DropTemporaries();
    collector_->Step();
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
    vm_->Revive();
    reader();
    std::exchange(reader_, nullptr)->Finish(state, scope);
    collector_->Step();  // A host may rewind again and again without running a frame.
}

}  // namespace tickwork::script
