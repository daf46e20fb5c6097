#include "tickwork/state/replay.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <set>

#include "base/files.h"
#include "base/hash.h"
#include "base/temp_folder.h"
#include "reflect/encoding.h"
#include "state/compare.h"
#include "state/deltas.h"
#include "state/recording.h"
#include "state/rehearsal.h"
#include "state/save_file.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {
namespace {

using state::Recording;

constexpr std::string_view kCannotReplay = "cannot replay it";

/// Whether a state holds a component or service whose class has a higher version by now.
bool NeedsMigration(const Project& project, const Value& document) {
    const auto is_outdated = [&](const Value& component) {
        const detail::ComponentType* type = project.data().FindType(component["type"].As<std::string>());
        return type != nullptr && detail::Optional<std::int64_t>(component, "version") < type->attributes.version;
    };
    return std::ranges::any_of(detail::Optional<Value::List>(document, "services"), is_outdated) ||
           std::ranges::any_of(detail::Optional<Value::List>(document, "entities"), [&](const Value& entity) {
               return std::ranges::any_of(detail::Optional<Value::List>(entity, "components"), is_outdated);
           });
}

/// A restore runs OnRestored, which the recorded run did not. Whatever that changes is put back.
void RestoreExactly(World& world, const WorldSnapshot& snapshot, std::uint64_t checksum) {
    world.Restore(snapshot);
    if (Checksum(world) == checksum) return;
    Value document;
    detail::LookInto(snapshot,
                     [&](const World& then) { document = detail::CaptureWorld(then, detail::Annotations::Kept); });
    detail::ApplyWorld(world, std::move(document), {.waking = detail::Waking::Resources});
}

}  // namespace

class Replay::Impl {
public:
    /// How far the replay has come.
    struct Cursor {
        std::int64_t position = 0;  ///< Frames played.
        std::size_t next = 1;       ///< The record to play.
        /// The last whole state that was recorded, encoded.
        std::shared_ptr<const std::string> expected = std::make_shared<std::string>();
        std::size_t first_delta = 1;  ///< The record after that state.
        std::optional<Divergence> divergence;
    };

    Impl(std::filesystem::path file, std::string bytes) : recording(std::move(bytes)), path_(std::move(file)) {}

    World& Begin(Project project, WorldOptions world_options, const ReplayOptions& options) {
        if (options.own_setup && !options.inputs_only) Fail("ReplayOptions::own_setup needs inputs_only");
        options_ = options;
        cursor = {};
        keyframes_.clear();
        keyframe_interval_ = furthest_ = 0;
        warnings_.clear();
        world_ = std::make_unique<World>(std::move(project), Adapted(std::move(world_options)));
        if (recording.container.version == 1 && !options_.inputs_only) detail::SetReplaysVersion1(world_->runtime());
        if (options_.inputs_only)
            state::Rehearsal::Improvise(*world_, [this] { return recording.SaveLoadedNear(cursor.next - 1); });

        from_start = !options_.own_setup && Guarded([&] { return recording.start["from_start"].As<bool>(); });
        Guarded([&] {
            ReadState(recording.start);
            TakeUpSurroundings(recording.start);
        });
        if (from_start) {
            detail::StartWorld(*world_);
            if (!options_.inputs_only) Guarded([&] { CheckWholeState(0, Hash(*cursor.expected), true); });
        } else if (!options_.own_setup) {
            Guarded([&] { AdoptState(); });
        }
        if (Guarded([&] { return AdoptEdits(); })) from_start = false;
        return *world_;
    }

    bool Step() {
        if (world().HasQuit() && options_.inputs_only) return false;
        if (cursor.divergence || cursor.next == recording.container.records.size()) return false;
        const detail::Scoped muted(*muted_, cursor.position < furthest_);
        Guarded([&] {
            const Value record = recording.Read(cursor.next++);
            RunFrame(record.As<Value::List>());
            AdoptEdits();
        });
        furthest_ = std::max(furthest_, cursor.position);
        if (keyframe_interval_ > 0 && cursor.position % keyframe_interval_ == 0) AddKeyframe();
        return true;
    }

    void KeepKeyframes(std::size_t count) {
        if (options_.inputs_only) Fail("a replay of inputs only cannot keep keyframes");
        if (count == 0) Fail("a replay must keep at least 1 keyframe");
        keyframe_interval_ = static_cast<std::int64_t>(recording.lengths.size() / count) + 1;
        AddKeyframe();
    }

    void Seek(std::int64_t position) {
        if (position < 0 || position > std::ssize(recording.lengths))
            Fail("cannot seek to {}: the recording has {} frames", position, recording.lengths.size());
        if (const auto later = keyframes_.upper_bound(position); later != keyframes_.begin()) {
            const auto& [nearest, keyframe] = *std::prev(later);
            if (position < cursor.position || nearest > cursor.position) ReturnTo(keyframe);
        }
        if (position < cursor.position)
            Fail("cannot seek back to {}: Replay::KeepKeyframes was not called by then", position);
        while (cursor.position < position && Step()) {
        }
    }

