#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "script/api.h"
#include "script/calls.h"
#include "script/defaults.h"
#include "script/program.h"
#include "world/modules.h"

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

/// Null if there is none.
const char* NetworkMistake(const Outline& outline, const ClassDeclaration& owner, const Declaration& member) {
    const Rpc rpc = member.attributes.rpc;
    if ((member.attributes.replicated || rpc != Rpc::None) && owner.role != detail::Role::Component && !owner.is_mixin)
        return "only a component's own members can be [Replicated] or an RPC";
    if (member.attributes.replicated && member.inject) return "a service cannot be [Replicated]";
    if (rpc != Rpc::None && std::ranges::count(owner.members, member.name, &Declaration::name) > 1)
        return "an RPC cannot be overloaded: it travels by its name";
    for (const std::size_t base : owner.bases) {
        for (const Declaration& inherited : outline.classes[base].members) {
            if (inherited.name == member.name && inherited.attributes.rpc != rpc && !outline.classes[base].is_interface)
                return "a method and its override must have the same [ServerRpc] or [ClientRpc]";
        }
    }
    return nullptr;
}

/// `Bank bank = Bank::Get();` compiles, and changes a copy.
void WarnOfCopies(const Outline& outline, std::vector<Diagnostic>& diagnostics) {
    std::set<std::string_view> managed;
    for (const ClassDeclaration& declared : outline.classes) {
        if (declared.role) managed.insert(declared.name);
    }
    for (const auto& [file, source] : outline.sources) {
        const std::vector<Token> tokens = Tokenize(source.text);
        for (std::size_t i = 2; i + 2 < tokens.size(); ++i) {
            const bool is_variable = tokens[i + 1].kind == Token::Kind::Word && tokens[i + 2] == "=";
            const bool is_item = tokens[i - 2] == "array" && tokens[i + 1] == ">";
            if ((!is_variable && !is_item) || !managed.contains(tokens[i].text)) continue;
            diagnostics.push_back(outline.At(
                {file, tokens[i].line, tokens[i].column},
                fmt::format("this holds a copy, and not the {0} in the world; write `{0}@`", tokens[i].text)));
            diagnostics.back().severity = Severity::Warning;
        }
    }
}

/// Among the globals, among the classes, and among each class's members with those that it inherits.
void RefuseAmbiguousRenames(const Outline& outline, std::vector<Diagnostic>& diagnostics) {
    const auto refuse = [&](const Declaration& declared, std::string message) {
        if (std::ranges::count(diagnostics, declared.place, &Diagnostic::place) == 0)
            diagnostics.push_back(outline.At(declared.place, std::move(message)));
    };
    const auto check = [&](const std::vector<const Declaration*>& all) {
        for (const bool functions : {false, true}) {
            std::vector<const Declaration*> alike = all;
            std::erase_if(alike, [&](const Declaration* each) { return each->is_function != functions; });
            detail::CheckFormerNames(alike, refuse);
        }
    };
    check(detail::Pointers(outline.globals));
    detail::CheckFormerNames(detail::Pointers(outline.classes), refuse);
    for (const ClassDeclaration& declared : outline.classes) {
        std::vector<const Declaration*> members = detail::Pointers(declared.members);
        for (const std::size_t base : declared.bases) {
            for (const Declaration& inherited : outline.classes[base].members) members.push_back(&inherited);
        }
        check(members);
    }
}

class Linter {
public:
    Linter(Vm& vm, std::vector<Diagnostic>& diagnostics)
        : outline_(vm.program().outline), vm_(vm), diagnostics_(diagnostics) {}

    void CheckClass(const ClassDeclaration& declared) {
        const Shape& shape = vm_.ShapeOf(declared);
        if (IsConcrete(shape) && DefaultFactory(shape) == nullptr) {
            Refuse(declared.place, fmt::format("{} needs a constructor without parameters, since the runtime builds it",
                                               declared.name));
        }
        for (const Member& member : shape.members) {
            if (!member.injected || member.shape->form == Form::Handle) continue;
            Refuse(outline_.FindMember(declared, member.name)->place,
                   fmt::format("an injected field is a handle to a service: write '{}@ {}'", Tidy(member.shape->Name()),
                               member.name));
        }
        for (asUINT i = 0; i < shape.info->GetMethodCount(); ++i) {
            const asIScriptFunction& method = *shape.info->GetMethodByIndex(i, false);
            if (method.GetObjectType() == shape.info) CheckMethod(shape, method);
        }
    }

