#include "tickwork/state/replay.h"

#include "base/files.h"
#include "base/hash.h"
#include "reflect/encoding.h"
#include "state/compare.h"
#include "state/container.h"
#include "state/deltas.h"
#include "state/rehearsal.h"
#include "state/save_file.h"
#include "world/modules.h"

namespace tickwork {
namespace {

/// The items of a frame's record.
enum FrameItem : std::uint8_t { kLength, kChecksum, kInput, kChanges, kLoaded };

}  // namespace

class Replay::Impl {
public:
    explicit Impl(const std::filesystem::path& file) : path(file), bytes_(ReadFile(file)) {
        Guarded([&] {
            container = state::OpenContainer(bytes_);
            if (container.kind != state::FileKind::Recording) Fail("it is a save; `run --load` resumes one");
            start_ = detail::Decode(container.records.front());
            load_options.with_tests = start_["with_tests"].As<bool>();
            for (const Value& setting : start_["settings"].As<Value::List>()) {
                const auto& pair = setting.As<Value::List>();
                if (pair.size() != 2) Fail("a setting is impossible");
                load_options.settings.emplace_back(pair[0].As<std::string>(), pair[1].As<std::string>());
            }
            for (const std::string_view record : container.records)
                frame_count += detail::Decode(record).If<Value::List>() != nullptr ? 1 : 0;
        });
    }

    World& Begin(Project project, WorldOptions options) {
        options.start = Start::Nothing;
        options.seed.reset();
        world_ = std::make_unique<World>(std::move(project), std::move(options));
        if (container.version == 1) detail::SetReplaysVersion1(world_->runtime());
        next_ = first_delta_ = 1;
        expected_.clear();
        divergence.reset();
        if (!Guarded([&] { return start_["from_start"].As<bool>(); })) {
            Guarded([&] { Adopt(start_); });
        } else {
            Guarded([&] { ReadState(start_); });
            detail::StartWorld(*world_);
            Guarded([&] { CheckWholeState(0, Hash(expected_), true); });
        }
        Guarded([&] { AdoptEdits(); });
        return *world_;
    }

    bool Step() {
        if (!world_) Fail("call Replay::Begin before Replay::Step");
        if (divergence || next_ == container.records.size()) return false;
        Guarded([&] {
            const Value record = detail::Decode(container.records[next_++]);
            const auto& items = record.As<Value::List>();
            if (items.size() < kLoaded) Fail("a frame is incomplete");
            const std::int64_t frame = world_->frame();
            detail::ApplyWaitingInput(*world_, items[kInput].As<Value::List>());
            state::Rehearsal::Supply(
                *world_, items.size() > kLoaded ? std::string(detail::ToText(items[kLoaded].As<Value::Bytes>())) : "");
            world_->RunFrame(Duration(items[kLength].AsInteger()));

            Check(frame, items[kChecksum].As<std::uint64_t>(), items[kChanges]);
            AdoptEdits();
        });
        return true;
    }

    std::filesystem::path path;
    state::Container container;
    LoadOptions load_options;
    std::int64_t frame_count = 0;
    std::optional<Divergence> divergence;

private:
    template <class Action>
    std::invoke_result_t<Action> Guarded(Action action) const {
        return state::WithFile(path, "cannot replay it", action);
    }

    void ReadState(const Value& record) {
        const std::string_view previous = record["light"].As<bool>() ? std::string_view() : expected_;
        expected_ = state::Decompress(detail::ToText(record["state"].As<Value::Bytes>()), previous);
        world_->set_diagnostics(record["diagnostics"].As<bool>());
        state::Rehearsal::Begin(*world_, record["slots"].As<Value::List>());
    }

    void Adopt(const Value& record) {
        ReadState(record);
        detail::ApplyWorld(*world_, detail::Decode(expected_), {.waking = detail::Waking::Resources});
    }

    void AdoptEdits() {
        for (; !divergence && next_ < container.records.size(); ++next_) {
            const Value record = detail::Decode(container.records[next_]);
            if (record.If<Value::Map>() == nullptr) return;
            Adopt(record);
            first_delta_ = next_ + 1;
        }
    }

    /// `changes` is null in a light recording.
    void Check(std::int64_t frame, std::uint64_t checksum, const Value& changes) {
        if (container.version == 1) {  // Each frame has the whole state, and its hash.
            if (!changes.is_null())
                expected_ = state::Decompress(detail::ToText(changes.As<Value::Bytes>()), expected_);
            CheckWholeState(frame, checksum, !changes.is_null());
        } else if (Checksum(*world_) != checksum) {
            divergence = {frame};
            if (!changes.is_null()) divergence->differences = FindDifferences();
        }
    }

    /// The deltas are read only now, so a replay that matches never pays for them.
    std::vector<Difference> FindDifferences() {
        state::RecordedState recorded(detail::Decode(expected_));
        std::string delta;
        for (std::size_t i = first_delta_; i < next_; ++i) {
            const Value frame = detail::Decode(container.records[i]);
            const auto& changes = frame.As<Value::List>()[kChanges].As<Value::List>();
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
        divergence = {frame};
        if (has_state)
            divergence->differences =
                state::Compare(detail::Decode(expected_), detail::Decode(actual), state::kMostDifferences);
    }

    std::string bytes_;
    Value start_;
    std::unique_ptr<World> world_;
    std::size_t next_ = 1;
    std::string expected_;         ///< The last whole state that was recorded, encoded.
    std::size_t first_delta_ = 1;  ///< The record after it.
};

Replay::Replay(const std::filesystem::path& file) : impl_(std::make_unique<Impl>(file)) {}
Replay::~Replay() = default;

LoadOptions Replay::load_options() const { return impl_->load_options; }
std::int64_t Replay::frame_count() const { return impl_->frame_count; }
bool Replay::cut_short() const { return impl_->container.cut_short; }
World& Replay::Begin(Project project, WorldOptions options) {
    return impl_->Begin(std::move(project), std::move(options));
}
bool Replay::Step() { return impl_->Step(); }
const std::optional<Divergence>& Replay::divergence() const { return impl_->divergence; }

}  // namespace tickwork