    [[nodiscard]] World& world() const {
        if (!world_) Fail("this replay has no world yet; call Replay::Begin first");
        return *world_;
    }

    const Recording recording;
    Cursor cursor;
    bool from_start = false;

private:
    /// A moment to come back to.
    struct Keyframe {
        Cursor cursor;
        WorldSnapshot snapshot;
        std::uint64_t checksum = 0;
        // These are in no snapshot.
        Value surroundings;
        bool diagnostics = false;
    };

    template <class Action>
    std::invoke_result_t<Action> Guarded(Action action) const {
        return state::WithFile(path_, kCannotReplay, action);
    }

    WorldOptions Adapted(WorldOptions options) {
        options.start = options_.own_setup ? Start::Services : Start::Nothing;
        options.seed.reset();
        // The services then start before the slots can be replaced, and must not find the real ones.
        if (options_.own_setup) options.save_folder = empty_slots_.emplace().path();
        options.print = [muted = muted_, print = std::move(options.print)](std::string_view line) {
            if (!*muted) print ? print(line) : fmt::print("{}\n", line);
        };
        return options;
    }

    void RunFrame(const Value::List& items) {
        const std::int64_t frame = world_->frame();
        const auto& input = items[Recording::kInput].As<Value::List>();
        detail::ApplyWaitingInput(*world_, input);
        if (options_.inputs_only) WarnOfUnknownActions(input);
        const bool takes_in = !options_.inputs_only && items.size() > Recording::kIntake;
        state::Rehearsal::Supply(
            *world_, takes_in ? std::string(detail::ToText(items[Recording::kIntake].As<Value::Bytes>())) : "");
        const Duration length = recording.lengths[static_cast<std::size_t>(cursor.position++)];
        world_->RunFrame(length);
        if (!options_.inputs_only)
            Check(frame, items[Recording::kChecksum].As<std::uint64_t>(), items[Recording::kChanges]);
    }

    void WarnOfUnknownActions(const Value::List& input) {
        for (const Value& change : input) {
            const auto* pair = change.If<Value::List>();
            if (pair == nullptr) continue;
            const auto& action = pair->front().As<std::string>();
            if (!world_->project().settings().input.contains(action))
                WarnOnce(fmt::format("the project no longer has the action '{}', so its input is left out", action));
        }
    }

    void WarnOnce(const std::string& message) {
        if (warnings_.insert(message).second)
            world_->options().report({.message = message, .place = {path_.string()}, .severity = Severity::Warning});
    }

    // Whole states.

    /// Each may be compressed against the one before, so none can be skipped.
    void ReadState(const Value& record) {
        const std::string_view previous = record["light"].As<bool>() ? std::string_view() : *cursor.expected;
        Expect(record["state"], previous);
    }

    void Expect(const Value& compressed, std::string_view previous) {
        cursor.expected =
            std::make_shared<std::string>(state::Decompress(detail::ToText(compressed.As<Value::Bytes>()), previous));
    }

    void TakeUpSurroundings(const Value& record) {
        world_->set_diagnostics(record["diagnostics"].As<bool>());
        state::Rehearsal::Begin(*world_, record);
    }

    /// The recorded run went on from this state without OnRestored, so only changed classes are a reason to call it.
    void AdoptState() {
        Value document = detail::Decode(*cursor.expected);
        const bool migrates = options_.inputs_only && NeedsMigration(world_->project(), document);
        detail::ApplyWorld(*world_, std::move(document),
                           {.waking = migrates ? detail::Waking::Game : detail::Waking::Resources});
    }

    /// Takes up what the host did before the next frame. Returns whether there was anything.
    bool AdoptEdits() {
        bool adopted = false;
        for (; !cursor.divergence && cursor.next < recording.container.records.size(); ++cursor.next) {
            const Value record = recording.Read(cursor.next);
            if (record.If<Value::Map>() == nullptr) break;
            if (options_.own_setup) continue;
            ReadState(record);
            cursor.first_delta = cursor.next + 1;
            if (options_.inputs_only) {
                if (detail::Optional<bool>(record, "reload")) continue;
                WarnOnce(
                    "a host or a test changed the world between frames; there the recorded state, which the old code "
                    "made, replaces the replayed one");
            }
            TakeUpSurroundings(record);
            AdoptState();
            adopted = true;
        }
        return adopted;
    }

    // Comparing.

    /// `changes` is null in a light recording.
    void Check(std::int64_t frame, std::uint64_t checksum, const Value& changes) {
        if (recording.container.version == 1) {  // Each frame has the whole state, and its hash.
            if (!changes.is_null()) Expect(changes, *cursor.expected);
            CheckWholeState(frame, checksum, !changes.is_null());
        } else if (Checksum(*world_) != checksum) {
            cursor.divergence = {frame};
            if (!changes.is_null()) cursor.divergence->differences = FindDifferences();
        }
    }

