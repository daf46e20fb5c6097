#pragma once

#include <chrono>
#include <cstdint>
#include <fstream>
#include <string>
#include <unordered_map>
#include <vector>

#include "tickwork/world/profiler.h"

namespace tickwork::cli {

/// The time in a component type's callbacks, less that of the callbacks which they caused.
struct TypeCost {
    std::string type;
    std::chrono::nanoseconds time{0};
    std::int64_t calls = 0;
};

/// Streams spans to a file as Chrome trace JSON, and adds up what each type costs.
class Trace final : public Profiler {
public:
    /// Throws Error if the file cannot be written.
    explicit Trace(std::string path);

    void Begin(const Span& span) override;
    void End() override;

    /// Completes the file. Throws Error if any of it could not be written.
    void Close();
    /// Whether the file stopped growing at its limit. The costs still cover the whole run.
    [[nodiscard]] bool full() const { return written_ > kMostBytes; }
    /// The costliest first.
    [[nodiscard]] std::vector<TypeCost> Costs() const;

    static constexpr std::uint64_t kMostBytes = std::uint64_t{512} << 20U;  ///< About what a viewer can open.

private:
    using Clock = std::chrono::steady_clock;

    struct Open {
        std::string event;  ///< JSON members, made while the entity can surely be read; empty if it is not recorded.
        const Type* type = nullptr;
        Clock::time_point entered;  ///< Before the trace's own work,
        Clock::time_point start;    ///< and after it.
        Clock::duration in_children{0};
    };

    void Check();

    std::string path_;
    std::ofstream file_;
    std::uint64_t written_ = 0;
    Clock::time_point origin_ = Clock::now();
    std::vector<Open> open_;
    std::unordered_map<const Type*, TypeCost> costs_;
};

}  // namespace tickwork::cli
