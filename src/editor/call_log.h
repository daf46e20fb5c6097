#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tickwork/editor/timeline.h"
#include "tickwork/world/profiler.h"

namespace tickwork::editor {

/// What ran in each of a timeline's frames. It is the world's profiler while it exists, and passes all on to the
/// host's.
class CallLog final : public Profiler {
public:
    explicit CallLog(World& world);
    CallLog(const CallLog&) = delete;
    CallLog& operator=(const CallLog&) = delete;
    virtual ~CallLog();

    /// Notes what `run` calls as the calls of that frame.
    void Record(std::int64_t frame, const std::function<void()>& run);
    /// Forgets the frames before `first`, and those from `end` on.
    void Trim(std::int64_t first, std::int64_t end);
    [[nodiscard]] std::span<const TimelineCall> CallsOf(std::int64_t frame) const;

private:
    using Clock = std::chrono::steady_clock;

    struct Open {
        std::size_t index;
        Clock::time_point start;
    };

    void Begin(const Span& span) override;
    void End() override;
    /// Types go with their project, which a reload replaces.
    std::string_view Kept(std::string_view text);

    World& world_;
    Profiler* host_;
    std::map<std::int64_t, std::vector<TimelineCall>> calls_;
    std::set<std::string, std::less<>> texts_;
    std::vector<TimelineCall>* recording_ = nullptr;
    std::vector<Open> open_;
};

}  // namespace tickwork::editor
