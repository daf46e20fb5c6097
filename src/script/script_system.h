#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "script/calls.h"
#include "script/collector.h"
#include "script/proxy.h"
#include "script/state_reader.h"
#include "tickwork/world/system.h"

namespace tickwork::script {

class ScriptSystem;

/// A script's component or service class, as one world has compiled it.
struct Class {
    Vm* vm = nullptr;
    std::array<Callable, detail::kCallbackCount> callbacks;
    ScriptSystem* system = nullptr;
    const Shape* shape = nullptr;
    asIScriptFunction* factory = nullptr;
    std::vector<asIScriptFunction*> destructors;  ///< The most derived first.
    // In the order of the class's description.
    std::vector<const Member*> fields;
    std::vector<const Member*> injections;
    std::vector<Callable> methods;
};

/// The methods of a class that its description lists: its own and its bases', but no built-in one or RPC.
std::vector<std::pair<asIScriptFunction*, Method>> DescribedMethods(const Shape& shape);

/// One world's scripts: their engine, their globals, and the objects that no component holds in place.
class ScriptSystem final : public System {
public:
    explicit ScriptSystem(World& world);

    /// Only for a project that has scripts.
    [[nodiscard]] Vm& vm() const { return *vm_; }
    /// By its index in the outline.
    const Class& ClassAt(std::size_t index);
    /// The save or load under way, which Save or Load ends.
    Saver& saver();
    StateReader& reader();

    void Start() override;
    void Run(Stage stage) override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;

private:
    std::unique_ptr<Vm> vm_;
    std::optional<Collector> collector_;
    std::vector<std::unique_ptr<Class>> classes_;  ///< Each made on first use.
    std::unique_ptr<Saver> saver_;
    std::unique_ptr<StateReader> reader_;
};

/// The Backend, thunks and method invokers of `outline.classes[index]`.
std::shared_ptr<const detail::Backend> MakeBackend(std::shared_ptr<const Program> program, std::size_t index);
detail::Thunk ThunkFor(Callback callback);
Method::Invoke InvokerFor(std::size_t class_index, std::size_t method_index, const Type* result);

}  // namespace tickwork::script
