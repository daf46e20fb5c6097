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

/// Returns the name of a game's folder in the user's data. That is its `save_id`, or else its name, changed where
/// needed to make a valid name for a folder.
[[nodiscard]] std::string SaveIdOf(const Project& project);
/// Returns the folder that holds a project's slots, unless WorldOptions::save_folder chooses another. It is empty if
/// the user has no home folder.
[[nodiscard]] std::filesystem::path SaveFolderOf(const Project& project);

/// What a load menu can show of a slot without loading it. See Saves::LabelOf and Saves::DateOf.
struct SlotInfo {
    std::string label;
    std::string date;
};

/// Lets a game save and load itself in slots, which are saves that it knows by name. It is `saves` in scripts, and
/// `world.System<Saves>()` in C++. Unlike Save and Load in state.h, it may be used from a callback.
///
/// A slot's name has 1 to 100 bytes and does not begin with a dot. It has no control character, and none of `/ \ : * ?
/// " < > |`. Saving to any other name, or deleting it, throws Error.
class Saves final : public System {
public:
    explicit Saves(World& world) : world_(&world) {}

    /// Saves the world to the slot at the end of the frame. `label` is for a load menu, and may have up to 1,000 bytes.
    /// If the file cannot be written, the world reports an error and keeps the save in memory for the rest of the run.
    /// Throws Error while the run is ending.
    void SaveTo(std::string_view slot, std::string_view label = "");
    /// Loads the slot at the end of the frame, after any saves of that frame. Of several calls, the last wins. Throws
    /// Error if the slot neither exists nor is about to be saved, and while the run is ending.
    void LoadFrom(std::string_view slot);
    /// Deletes the slot at once, and cancels a SaveTo or a LoadFrom that is waiting for it. There need not be such a
    /// slot.
    void Delete(std::string_view slot);

    /// Returns whether the slot holds a save. The folder is read only once, so that what other programs do to it cannot
    /// change a run.
    [[nodiscard]] bool Exists(std::string_view slot) const;
    /// Returns the names of all slots, sorted.
    [[nodiscard]] std::vector<std::string> Slots() const;

    /// Returns the label that the slot was saved with, or "" if there is no such slot. It loads nothing.
    [[nodiscard]] std::string LabelOf(std::string_view slot) const;
    /// Returns when the slot was saved, by the clock of the machine that saved it, as in `2026-12-31 18:05:09`. Such
    /// texts sort by time. It loads nothing, and returns "" if there is no such slot.
    [[nodiscard]] std::string DateOf(std::string_view slot) const;

    /// Returns the folder that holds the slots: WorldOptions::save_folder, or else SaveFolderOf the project.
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
