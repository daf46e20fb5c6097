// Writing a recording. Its first record is a map with the start, each frame is a list, and a later map is a state
// that the host made between frames.

#include <cerrno>
#include <fstream>

#include "base/fail.h"
#include "base/files.h"
#include "base/hash.h"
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
        : Observer(world), path_(file), options_(options), diagnostics_(world.options().diagnostics) {
        const ProjectSettings& settings = world.project().settings();
        Value::List overrides{Value::List{"seed", std::to_string(settings.seed)},
                              Value::List{"scene", Value(settings.scene).ToString()}};
        for (const auto& [name, value] : runtime_.data().overrides) overrides.emplace_back(Value::List{name, value});
        Value::Map start = StateEntries(Current());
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
        if (!replaced && !options_.host_edits) return;
        std::string current = Current();
        if (replaced || current != previous_) Append(state::Record(state::Encode(StateEntries(std::move(current)))));
    }

    void BeforeFrame(Duration length) override {
        CatchUp();
        length_ = length;
        input_ = state::CaptureWaitingInput(runtime_);
    }

    void AfterFrame() override {
        std::string current = Current();
        Value::List frame{length_.count(), Hash(current), std::move(input_), Value()};
        if (!options_.light) frame.back() = state::ToBytes(state::Compress(current, previous_));
        if (const std::string loaded = state::Rehearsal::LoadedBy(world_); !loaded.empty())
            frame.emplace_back(state::ToBytes(loaded));
        previous_ = std::move(current);
        layout_ = runtime_.layout;
        Append(state::Record(state::Encode(frame)));
    }

private:
    std::string Current() { return state::EncodeWithoutWaitingInput(runtime_); }

    Value::Map StateEntries(std::string current) {
        Value::Map entries{{"diagnostics", diagnostics_ = runtime_.options.diagnostics},
                           {"slots", state::Rehearsal::SlotsOf(world_)}};
        entries.emplace_back("state",
                             state::ToBytes(state::Compress(current, options_.light ? std::string_view() : previous_)));
        entries.emplace_back("light", options_.light);
        previous_ = std::move(current);
        layout_ = runtime_.layout;
        return entries;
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
    std::string previous_;  ///< The encoded state as of the last record.
    std::uint64_t layout_ = 0;
    Duration length_{};
    Value::List input_;
};

Recorder::Recorder(World& world, const std::filesystem::path& file, RecordOptions options)
    : impl_(std::make_unique<Impl>(world, file, options)) {}

Recorder::~Recorder() = default;

void Recorder::CatchUp() { impl_->CatchUp(); }

}  // namespace tickwork