    void CheckTest(const Declaration& test) {
        if (FindTest(vm_, test.name) != nullptr) return;
        Refuse(test.place, fmt::format("a test must be declared as 'void {}()'", test.name));
    }

private:
    void CheckMethod(const Shape& shape, const asIScriptFunction& method) {
        const Declaration* declared = outline_.FindMember(*shape.declaration, method.GetName());
        if (declared == nullptr || outline_.uses.at(declared->name) > 0) return;
        // A state machine checks the handlers that it can see, which are those that can be described.
        const bool is_handler = declared->name.starts_with("State_") || declared->name.starts_with("SubState_");
        if (is_handler && !DescribeMethod(vm_, method)) {
            Refuse(declared->place, fmt::format("'{}' is never called: a state's handler takes nothing, 'float dt' or "
                                                "'int id', and returns void or bool",
                                                declared->name));
        }
        const std::optional<Meant> meant = Nearest(declared->name);
        if (!meant || FindOverride(shape, meant->name) == &method) return;
        const std::string own = Tidy(method.GetDeclaration(false, true, true));
        if (shape.declaration->role == detail::Role::Component || meant->reaches_services) {
            Refuse(declared->place, fmt::format("'{}' is never called; the callback is '{}'", own, meant->declaration));
        } else if (declared->name.starts_with("On")) {
            Refuse(declared->place, fmt::format("'{}' is never called: only components get that callback", own));
        }
    }

    /// Once, though a base's or a mixin's mistake shows in each class that has it.
    void Refuse(const Place& place, std::string message) {
        if (std::ranges::count(diagnostics_, place, &Diagnostic::place) == 0)
            diagnostics_.push_back(outline_.At(place, std::move(message)));
    }

    const Outline& outline_;
    Vm& vm_;
    std::vector<Diagnostic>& diagnostics_;
};

}  // namespace

std::string MeantCallback(std::string_view method) {
    const std::optional<Meant> meant = Nearest(method);
    return meant ? meant->declaration : "";
}

void Lint(const Outline& outline, std::vector<Diagnostic>& diagnostics) {
    constexpr auto kReserved = std::to_array<std::string_view>({"type", "enabled", "entity", "key", "alive"});
    WarnOfCopies(outline, diagnostics);
    RefuseAmbiguousRenames(outline, diagnostics);
    for (const ClassDeclaration& declared : outline.classes) {
        const auto refuse = [&](const Place& place, std::string message) {
            diagnostics.push_back(outline.At(place, std::move(message)));
        };
        if (declared.destructor && !declared.role) {
            refuse(*declared.destructor, fmt::format("only a component or service can have a destructor: when a {} is "
                                                     "freed is up to the garbage collector",
                                                     declared.name));
        }
        for (const Declaration& member : declared.members) {
            if (member.inject && !declared.role && !declared.is_mixin) {
                refuse(member.place, "only a component or service can have a service injected");
            }
            if (const char* mistake = NetworkMistake(outline, declared, member)) refuse(member.place, mistake);
            if (declared.role == detail::Role::Component && !member.is_function &&
                std::ranges::count(kReserved, member.name) > 0) {
                refuse(member.place,
                       fmt::format("a component cannot have a field named '{}', since every component has that",
                                   member.name));
            }
        }
    }
}

void Lint(Vm& vm, std::vector<Diagnostic>& diagnostics) {
    Linter linter(vm, diagnostics);
    for (const ClassDeclaration& declared : vm.program().outline.classes) {
        if (declared.role && !declared.is_interface) linter.CheckClass(declared);
    }
    for (const Declaration& global : vm.program().outline.globals) {
        if (global.test) linter.CheckTest(global);
    }
}

}  // namespace tickwork::script
