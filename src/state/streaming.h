#pragma once

#include <deque>
#include <map>
#include <memory>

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
        std::optional<detail::Arrival> arrival;  ///< Unless its scene has been here before, or it has none.
        bool started = false;
        bool over = false;
    };

    struct Shelved {
        bool scene_loaded = false;  ///< If not, these are only entities that wandered in.
        std::vector<std::shared_ptr<const Suspension>> parts;
    };
    using Shelf = std::map<std::string, Shelved, std::less<>>;
    struct Version;

    void Run(Stage stage) override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;
    void Snapshot(std::unique_ptr<SystemSnapshot>& into) override;
    void Restore(const SystemSnapshot* from, const Restoration& restoration) override;
    std::optional<std::uint64_t> Checksum() override;
    [[nodiscard]] Value::List SaveJobs() const;
    void LoadJobs(const Value::List& jobs);
    /// For any change to it.
    Shelf& EditShelf();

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

    World& world_;
    const ChunkSettings& settings_;
    Grid grid_;
    std::deque<std::shared_ptr<Job>> jobs_;  ///< Shared, because a callback may cancel the job that runs it.
    std::vector<std::string> to_suspend_;
    std::deque<std::string> out_of_reach_;  ///< Suspended one a frame, to keep frames even.
    Shelf shelved_;
    // What snapshots and checksums have made of it since it last changed.
    std::shared_ptr<const Shelf> shared_shelf_;
    std::optional<std::uint64_t> shelf_checksum_;
};

}  // namespace tickwork::state