    /// The deltas are read only now, so a replay that matches never pays for them.
    std::vector<Difference> FindDifferences() {
        state::RecordedState recorded(detail::Decode(*cursor.expected));
        std::string delta;
        for (std::size_t i = cursor.first_delta; i < cursor.next; ++i) {
            const Value frame = recording.Read(i);
            const auto& changes = frame.As<Value::List>()[Recording::kChanges].As<Value::List>();
            if (changes.size() != 3) Fail("a frame's changes are incomplete");
            delta = state::Decompress(detail::ToText(changes[0].As<Value::Bytes>()), delta);
            recorded.Apply({detail::Decode(delta), changes[1].As<Value::Bytes>(), changes[2].As<Value::Bytes>()});
        }
        const Value unchanged = detail::ChangeTracker(*world_).Capture().document;
        return recorded.CompareWith(detail::Decode(detail::EncodeWithoutWaitingInput(*world_)),
                                    detail::Optional<Value::Map>(unchanged, "checksums"));
    }

    void CheckWholeState(std::int64_t frame, std::uint64_t hash, bool has_state) {
        const std::string actual = detail::EncodeWithoutWaitingInput(*world_);
        if (Hash(actual) == hash) return;
        cursor.divergence = {frame};
        if (has_state)
            cursor.divergence->differences =
                state::Compare(detail::Decode(*cursor.expected), detail::Decode(actual), state::kMostDifferences);
    }

    // Keyframes.

    void AddKeyframe() {
        if (keyframes_.contains(cursor.position)) return;
        keyframes_[cursor.position] = {cursor, world().Snapshot(), Checksum(*world_),
                                       state::Rehearsal::SurroundingsOf(*world_), world_->options().diagnostics};
    }

    void ReturnTo(const Keyframe& keyframe) {
        assert(keyframe.cursor.position <= furthest_);
        const detail::Scoped muted(*muted_, true);
        RestoreExactly(*world_, keyframe.snapshot, keyframe.checksum);
        world_->set_diagnostics(keyframe.diagnostics);
        state::Rehearsal::Begin(*world_, keyframe.surroundings);
        cursor = keyframe.cursor;
    }

    std::filesystem::path path_;
    ReplayOptions options_;
    std::optional<TempFolder> empty_slots_;
    std::set<std::string> warnings_;
    std::map<std::int64_t, Keyframe> keyframes_;  ///< By position.
    std::int64_t keyframe_interval_ = 0;          ///< In frames; 0 while none are kept.
    std::int64_t furthest_ = 0;                   ///< The frames before this position have printed their lines.
    /// Shared with the world's `print`, which a clone of the world may keep for longer than the Replay exists.
    std::shared_ptr<bool> muted_ = std::make_shared<bool>(false);
    std::unique_ptr<World> world_;
};

Diagnostic Divergence::ToDiagnostic(std::string_view what, std::string_view first, std::string_view second) const {
    Diagnostic diagnostic{fmt::format("{} in frame {}", what, frame)};
    for (const Difference& difference : differences) {
        diagnostic.notes.push_back(
            fmt::format("{}: {} {}, {} {}", difference.where, first, difference.first, second, difference.second));
    }
    if (differences.empty())
        diagnostic.notes.emplace_back("a light recording holds only checksums; a full one names the field");
    return diagnostic;
}

Replay::Replay(const std::filesystem::path& file) {
    std::string bytes = ReadFile(file);
    impl_ = state::WithFile(file, kCannotReplay, [&] { return std::make_unique<Impl>(file, std::move(bytes)); });
}

Replay::~Replay() = default;

LoadOptions Replay::load_options() const { return impl_->recording.load_options; }
std::int64_t Replay::frame_count() const { return std::ssize(impl_->recording.lengths); }
bool Replay::cut_short() const { return impl_->recording.container.cut_short; }
const std::string& Replay::test() const { return impl_->recording.test; }

World& Replay::Begin(Project project, WorldOptions world_options, const ReplayOptions& options) {
    const StandardFloatMode float_mode;
    return impl_->Begin(std::move(project), std::move(world_options), options);
}

World& Replay::world() const { return impl_->world(); }
bool Replay::from_start() const { return impl_->from_start; }
bool Replay::Step() {
    const StandardFloatMode float_mode;
    return impl_->Step();
}
std::int64_t Replay::position() const { return impl_->cursor.position; }

Duration Replay::next_length() const {
    return position() < frame_count() ? impl_->recording.lengths[static_cast<std::size_t>(position())] : Duration();
}

const std::optional<Divergence>& Replay::divergence() const { return impl_->cursor.divergence; }
void Replay::KeepKeyframes(std::size_t count) { impl_->KeepKeyframes(count); }
void Replay::Seek(std::int64_t position) {
    const StandardFloatMode float_mode;
    impl_->Seek(position);
}

}  // namespace tickwork
