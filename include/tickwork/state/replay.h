#pragma once

// Recording, replaying, rewinding and verifying. A Recorder, History, Verifier or RollbackCheck follows every
// World::RunFrame for as long as it exists, and must go before its world does.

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
    /// Inputs and checksums only: far smaller, but a replay can name only the frame that differs, not the field.
    bool light = false;
    /// Whether the host may change the world between frames, beyond input, loads, restores and reloads.
    /// Looking for that takes a second checksum in each frame.
    bool host_edits = true;
    /// Whether the world is just as its constructor left it. Then a replay creates the first scene again too.
    bool from_start = false;
    /// The name of the test that drives the world, if one does.
    std::string test;
};

/// Streams a run to a file, which is usable up to its last whole frame whenever the process stops.
class Recorder {
public:
    Recorder(World& world, const std::filesystem::path& file, RecordOptions options = {});
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Records what the host changed since the last frame. The next frame would; this is for the end of a run.
    void CatchUp();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Where two runs first part.
struct Divergence {
    std::int64_t frame = 0;               ///< `world.frame` during that frame.
    std::vector<Difference> differences;  ///< Empty for a light recording.

    /// An error that names the frame, with a note for each value as the `first` run and the `second` had it.
    [[nodiscard]] Diagnostic ToDiagnostic(std::string_view what = "the replay differs from the recording",
                                          std::string_view first = "recorded",
                                          std::string_view second = "replayed") const;
};

struct ReplayOptions {
    /// Gives each frame its recorded length and input, and compares nothing, so the project may have changed. A
    /// recording from the start begins with today's first scene, and the replay ends early if the game quits.
    bool inputs_only = false;
    /// With `inputs_only`, for a host that does again what it did between the recorded frames, as a test does. The
    /// world then begins with its services alone, and no recorded state is used.
    bool own_setup = false;
};

/// Runs a recording again. It neither reads nor writes the game's save slots.
class Replay {
public:
    /// Throws Error for a file that is damaged or no recording.
    explicit Replay(const std::filesystem::path& file);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

    /// How to load the project: with the seed, the first scene and the overrides of the recorded run.
    [[nodiscard]] LoadOptions load_options() const;
    [[nodiscard]] std::int64_t frame_count() const;
    /// Whether the file ends in the middle of a frame, as after a crash.
    [[nodiscard]] bool cut_short() const;
    /// The test whose run it holds, or "".
    [[nodiscard]] const std::string& test() const;

    /// Makes the world, which the Replay owns, as it was when recording began.
    World& Begin(Project project, WorldOptions world_options = {}, const ReplayOptions& options = {});
    /// What Begin returned. Throws Error before that.
    [[nodiscard]] World& world() const;
    /// Whether Begin left the world as a constructor would, which a Recorder needs to know.
    [[nodiscard]] bool from_start() const;

    /// Runs the next frame. Returns false, having run nothing, at the end or after a divergence.
    bool Step();
    /// How many frames have been played. Unlike `world.frame`, no load turns it back.
    [[nodiscard]] std::int64_t position() const;
    /// Of the frame that Step would run, for keeping the recorded pace. It is 0 at the end.
    [[nodiscard]] Duration next_length() const;
    /// `first` is the recorded value and `second` the replayed one.
    [[nodiscard]] const std::optional<Divergence>& divergence() const;

    /// Lets Seek go back as far as the present position. It keeps a snapshot now, and up to `count` more that are
    /// spread over the recording. Throws Error in a replay of inputs only.
    void KeepKeyframes(std::size_t count);
    /// Goes to a position by running the frames from the nearest keyframe, and stops short at a divergence. A frame
    /// prints only the first time that it is run.
    void Seek(std::int64_t position);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// The last so many frames of a world, to go back to and step through again.
class History {
public:
    History(World& world, std::size_t frames);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    // The values of `world.frame` that Rewind takes.
    [[nodiscard]] std::int64_t first_frame() const;
    [[nodiscard]] std::int64_t last_frame() const;

    /// Goes back, or forward again. A RunFrame from there forgets the frames that had followed.
    void Rewind(std::int64_t frame);
    /// After a rewind, runs the next frame again with its length and input. Returns false if there is none.
    bool Step();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Finds state that escapes saves. Before each frame it builds a twin afresh from a snapshot; then both run the frame
/// and are compared. It also turns on WorldOptions::check_writes. The twin shares the host's own services, which are
/// therefore called twice.
class Verifier {
public:
    explicit Verifier(World& world);
    Verifier(const Verifier&) = delete;
    Verifier& operator=(const Verifier&) = delete;
    ~Verifier();

    /// The first one found. `first` is the world's value and `second` the twin's.
    [[nodiscard]] const std::optional<Divergence>& divergence() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Finds state that escapes rollbacks. After each frame a twin goes back so many frames, runs them again in silence and
/// is compared with the world. The twin shares the host's own services, which are therefore called many times.
class RollbackCheck {
public:
    static constexpr std::int64_t kDeepest = 1000;

    /// Throws Error unless `frames` is from 1 to kDeepest.
    RollbackCheck(World& world, std::int64_t frames);
    RollbackCheck(const RollbackCheck&) = delete;
    RollbackCheck& operator=(const RollbackCheck&) = delete;
    ~RollbackCheck();

    /// The first one found. `first` is the world's value and `second` the twin's.
    [[nodiscard]] const std::optional<Divergence>& divergence() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tickwork
