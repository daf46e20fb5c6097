#pragma once

// The two worlds of one machine. The confirmed world runs each frame once, when its input is final, so it prints,
// saves, records and hashes as a game that runs alone would. The shown world runs ahead on what is known, in silence,
// and goes back to a snapshot of the confirmed one when that turns out to be wrong.

#include <map>
#include <memory>
#include <optional>

#include "base/temp_folder.h"
#include "net/rollback/sounds.h"
#include "tickwork/net/rollback.h"

namespace tickwork::net::rollback {

class Simulation {
public:
    /// `options` must outlive it.
    Simulation(const Project& project, const RollbackOptions& options);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    /// From the first scene, or from `options.load`. It is this machine's slots and options that the game has.
    void BeginAsHost(const Rules& rules);
    /// From `save` exactly as it is, or without one from the first scene. Throws Error if the save does not load.
    void BeginAsGuest(const Admission& admission, std::string_view save);
    /// The confirmed world is its owner's from now on.
    void StopRecording() { recorder_.reset(); }

    /// Adds to the input of a frame that is not confirmed.
    void Add(Frame frame, const Changes& changes);
    /// The same for the players of whom the frame has nothing yet, since hearsay is repeated.
    void AddUnheard(Frame frame, const Changes& changes);
    /// The same in place of what the frame has for those actions, so that a frame stays small however much is moved to
    /// it.
    void Overwrite(Frame frame, const Changes& changes);
    /// Makes it all the input of the next frame to be confirmed.
    void Replace(Changes changes);
    /// By frame, from confirmed() or a little before.
    [[nodiscard]] const std::map<Frame, Changes>& inputs() const { return inputs_; }

    /// Runs the next frame in the confirmed world. A guest supplies its intake, if it has one, and the host gets
    /// it.
    ConfirmedFrame Confirm(std::string& intake);
    /// Brings the shown world to that many frames, from further back if it has to. Once for each pulse.
    void Show(Frame frames);

    /// The confirmed world after a frame as a save, or "" if that is too long ago.
    [[nodiscard]] std::string SaveAfter(Frame frame) const;
    /// The game's slots and options, encoded; or for a guest that is to create the first scene itself, those that there
    /// were before it.
    [[nodiscard]] std::string Surroundings(bool before_the_scene) const;
    /// Returns where the recording so far can be found from now on.
    std::filesystem::path KeepRecording(const std::string& name) const;

    [[nodiscard]] bool begun() const { return confirmed_world_ != nullptr; }
    [[nodiscard]] World& confirmed_world() const { return *confirmed_world_; }
    [[nodiscard]] const World& shown_world() const { return shown_world_; }
    [[nodiscard]] Frame confirmed() const { return confirmed_; }
    [[nodiscard]] std::int64_t rollbacks() const { return rollbacks_; }

private:
    void MakeConfirmedWorld(const Rules& rules, Frame frame);
    void FinishBeginning(bool from_scene, std::size_t snapshots);
    void Tell(Effect::Kind kind, std::string text);
    [[nodiscard]] std::size_t PlaceOf(Frame frame) const { return static_cast<std::size_t>(frame) % past_.size(); }
    void Doubt(Frame frame);
    void RunFrameIn(World& world, Frame frame) const;
    void ReturnTo(Frame frame);
    void PredictUntil(Frame frames, std::vector<SoundLedger::Entry>& heard);
    void Announce(const SoundLedger::Verdict& sounds);

    const RollbackOptions& options_;
    double fps_ = 60;
    World shown_world_;
    std::unique_ptr<World> confirmed_world_;
    Frame confirmed_ = 0;
    Frame shown_ = 0;
    std::optional<Frame> first_wrong_;  ///< Of the frames that the shown world has run.
    std::int64_t rollbacks_ = 0;

    std::map<Frame, Changes> inputs_;
    std::vector<WorldSnapshot> past_;  ///< A ring of the confirmed world before each of its latest frames, and now.
    Frame first_frame_ = 0;            ///< That this machine has had.
    std::map<Frame, std::string> intakes_;  ///< Of confirmed frames, until the shown world is past.

    SoundLedger sounds_;
    std::vector<SoundLedger::Entry> confirmed_sounds_;  ///< Since the last Show.
    std::uint64_t effects_ = 0;                         ///< So far in the frame that is being confirmed.

    std::optional<TempFolder> scratch_;  ///< For a recording that only a desync would want.
    std::optional<Recorder> recorder_;
};

}  // namespace tickwork::net::rollback
