// Writing a recording. Its first record is a map with the start, each frame is a list with what it changed, and a
// later map is a state that the host made between frames.

#include <cerrno>
#include <fstream>

#include "base/fail.h"
#include "base/files.h"
#include "state/container.h"
#include "state/document.h"
#include "state/encoding.h"
#include "state/observer.h"
#include "state/rehearsal.h"
#include "tickwork/state/replay.h"

namespace tickwork {

class Recorder::Impl final : public state::Observer {
public:
    Impl(World& world, const std::filesystem::path& file, RecordOptions options)
        : Observer(world),
          path_(file),
          options_(options),
          diagnostics_(world.options().diagnostics),
          changes_(runtime_) {
        const ProjectSettings& settings = world.project().settings();
        Value::List overrides{Value::List{"seed", std::to_string(world.options().seed.value_or(settings.seed))},
                              Value::List{"scene", Value(settings.scene).ToString()}};
        for (const auto& [name, value] : runtime_.data().overrides) overrides.emplace_back(Value::List{name, value});
        Value::Map start = StateEntries();
        start.emplace_back("from_start", options.from_start);
        start.emplace_back("with_tests", runtime_.data().with_tests);
        start.emplace_back("settings", std::move(overrides));
        RequireWritable(file);
        file_.open(file, std::ios::binary);
        if (!file_) FailToRecord();
        Append(state::FileHeader(state::FileKind::Recording) + state::Record(state::Encode(start)));
    }

    void CatchUp() {
        const bool replaced = runtime_.layout != layout_ || runtime_.options.diagnostics != diagnostics_;
        if (replaced || (options_.host_edits && Checksum(world_) != checksum_))
            Append(state::Record(state::Encode(StateEntries())));
    }

    void BeforeFrame(Duration length) override {
        CatchUp();
        length_ = length;
        input_ = state::CaptureWaitingInput(runtime_);
    }

    void AfterFrame() override {
        checksum_ = Checksum(world_);
        Value::List frame{length_.count(), checksum_, std::move(input_), Value()};
        if (!options_.light) frame.back() = Packed(state::Encode(changes_.Capture()), last_delta_);
        if (const std::string loaded = state::Rehearsal::LoadedBy(world_); !loaded.empty())
            frame.emplace_back(state::ToBytes(loaded));
        changes_.Clear();
        layout_ = runtime_.layout;
        Append(state::Record(state::Encode(frame)));
    }

private:
    Value::Map StateEntries() {
        Value::Map entries{{"diagnostics", diagnostics_ = runtime_.options.diagnostics},
                           {"slots", state::Rehearsal::SlotsOf(world_)},
                           {"state", Packed(state::EncodeWithoutWaitingInput(runtime_), last_state_)},
                           {"light", options_.light}};
        checksum_ = Checksum(world_);
        changes_.Clear();
        last_delta_.clear();
        layout_ = runtime_.layout;
        return entries;
    }

    /// Compressed against `previous`, whose place it takes unless the recording is light.
    Value::Bytes Packed(std::string bytes, std::string& previous) const {
        Value::Bytes packed = state::ToBytes(state::Compress(bytes, previous));
        if (!options_.light) previous = std::move(bytes);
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
    bool diagnostics_;
    state::ChangeTracker changes_;
    std::string last_state_;  ///< Encoded, as is the next.
    std::string last_delta_;
    std::uint64_t checksum_ = 0;  ///< As of the last record.
    std::uint64_t layout_ = 0;
    Duration length_{};
    Value::List input_;
};

Recorder::Recorder(World& world, const std::filesystem::path& file, RecordOptions options)
    : impl_(std::make_unique<Impl>(world, file, options)) {}

Recorder::~Recorder() = default;

void Recorder::CatchUp() { impl_->CatchUp(); }

}  // namespace tickwork
