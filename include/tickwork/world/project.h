#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/error.h"
#include "tickwork/world/data.h"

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

    // The rows of a struct that was given to Registry::Data. They last as long as the project, so keep a DataRef and
    // not a pointer: a hot reload gives the world another project.

    /// Throws Error if there is no such row.
    template <class T>
    [[nodiscard]] const T& Row(std::string_view id) const {
        return *static_cast<const T*>(NativeRow(detail::KeyOf<T>(), id, true));
    }
    template <class T>
    [[nodiscard]] const T& Row(const DataRef<T>& reference) const {
        return Row<T>(reference.id);
    }
    /// Null if there is no such row.
    template <class T>
    [[nodiscard]] const T* FindRow(std::string_view id) const {
        return static_cast<const T*>(NativeRow(detail::KeyOf<T>(), id, false));
    }
    /// In the order of their file.
    template <class T>
    [[nodiscard]] std::vector<const T*> Rows() const {
        std::vector<const T*> rows;
        for (const void* row : NativeRows(detail::KeyOf<T>())) rows.push_back(static_cast<const T*>(row));
        return rows;
    }
    /// The ids of the rows of any data class, a script's too, in the order of `T::All()`. Throws Error for an unknown
    /// class.
    [[nodiscard]] std::vector<std::string> RowIds(std::string_view data_class) const;

    [[nodiscard]] const detail::ProjectData& data() const { return *data_; }

private:
    [[nodiscard]] const void* Attachment(detail::TypeKey type) const;
    [[nodiscard]] const void* NativeRow(detail::TypeKey type, std::string_view id, bool required) const;
    [[nodiscard]] std::vector<const void*> NativeRows(detail::TypeKey type) const;

    std::shared_ptr<const detail::ProjectData> data_;
};

}  // namespace tickwork
