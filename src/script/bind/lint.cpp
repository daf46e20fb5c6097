#include "script/bind/lint.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "script/bind/callbacks.h"

namespace tickwork::script {
namespace {

/// What other engines call the callbacks, where the names are not merely alike.
constexpr auto kForeignNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"OnPostInit", "OnCreate"},
    {"Awake", "OnCreate"},
    {"_enter_tree", "OnCreate"},
    {"_ready", "OnInit"},
    {"OnEnable", "OnActivate"},
    {"OnDisable", "OnDeactivate"},
    {"Start", "OnStart"},
    {"EOnFrame", "OnUpdate"},
    {"Update", "OnUpdate"},
    {"_process", "OnUpdate"},
    {"EOnSimulate", "OnTick"},
    {"FixedUpdate", "OnTick"},
    {"OnFixedUpdate", "OnTick"},
    {"_physics_process", "OnTick"},
    {"EOnPostSimulate", "OnPostTick"},
    {"EOnPostFrame", "OnLateUpdate"},
    {"LateUpdate", "OnLateUpdate"},
    {"EOnFixedPostFrame", "OnPostFixedFrame"},
    {"OnTriggerEnter", "OnTouch"},
    {"OnTriggerExit", "OnTouchEnd"},
    {"OnCollisionEnter", "OnContact"},
    {"OnCollisionExit", "OnContactEnd"},
    {"OnTrackLoaded", "OnSceneLoaded"},
    {"OnMultiplayerClientConnected", "OnConnected"},
    {"OnTransformResetImpl", "OnTransformReset"},
    {"OnDelete", "OnDestroy"},
    {"_exit_tree", "OnDestroy"},
    {"_WB_OnInit", "OnEditorInit"},
    {"_WB_AfterWorldUpdate", "OnEditorUpdate"},
});

/// A callback or an editor hook.
struct Meant {
    std::string_view name;
    std::string declaration;
    bool reaches_services = false;
};

std::optional<Meant> Nearest(std::string_view method) {
    std::string name(method);
    const auto* foreign = std::ranges::find(kForeignNames, method, [](const auto& names) { return names.first; });
    if (foreign != kForeignNames.end()) name = foreign->second;
    if (name.starts_with("_WB_")) name.replace(0, 4, "OnEditor");
    std::erase(name, '_');

    constexpr std::size_t kLongName = 11;  // From here on, two slips still leave no doubt.
    std::optional<Meant> nearest;
    std::size_t least = name.size() >= kLongName ? 3 : 2;
    const auto is_nearer = [&](std::string_view other) {
        const std::size_t distance = EditDistance(name, other);
        return distance < std::exchange(least, std::min(least, distance));
    };
    for (std::size_t i = 0; i < detail::kCallbackCount; ++i) {
        const auto callback = static_cast<Callback>(i);
        if (is_nearer(detail::kCallbacks[i].name))
            nearest = Meant{detail::kCallbacks[i].name, DeclarationOf(callback), detail::ReachesServices(callback)};
    }
    for (const detail::EditorHookInfo& hook : detail::kEditorHooks) {
        if (is_nearer(hook.name)) nearest = Meant{hook.name, DeclarationOf(hook)};
    }
    return nearest;
}

/// The names that saves know a global or a class by.
struct Naming {
    std::string name;
    Attributes attributes;
    Position position;
};

Naming NamingOf(const Symbol& symbol) {
    return {symbol.QualifiedName(), {.renamed_from = symbol.attributes.renamed_from}, symbol.position};
}

bool IsGlobalFunction(const Function& function) {
    return function.kind == FunctionKind::Global && function.owner == nullptr && !function.is_built_in() &&
           !function.is_generated && !function.is_anonymous();
}

class Linter {
public:
    Linter(const Bindings& bindings, const Registry& types, std::vector<Diagnostic>& refusals)
        : bindings_(bindings), program_(bindings.program), types_(types), refusals_(refusals) {}

    void CheckClass(const DataType& type) {
        const ManagedClass* managed = type.is_managed ? bindings_.FindClass(type) : nullptr;
        const bool is_component = managed != nullptr && managed->role == detail::Role::Component;
        if (managed != nullptr && IsConcrete(type) && type.special.make == nullptr)
            Refuse(type, "{} needs a constructor without parameters, since the runtime builds it",
                   type.QualifiedName());
        if (managed == nullptr && type.attributes.runs_while_paused)
            Refuse(type, "only a component or service can be [RunsWhilePaused]");

        for (const Member& member : type.members) {
            if (member.owner == &type) CheckField(member, managed != nullptr, is_component);
        }
        for (const Function* method : type.methods) {
            if (method->is_generated || type.kind == TypeKind::Interface) continue;
            CheckRpc(*method, is_component);
            if (managed != nullptr && !program_.mentions.contains(method->name)) CheckUncalled(*method, is_component);
        }
        RefuseAmbiguousRenames(detail::Pointers(type.members));
        RefuseAmbiguousRenames(ScriptMethods(type));
    }

    void CheckFunction(const Function& function) {
        if (function.is_test) {
            if (!function.parameters.empty() || function.result->kind != TypeKind::Void)
                Refuse(function, "a test must be declared as 'void {}()'", function.QualifiedName());
            return;
        }
        if (program_.mentions.contains(function.name)) return;
        if (const std::optional<Meant> meant = Nearest(function.name)) {
            Refuse(function, "'{}' is never called: the callback '{}' must be a method of a component{}",
                   function.Declaration({.with_names = true}), meant->declaration,
                   meant->reaches_services ? " or service" : "");
        }
    }

