#pragma once

#include <deque>
#include <map>
#include <memory>

#include "state/arrival.h"
#include "state/grid.h"
#include "state/suspension.h"

namespace tickwork::state {

/// The queue of chunks that are to arrive or leave, and the store of those that are suspended.
class Streaming final : public System, private detail::Streamer {
public:
    explicit Streaming(World& world);

private:
    struct Job {
        std::string chunk;
        std::int64_t budget = 0;
        std::optional<Arrival> arrival;  ///< Unless its scene has been here before, or it has none.
        bool started = false;
        bool over = false;
    };

    struct Shelved {
        bool scene_loaded = false;  ///< If not, these are only entities that wandered in.
        std::vector<Suspension> parts;
    };

    void Run(Stage stage) override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;

    void Stream(std::string_view chunk, int budget) override;
    void Suspend(std::string_view chunk) override;
    bool Hurry(std::string_view chunk) override;
    void Forget(std::optional<std::string_view> chunk) override;
    [[nodiscard]] bool Keeps(std::int64_t id) const override;
    [[nodiscard]] bool IsStreaming() const override;
    [[nodiscard]] detail::MissingGround GroundMissingAt(vec3 position, std::string_view chunk) const override;

    [[nodiscard]] std::shared_ptr<Job> JobFor(std::string_view chunk) const;
    std::shared_ptr<Job> Enqueue(const std::string& chunk, std::int64_t budget);
    std::int64_t Advance(const std::shared_ptr<Job>& job, std::int64_t budget);
    void Cancel(const std::shared_ptr<Job>& job);
    void End(const std::shared_ptr<Job>& job, std::string_view topic, int id);
    void Publish(const Job& job, std::string_view topic, int id);
    void RunSuspensions();
    void Shelve(const std::string& chunk);

    Runtime& runtime_;
    const ChunkSettings& settings_;
    Grid grid_;
    std::deque<std::shared_ptr<Job>> jobs_;  ///< Shared, because a callback may cancel the job that runs it.
    std::vector<std::string> to_suspend_;
    std::deque<std::string> out_of_reach_;  ///< Suspended one a frame, to keep frames even.
    std::map<std::string, Shelved, std::less<>> shelved_;
};

}  // namespace tickwork::state
