#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/system.h"

namespace tickwork {

namespace state {
struct Rehearsal;
}

/// The name of a game's folder in the user's data: its `save_id` or else its name, as far as that can be a folder's.
[[nodiscard]] std::string SaveIdOf(const Project& project);
/// Where a project's slots are, unless WorldOptions::save_folder says otherwise. Empty if the user has no home.
[[nodiscard]] std::filesystem::path SaveFolderOf(const Project& project);

/// What a load menu shows of a slot.
struct SlotInfo {
    std::string label;
    std::string date;
};

/// Named save slots: `saves` in scripts, and `world.System<Saves>()` in C++.
class Saves final : public System {
public:
    explicit Saves(World& world) : world_(&world) {}

    /// At the frame's end, with a label of up to 1,000 bytes for a load menu. Throws Error while the run ends.
    void SaveTo(std::string_view slot, std::string_view label = "");
    /// At the frame's end, after the saves. Throws Error if there is no such slot.
    void LoadFrom(std::string_view slot);
    void Delete(std::string_view slot);

    // The folder is read once, so that what other programs do to it cannot change a run.
    [[nodiscard]] bool Exists(std::string_view slot) const;
    /// Sorted.
    [[nodiscard]] std::vector<std::string> Slots() const;

    // These load nothing. They are empty if there is no such slot.
    [[nodiscard]] std::string LabelOf(std::string_view slot) const;
    /// When it was saved, by that machine's clock, as in `2026-12-31 18:05:09`. Such texts sort by time.
    [[nodiscard]] std::string DateOf(std::string_view slot) const;

    [[nodiscard]] std::filesystem::path folder() const;

private:
    friend struct state::Rehearsal;

    using Index = std::map<std::string, SlotInfo, std::less<>>;

    void Run(Stage stage) override;
    void Ending() override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;

    Index& known() const;
    [[nodiscard]] std::filesystem::path FileOf(std::string_view slot) const;
    void Write(const std::string& slot, const std::string& label);
    void WriteRequested();
    void Read(const std::string& slot);

    World* world_;
    mutable std::optional<Index> known_;
    mutable Index first_;                                       ///< Before the run changed any.
    std::vector<std::pair<std::string, std::string>> to_save_;  ///< With their labels.
    std::string to_load_;
    std::map<std::string, std::string> unwritten_;  ///< Saved by a clone, by an improvising rehearsal, or in vain.
    std::vector<std::string> saved_;                ///< The slots that the last frame saved to.
    bool ending_ = false;
    bool rehearsing_ = false;  ///< In a replay or a twin, which leave the disk alone.
    std::string loaded_;       ///< The bytes that the last frame loaded, or in a rehearsal that the next is to.
    std::string date_;         ///< Likewise the date that it saved with.
    /// Set while a rehearsal improvises. It gives the bytes of a slot that this run has not saved.
    std::function<std::string()> stand_in_;
};

}  // namespace tickwork