    template <class Named>
    void RefuseAmbiguousRenames(const std::vector<const Named*>& all) {
        const auto is_renamed = [](const Named* each) { return !each->attributes.renamed_from.empty(); };
        if (std::ranges::none_of(all, is_renamed)) return;
        detail::CheckFormerNames(all, [this](const Named& named, const std::string& why) { Refuse(named, "{}", why); });
    }

private:
    void CheckField(const Member& field, bool is_managed, bool is_component) {
        constexpr auto kReserved = std::to_array<std::string_view>({"type", "enabled", "entity", "key", "alive"});
        if (field.is_injected && !is_managed) {
            Refuse(field, "only a component or service can have a service injected");
        } else if (field.is_injected && field.type->kind != TypeKind::Handle && field.type->kind != TypeKind::Error) {
            Refuse(field, "an injected field is a handle to a service: write '{}@ {}'", field.type->Spelling(),
                   field.name);
        }
        if (field.attributes.replicated && !is_component) RefuseNetworking(field);
        if (field.attributes.replicated && field.is_injected) Refuse(field, "a service cannot be [Replicated]");
        if (field.attributes.local && (!is_managed || field.is_injected))
            Refuse(field, "only a field of a component or service can be [Local], and no injected one");
        if (is_component && std::ranges::count(kReserved, field.name) > 0)
            Refuse(field, "a component cannot have a field named '{}', since every component has that", field.name);
    }

    void CheckRpc(const Function& method, bool is_component) {
        const DataType& owner = *method.owner;
        const Rpc rpc = method.attributes.rpc;
        for (const DataType* base = owner.base; base != nullptr && !base->is_built_in(); base = base->base) {
            const auto differs = [&](const Function* other) {
                return other->attributes.rpc != rpc && other->name == method.name;
            };
            if (std::ranges::any_of(base->methods, differs))
                Refuse(method, "a method and its override must have the same [ServerRpc] or [ClientRpc]");
        }
        if (rpc == Rpc::None) return;

        if (!is_component) {
            RefuseNetworking(method);
        } else if (owner.FindMethods(method.name).size() > 1) {
            Refuse(method, "an RPC cannot be overloaded: it travels by its name");
        }
    }

    void CheckUncalled(const Function& method, bool is_component) {
        // A state machine checks the handlers that it can see, which are those that can be described.
        const bool is_handler = method.name.starts_with("State_") || method.name.starts_with("SubState_");
        if (is_handler && !HasMistakes(method) && !DescribeMethod(types_, method)) {
            Refuse(method,
                   "'{}' is never called: a state's handler takes nothing, 'float dt' or 'int id', and returns void "
                   "or bool",
                   method.name);
        }
        if (FindOverridden(method) != nullptr || HasMistakes(method)) return;
        const std::optional<Meant> meant = Nearest(method.name);
        if (!meant) return;
        const std::string own = method.Declaration({.with_owner = false, .with_names = true});
        if (is_component || meant->reaches_services) {
            Refuse(method, "'{}' is never called; the callback is '{}'", own, meant->declaration);
        } else if (method.name.starts_with("On")) {
            Refuse(method, "'{}' is never called: only components get that callback", own);
        }
    }

    static bool HasMistakes(const Function& function) {
        const auto is_mistaken = [](const Param& parameter) { return parameter.type->kind == TypeKind::Error; };
        return function.result->kind == TypeKind::Error || std::ranges::any_of(function.parameters, is_mistaken);
    }

    void RefuseNetworking(const Symbol& member) {
        Refuse(member, "only a component's own members can be [Replicated] or an RPC");
    }

    /// Once, though a base's or a mixin's mistake shows in each class that has it.
    template <class Named, class... Args>
    void Refuse(const Named& named, fmt::format_string<Args...> format, Args&&... args) {
        if (!refused_.insert(named.position).second) return;
        refusals_.push_back(program_.sources.At(named.position, fmt::format(format, std::forward<Args>(args)...)));
    }

    const Bindings& bindings_;
    const Program& program_;
    const Registry& types_;
    std::vector<Diagnostic>& refusals_;
    std::set<Position> refused_;
};

}  // namespace

void Lint(const Bindings& bindings, const Registry& types, std::vector<Diagnostic>& refusals) {
    const Program& program = bindings.program;
    Linter linter(bindings, types, refusals);
    std::vector<Naming> classes;
    std::vector<Naming> functions;
    std::vector<Naming> globals;
    for (const DataType* type : program.classes) {
        linter.CheckClass(*type);
        classes.push_back(NamingOf(*type));
    }
    for (const Function& function : program.functions) {
        if (!IsGlobalFunction(function)) continue;
        linter.CheckFunction(function);
        functions.push_back(NamingOf(function));
    }
    for (const Member& global : program.core.globals->members) globals.push_back(NamingOf(global));
    for (const std::vector<Naming>* all : {&classes, &functions, &globals})
        linter.RefuseAmbiguousRenames(detail::Pointers(*all));
}

void MergeRefusals(std::vector<Diagnostic> refusals, std::vector<Diagnostic>& diagnostics) {
    std::set<Place> mistaken;
    for (const Diagnostic& each : diagnostics) {
        if (each.severity == Severity::Error) mistaken.insert(each.place);
    }
    std::erase_if(refusals, [&](const Diagnostic& refusal) { return mistaken.contains(refusal.place); });
    if (refusals.empty()) return;
    std::ranges::move(refusals, std::back_inserter(diagnostics));
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::place);
}

std::string MeantCallback(std::string_view method) {
    const std::optional<Meant> meant = Nearest(method);
    return meant ? meant->declaration : "";
}

}  // namespace tickwork::script
