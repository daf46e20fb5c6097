#pragma once

#include <array>
#include <string_view>

#include "tickwork/world/component_type.h"

namespace tickwork::detail {

struct CallbackInfo {
    std::string_view name;        ///< With its `On`.
    std::string_view parameters;  ///< As a script declares them.
};

#define TICKWORK_INFO(name, types, parameters) CallbackInfo{"On" #name, parameters},
inline constexpr std::array<CallbackInfo, kCallbackCount> kCallbacks{TICKWORK_CALLBACKS(TICKWORK_INFO)};
#undef TICKWORK_INFO

struct EditorHookInfo {
    std::string_view name;  ///< With its `OnEditor`.
    // As a script declares them.
    std::string_view result;
    std::string_view parameters;
};

#define TICKWORK_INFO(name, Result, types, result, parameters) EditorHookInfo{"OnEditor" #name, result, parameters},
inline constexpr std::array<EditorHookInfo, kEditorHookCount> kEditorHooks{TICKWORK_EDITOR_HOOKS(TICKWORK_INFO)};
#undef TICKWORK_INFO

constexpr std::size_t Index(Callback callback) { return static_cast<std::size_t>(callback); }

inline constexpr std::size_t kPassCallbackCount = Index(Callback::SceneLoaded) + 1;
inline constexpr std::size_t kEventCallbackCount = Index(Callback::Create);
static_assert(kEventCallbackCount <= 32, "the event mask has 32 bits");

// A call list for each pass over the world, and one more of the components that are waiting to start.
inline constexpr std::size_t kStartList = kPassCallbackCount;
inline constexpr std::size_t kListCount = kStartList + 1;

constexpr std::uint64_t CallbackBit(Callback callback) { return 1ULL << Index(callback); }

inline bool RunsBatched(const ComponentType& type, Callback callback) {
    return type.batched && type.loops[Index(callback)] != nullptr;
}

inline bool RunsWhilePaused(const ComponentType& type) { return type.attributes.runs_while_paused; }

/// Whether a service can have the callback; the others concern one entity.
constexpr bool ReachesServices(Callback callback) {
    return callback <= Callback::TriggerLine || (callback >= Callback::Connected && callback <= Callback::ClientLeft) ||
           (callback >= Callback::Create && callback != Callback::Activate && callback != Callback::Deactivate);
}

}  // namespace tickwork::detail
