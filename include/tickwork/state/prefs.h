#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "tickwork/world/system.h"

namespace tickwork {

namespace state {
struct Rehearsal;
}

/// Keeps a player's options, such as the volume, from one run to the next. It is `prefs` in scripts, and
/// `world.System<Prefs>()` in C++. The options are in no save, and no load or rewind changes them. A recording holds
/// them, so that its replay reads what the recorded run read.
///
/// Keys and values are UTF-8 text. A key has 1 to 200 bytes and a value up to 4,096, and there may be 10,000 keys.
/// Setting anything else throws Error. A key that begins with a dot lasts only for the run.
class Prefs final : public System {
public:
    using Entries = std::map<std::string, std::string, std::less<>>;

    explicit Prefs(World& world) : world_(&world) {}
    Prefs(const Prefs&) = delete;
    Prefs& operator=(const Prefs&) = delete;
    /// Writes the changes that are not in the file yet.
    ~Prefs() override;

    // Each getter returns `otherwise` if there is no such key, or if its value is not of that kind. All values are
    // stored as text, so GetText can read any of them.
    [[nodiscard]] double GetNumber(std::string_view key, double otherwise = 0) const;
    [[nodiscard]] bool GetBool(std::string_view key, bool otherwise = false) const;
    [[nodiscard]] std::string GetText(std::string_view key, std::string_view otherwise = "") const;
    [[nodiscard]] bool Has(std::string_view key) const;

    /// These take effect at once. The file is written at the end of the first frame that makes no further change, and a
    /// failure to write it is only a warning. SetNumber throws Error for a number that is not finite.
    void SetNumber(std::string_view key, double value);
    void SetBool(std::string_view key, bool value);
    void SetText(std::string_view key, std::string_view value);
    void Delete(std::string_view key);

    /// Returns the path of `prefs.yaml`, which is beside the save slots. It is empty if the user has no home folder.
    [[nodiscard]] std::filesystem::path file() const;
    /// Returns this machine's own options. They differ from what the getters give in a replay and on a rollback game's
    /// guest, where the game reads somebody else's.
    [[nodiscard]] const Entries& own() const;

private:
    friend struct state::Rehearsal;

    void Run(Stage stage) override;

    Entries& entries() const;
    void Change(std::string_view key, std::optional<std::string_view> value);
    void Write();

    World* world_;
    // The file is read once, so that what other programs do to it cannot change a run.
    mutable std::optional<Entries> own_;
    mutable Entries first_;                    ///< Before the run changed any.
    mutable std::optional<Entries> borrowed_;  ///< What a rehearsal reads and changes instead.
    mutable bool is_damaged_ = false;          ///< Then the file is backed up before it is replaced.
    bool is_unwritten_ = false;
    bool changed_this_frame_ = false;
    std::uint64_t host_changes_ = 0;  ///< Made between frames, which a replay does not make again.
};

}  // namespace tickwork
