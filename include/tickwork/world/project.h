#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tickwork/base/error.h"
#include "tickwork/reflect/describe.h"

namespace tickwork {

namespace detail {
struct ProjectData;
}

enum class ComponentOrder : std::uint8_t { Declared, Key };

/// The keys that push an input action towards 1 and towards -1.
struct InputKeys {
    std::vector<std::string> positive;
    std::vector<std::string> negative;
};

inline constexpr int kMostPlayers = 64;

/// tickwork.yaml.
struct ProjectSettings {
    std::string name;
    std::string save_id;  ///< Names the folder of the game's save slots. If it is empty, `name` does.
    std::string scene = "main";
    std::uint64_t seed = 0;
    int tick_rate = 60;            ///< Per second.
    int fixed_frame_rate = 30;     ///< Per second.
    double max_frame_time = 0.25;  ///< Seconds.
    ComponentOrder component_order = ComponentOrder::Declared;
    std::int64_t script_step_budget = 10'000'000;  ///< Loop turns and calls in one callback.
    int script_memory_limit = 1024;                ///< MiB, for all the scripts of one world.
    int players = 1;                               ///< Each has an input of their own.
    std::map<std::string, InputKeys> input;
    std::map<std::string, InputKeys> split_keyboard;  ///< The keys of player 2, for some of the actions of `input`.
    std::map<std::string, std::string> bindings;
};

/// A game, loaded and checked. It never changes, so copies are cheap and worlds on any thread can share it.
class Project {
public:
    explicit Project(std::shared_ptr<const detail::ProjectData> data) : data_(std::move(data)) {}

    [[nodiscard]] const std::filesystem::path& folder() const;
    [[nodiscard]] const ProjectSettings& settings() const;
    [[nodiscard]] std::vector<std::string> Scenes() const;
    [[nodiscard]] std::vector<std::string> Prefabs() const;
    /// What loading remarked on without refusing.
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const;

    /// A section registered with Registry::Settings, or what a module's loader attached.
    template <class T>
    [[nodiscard]] const T& Settings() const {
        return *static_cast<const T*>(Attachment(detail::KeyOf<T>()));
    }

    [[nodiscard]] const detail::ProjectData& data() const { return *data_; }

private:
    [[nodiscard]] const void* Attachment(detail::TypeKey type) const;

    std::shared_ptr<const detail::ProjectData> data_;
};

}  // namespace tickwork
