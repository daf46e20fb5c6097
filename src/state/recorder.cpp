// Writing a recording. Its first record is a map with the start, each frame is a list with what it changed, and a
// later map is a state that the host made between frames.

#include <cerrno>
#include <fstream>

#include "base/fail.h"
#include "base/files.h"
#include "reflect/encoding.h"
#include "state/container.h"
#include "state/observer.h"
#include "state/rehearsal.h"
#include "tickwork/state/replay.h"
#include "world/modules.h"

namespace tickwork {

class Recorder::Impl final : public state::Observer {
public:
    Impl(World& world, const std::filesystem::path& file, RecordOptions options)
        : Observer(world),
          path_(file),
          options_(std::move(options)),
          project_(world.project()),
          diagnostics_(world.options().diagnostics),
          changes_(world_) {
        const ProjectSettings& settings = world.project().settings();
        Value::List overrides{Value::List{"seed", std::to_string(world.options().seed.value_or(settings.seed))},
                              Value::List{"scene", Value(settings.scene).ToString()}};
        for (const auto& [name, value] : world_.project().data().overrides)
            overrides.emplace_back(Value::List{name, value});
        // A replay that creates the first scene again must find what that found.
        Value::Map start = StateEntries(options_.from_start ? state::Rehearsal::FirstSurroundingsOf(world_)
                                                            : state::Rehearsal::SurroundingsOf(world_));
        start.emplace_back("from_start", options_.from_start);
        if (!options_.test.empty()) start.emplace_back("test", options_.test);
        start.emplace_back("with_tests", world_.project().data().with_tests);
        start.emplace_back("settings", std::move(overrides));
        RequireWritable(file);
        file_.open(file, std::ios::binary);
        if (!file_) FailToRecord();
        Append(state::FileHeader(state::FileKind::Recording) + state::Record(detail::Encode(start)));
    }

    void CatchUp() {
        const bool replaced =
            state::Rehearsal::Revision(world_) != revision_ || world_.options().diagnostics != diagnostics_;
        if (!replaced && (!options_.host_edits || Checksum(world_) == checksum_)) return;
        const bool reloaded = &world_.project().data() != &project_.data() && world_.frame() == frame_;
        Value::Map edit = StateEntries(state::Rehearsal::SurroundingsOf(world_));
        if (reloaded) edit.emplace_back("reload", true);
        Append(state::Record(detail::Encode(edit)));
    }

    void BeforeFrame(Duration length) override {
        CatchUp();
        length_ = length;
        input_ = detail::CaptureWaitingInput(world_);
    }

    void AfterFrame() override {
        checksum_ = Checksum(world_);
        Value::List frame{length_.count(), checksum_, std::move(input_), Value()};
        if (options_.light) {
            changes_.Clear();
        } else {
            frame.back() = PackedDelta();
        }
        if (const std::string intake = state::Rehearsal::IntakeOf(world_); !intake.empty())
            frame.emplace_back(detail::ToBytes(intake));
        revision_ = state::Rehearsal::Revision(world_);
        frame_ = world_.frame();
        Append(state::Record(detail::Encode(Value(std::move(frame)))));
    }

private:
    Value::Map StateEntries(const Value& surroundings) {
        Value::Map entries{{"diagnostics", diagnostics_ = world_.options().diagnostics},
                           {"slots", surroundings["slots"]},
                           {"prefs", surroundings["prefs"]},
                           {"state", PackedState()},
                           {"light", options_.light}};
        checksum_ = Checksum(world_);
        changes_.Clear();
        last_delta_.clear();
        revision_ = state::Rehearsal::Revision(world_);
        project_ = world_.project();
        frame_ = world_.frame();
        return entries;
    }

    /// Compressed against the last one, unless the recording is light.
    Value::Bytes PackedState() {
        std::string bytes = detail::EncodeWithoutWaitingInput(world_);
        Value::Bytes packed = detail::ToBytes(state::Compress(bytes, last_state_));
        if (!options_.light) last_state_ = std::move(bytes);
        return packed;
    }

    /// Its moves and adjustments are nearly all floats, so compressing them would take time and save little.
    Value::List PackedDelta() {
        detail::Delta delta = changes_.Capture();
        std::string bytes = detail::Encode(delta.document);
        Value::List packed;
        packed.emplace_back(detail::ToBytes(state::CompressQuickly(bytes, last_delta_)));
        packed.emplace_back(std::move(delta.moves));
        packed.emplace_back(std::move(delta.adjustments));
        last_delta_ = std::move(bytes);
        return packed;
    }

    void Append(const std::string& bytes) {
        if (!(file_ << bytes).flush()) FailToRecord();
    }

    [[noreturn]] void FailToRecord() const {
        const int code = errno;
        Fail("cannot write '{}': {}", path_.string(), std::generic_category().message(code));
    }

    std::filesystem::path path_;
    std::ofstream file_;
    RecordOptions options_;
    Project project_;  ///< If the world has another, it has been reloaded since the last record.
    bool diagnostics_;
    detail::ChangeTracker changes_;
    std::string last_state_;  ///< Encoded, as is the next.
    std::string last_delta_;
    std::uint64_t checksum_ = 0;  ///< As of the last record, as are the next two.
    std::uint64_t revision_ = 0;
    std::int64_t frame_ = 0;
    Duration length_{};
    Value::List input_;
};

Recorder::Recorder(World& world, const std::filesystem::path& file, RecordOptions options)
    : impl_(std::make_unique<Impl>(world, file, std::move(options))) {}

Recorder::~Recorder() = default;

void Recorder::CatchUp() { impl_->CatchUp(); }

}  // namespace tickwork
