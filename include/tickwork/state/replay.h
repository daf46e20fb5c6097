#pragma once

// Recording, replaying, rewinding and verifying. A Recorder, History, Verifier or RollbackCheck follows every
// World::RunFrame for as long as it exists, so the host's loop stays as it is. Make one between frames, and destroy it
// before its world.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/content/load.h"
#include "tickwork/state/state.h"

namespace tickwork {

struct RecordOptions {
    /// Records only inputs and checksums. The file is far smaller, but a replay can then name only the frame that
    /// differs, and not the field.
    bool light = false;
    /// Whether the host may change the world between frames, other than by input, loads, restores and reloads. Looking
    /// for such changes takes a second checksum in each frame.
    bool host_edits = true;
    /// Set this if the world is just as its constructor left it. A replay then creates the first scene again too.
    bool from_start = false;
    /// The name of the test that drives the world, if one does.
    std::string test;
};

/// Writes a run to a file as it goes, so that a Replay can run it again. Whenever the process stops, the file is usable
/// up to its last whole frame. If a later write fails, World::RunFrame throws Error.
class Recorder {
public:
    /// Replaces `file` with a recording that starts from the world's present state. Throws Error if it cannot write.
    Recorder(World& world, const std::filesystem::path& file, RecordOptions options = {});
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Records what the host has changed since the last frame. The next frame would do that anyway, so this is needed
    /// only at the end of a run.
    void CatchUp();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Says where two runs that should be the same first differ.
struct Divergence {
    std::int64_t frame = 0;               ///< The value of `world.frame` during that frame.
    std::vector<Difference> differences;  ///< The first values that differ. It is empty for a light recording.

    /// Returns an error that says `what` happened and names the frame. It has a note for each difference, in which
    /// `first` and `second` are the words for the two runs.
    [[nodiscard]] Diagnostic ToDiagnostic(std::string_view what = "the replay differs from the recording",
                                          std::string_view first = "recorded",
                                          std::string_view second = "replayed") const;
};

struct ReplayOptions {
    /// Gives each frame its recorded length and input, and compares nothing, so the project may have changed. Use it to
    /// try a fix. A recording from the start begins with the first scene as it is now, and the replay ends early if the
    /// game quits.
    bool inputs_only = false;
    /// Is for a host that repeats what it did between the recorded frames, as a test does. The world then begins with
    /// its services alone, and no recorded state is used. It needs `inputs_only`.
    bool own_setup = false;
};

/// Runs a recording again, and checks each frame against it. Load the project with load_options(), pass it to Begin,
/// and then call Step until it returns false. A replay neither reads nor writes the game's save slots.
class Replay {
public:
    /// Reads the whole file. Throws Error if it is missing, damaged or not a recording.
    explicit Replay(const std::filesystem::path& file);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

    /// Returns what to give LoadProject: the seed, the first scene and the overridden settings of the recorded run.
    [[nodiscard]] LoadOptions load_options() const;
    /// Returns how many whole frames the recording holds.
    [[nodiscard]] std::int64_t frame_count() const;
    /// Returns whether the file ends in the middle of a frame, as it may after a crash.
    [[nodiscard]] bool cut_short() const;
    /// Returns the name of the test whose run it holds, or "".
    [[nodiscard]] const std::string& test() const;

    /// Makes a world in the state in which the recording began. The Replay owns that world, and another call of Begin
    /// replaces it. The `start` and the `seed` of `world_options` are ignored.
    World& Begin(Project project, WorldOptions world_options = {}, const ReplayOptions& options = {});
    /// Returns the world that Begin made. Throws Error before Begin has been called.
    [[nodiscard]] World& world() const;
    /// Returns whether Begin left the world as its constructor would. A Recorder of this world needs to know that, as
    /// RecordOptions::from_start.
    [[nodiscard]] bool from_start() const;

    /// Runs the next frame. At the end, and once there is a divergence, it runs nothing and returns false.
    bool Step();
    /// Returns how many frames have been played. Unlike `world.frame`, this is not turned back when the game loads a
    /// save.
    [[nodiscard]] std::int64_t position() const;
    /// Returns the length of the frame that Step would run, for keeping the recorded pace. It is 0 at the end.
    [[nodiscard]] Duration next_length() const;
    /// Returns where the replay came to differ from the recording, if it has. In each difference, `first` is the
    /// recorded value and `second` the replayed one.
    [[nodiscard]] const std::optional<Divergence>& divergence() const;

    /// Lets Seek go back as far as the present position. It keeps a snapshot now, and up to `count` more, evenly
    /// spread, as the replay comes to them. Throws Error if `count` is 0, and in a replay of inputs only.
    void KeepKeyframes(std::size_t count);
    /// Goes to the moment after `position` frames, by running them from the nearest keyframe. It stops short at a
    /// divergence, and a frame prints only the first time that it is run. Throws Error for a position outside the
    /// recording, and for going back to before the first keyframe.
    void Seek(std::int64_t position);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Keeps a snapshot of each of a world's latest frames, so that the host can go back to one and step through them
/// again. If a load takes the world to a frame that is not kept, the history starts afresh.
class History {
public:
    /// Keeps the last `frames` frames from now on. Throws Error if that is 0.
    History(World& world, std::size_t frames);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    // The lowest and the highest value of `world.frame` that Rewind can go to.
    [[nodiscard]] std::int64_t first_frame() const;
    [[nodiscard]] std::int64_t last_frame() const;

    /// Goes back to a frame, or forward again. A RunFrame from there forgets the frames that had followed. Throws Error
    /// if the frame is not kept.
    void Rewind(std::int64_t frame);
    /// After a rewind, runs the next frame again with the length and input that it had. Returns false if there is none.
    bool Step();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Finds state that saves would miss, such as a C++ member that affects the game but is not described as a field.
/// Before each frame it builds a twin of the world afresh from a snapshot. Both then run the frame, and are compared.
///
/// It reads the whole state, so it is meant for tests. It also turns on WorldOptions::check_writes. The twin shares the
/// objects that the host provides as services, which are therefore called twice.
class Verifier {
public:
    explicit Verifier(World& world);
    Verifier(const Verifier&) = delete;
    Verifier& operator=(const Verifier&) = delete;
    ~Verifier();

    /// Returns the first divergence, after which it stops comparing. `first` is the world's value, `second` the twin's.
    [[nodiscard]] const std::optional<Divergence>& divergence() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Finds state that would put a rollback game out of sync, without a network. After each frame, a twin of the world
/// goes back some frames, runs them again in silence, and is compared with the world. The twin shares the objects that
/// the host provides as services, which are therefore called many times.
class RollbackCheck {
public:
    static constexpr std::int64_t kDeepest = 1000;

    /// `frames` is how far the twin goes back each time. Throws Error unless it is from 1 to kDeepest.
    RollbackCheck(World& world, std::int64_t frames);
    RollbackCheck(const RollbackCheck&) = delete;
    RollbackCheck& operator=(const RollbackCheck&) = delete;
    ~RollbackCheck();

    /// Returns the first divergence, after which it stops comparing. `first` is the world's value, `second` the twin's.
    [[nodiscard]] const std::optional<Divergence>& divergence() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tickwork
