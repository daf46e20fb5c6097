#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/system.h"

namespace tickwork {

namespace state {
struct Rehearsal;
}

/// Where a project's slots are, unless WorldOptions::save_folder says otherwise. Empty if the user has no home.
[[nodiscard]] std::filesystem::path SaveFolderOf(const Project& project);

/// Named save slots: `saves` in scripts, and `world.System<Saves>()` in C++.
class Saves final : public System {
public:
    explicit Saves(World& world) : world_(&world) {}

    /// At the frame's end. Throws Error while the run ends.
    void SaveTo(std::string_view slot);
    /// At the frame's end, after the saves. Throws Error if there is no such slot.
    void LoadFrom(std::string_view slot);
    void Delete(std::string_view slot);

    // The folder is read once, so that what other programs do to it cannot change a run.
    [[nodiscard]] bool Exists(std::string_view slot);
    /// Sorted.
    [[nodiscard]] std::vector<std::string> Slots();

    [[nodiscard]] std::filesystem::path folder() const;

private:
    friend struct state::Rehearsal;

    void Run(Stage stage) override;
    void Ending() override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;

    std::set<std::string, std::less<>>& known();
    [[nodiscard]] std::filesystem::path FileOf(std::string_view slot) const;
    void Write(const std::string& slot);
    void WriteRequested();
    void Read(const std::string& slot);

    World* world_;
    std::optional<std::set<std::string, std::less<>>> known_;
    std::vector<std::string> to_save_;
    std::string to_load_;
    std::map<std::string, std::string> unwritten_;  ///< The slots that a clone or an improvising rehearsal has saved.
    std::vector<std::string> saved_;                ///< The slots that the last frame saved to.
    bool ending_ = false;
    bool rehearsing_ = false;  ///< In a replay or a twin, which leave the disk alone.
    std::string loaded_;       ///< The bytes that the last frame loaded, or in a rehearsal that the next is to.
    /// Set while a rehearsal improvises. It gives the bytes of a slot that this run has not saved.
    std::function<std::string()> stand_in_;
};

}  // namespace tickwork
