#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/error.h"
#include "tickwork/base/file_source.h"
#include "tickwork/world/data.h"

namespace tickwork {

namespace detail {
struct ProjectData;
}

/// The order in which an entity's components run: as they are declared, or in byte order of their keys.
enum class ComponentOrder : std::uint8_t { Declared, Key };

/// The names of the keys, buttons and sticks that push an input action towards 1, and of those that push it towards -1.
struct InputKeys {
    std::vector<std::string> positive;
    std::vector<std::string> negative;
};

inline constexpr int kMostPlayers = 64;

/// The general settings of tickwork.yaml, which docs/projects.md explains. Project::Settings gives the sections of the
/// modules, such as `physics`.
struct ProjectSettings {
    std::string name;     ///< The game's name. Unless the file gives one, it is the name of the project's folder.
    std::string save_id;  ///< Names the folder of the game's save slots. If it is empty, `name` does.
    std::string scene = "main";    ///< The first scene.
    std::uint64_t seed = 0;        ///< The seed of a world's random numbers.
    int tick_rate = 60;            ///< Ticks per second.
    int fixed_frame_rate = 30;     ///< The most calls of OnFixedFrame per second.
    double max_frame_time = 0.25;  ///< Seconds. A frame that is longer is cut to this.
    ComponentOrder component_order = ComponentOrder::Declared;
    std::int64_t script_step_budget = 10'000'000;  ///< The loop turns and calls that one callback may take.
    int script_memory_limit = 1024;                ///< The MiB that all the scripts of one world may hold.
    int players = 1;                               ///< How many players have an input of their own, up to kMostPlayers.
    std::map<std::string, InputKeys> input;        ///< The input actions, by name.
    std::map<std::string, InputKeys> split_keyboard;  ///< The keys of player 2, for some of the actions of `input`.
    std::map<std::string, std::string> bindings;  ///< For a component or service type, the type to build in its place.
};

/// A game's settings, scripts, prefabs, scenes and data, after LoadProject has read and checked them. Make a World from
/// it to run the game. A project never changes, so copies are cheap and worlds on any threads can share one. The
/// references that it returns stay valid for as long as any copy exists.
class Project {
public:
    explicit Project(std::shared_ptr<const detail::ProjectData> data) : data_(std::move(data)) {}

    [[nodiscard]] const std::filesystem::path& folder() const;
    /// Where it was loaded from, through which you can read files of your own.
    [[nodiscard]] const FileSource& files() const;
    [[nodiscard]] const ProjectSettings& settings() const;
    /// These return the ids of all scenes, and of all prefabs, sorted. `prefabs/foes/orc.yaml` has the id `foes/orc`.
    [[nodiscard]] std::vector<std::string> Scenes() const;
    [[nodiscard]] std::vector<std::string> Prefabs() const;
    /// Returns the problems that loading found, but that were not bad enough to refuse the project.
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const;

    /// Returns a section of tickwork.yaml that was registered with Registry::Settings, or an object that a module
    /// attached while loading. Throws Error if there is none of type T.
    template <class T>
    [[nodiscard]] const T& Settings() const {
        return *static_cast<const T*>(Attachment(detail::KeyOf<T>()));
    }

    // These read the rows of a struct that was given to Registry::Data, and throw Error for any other T. The rows last
    // as long as the project, and a hot reload gives the world another project, so keep a DataRef and not a pointer.

    /// Returns the row with that id. Throws Error if there is none.
    template <class T>
    [[nodiscard]] const T& Row(std::string_view id) const {
        return *static_cast<const T*>(NativeRow(detail::KeyOf<T>(), id, true));
    }
    template <class T>
    [[nodiscard]] const T& Row(const DataRef<T>& reference) const {
        return Row<T>(reference.id);
    }
    /// Returns the row with that id, or null if there is none.
    template <class T>
    [[nodiscard]] const T* FindRow(std::string_view id) const {
        return static_cast<const T*>(NativeRow(detail::KeyOf<T>(), id, false));
    }
    /// Returns all rows, in the order of their file.
    template <class T>
    [[nodiscard]] std::vector<const T*> Rows() const {
        std::vector<const T*> rows;
        for (const void* row : NativeRows(detail::KeyOf<T>())) rows.push_back(static_cast<const T*>(row));
        return rows;
    }
    /// Returns the ids of the rows of any data class, even a script's, in the order of `T::All()`. Throws Error for an
    /// unknown class.
    [[nodiscard]] std::vector<std::string> RowIds(std::string_view data_class) const;

    [[nodiscard]] const detail::ProjectData& data() const { return *data_; }

    /// Returns whether both are copies of what one load gave. After a hot reload, a world's project is another.
    bool operator==(const Project&) const = default;

private:
    [[nodiscard]] const void* Attachment(detail::TypeKey type) const;
    [[nodiscard]] const void* NativeRow(detail::TypeKey type, std::string_view id, bool required) const;
    [[nodiscard]] std::vector<const void*> NativeRows(detail::TypeKey type) const;

    std::shared_ptr<const detail::ProjectData> data_;
};

}  // namespace tickwork
