#pragma once

#include <cstdint>
#include <map>
#include <memory_resource>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/time.h"
#include "world/keys.h"

namespace tickwork::detail {

/// Names a component in a way that outlasts compaction.
struct Owner {
    std::uint32_t slot = 0;
    Key key = 0;

    auto operator<=>(const Owner&) const = default;
};

/// A timer or a subscription. It names an owner and a method and holds no closure, so it can be saved.
struct Hook {
    static constexpr std::uint32_t kHeld = ~0U;

    Owner owner;
    std::uint32_t method = kHeld;  ///< An index in the owner's described methods, unless its Backend holds a function.
    bool is_timer = true;
    Duration due{};
    Duration period{};  ///< 0 unless it repeats.
    std::string topic;
};

/// Every hook, by its serial, which gives the order of creation.
class Agenda {
public:
    using Serial = std::uint64_t;

    Agenda() = default;
    Agenda(const Agenda& other) { *this = other; }
    Agenda& operator=(const Agenda& other);
    ~Agenda() = default;

    void Add(Serial serial, Hook hook);
    void Erase(Serial serial);
    /// Moves a repeating timer on by its period.
    void Repeat(Serial serial);

    [[nodiscard]] const Hook* Find(Serial serial) const;
    // These give 0 when there is none.
    [[nodiscard]] Serial FirstDue(Duration now) const;
    [[nodiscard]] Serial NextListener(std::string_view topic, Serial after) const;
    [[nodiscard]] Serial FirstSubscription(Owner owner, std::string_view topic) const;
    [[nodiscard]] Serial NextOf(Owner owner, Serial after) const;

    [[nodiscard]] const auto& hooks() const { return hooks_; }
    [[nodiscard]] std::size_t timer_count() const { return by_due_.size(); }

    Serial next_serial = 1;

private:
    struct Listeners {
        std::set<Serial> in_order;
        std::set<std::pair<Owner, Serial>> by_owner;
    };

    std::pmr::unsynchronized_pool_resource nodes_;  ///< So that a steady stream of timers allocates nothing.
    std::pmr::map<Serial, Hook> hooks_{&nodes_};
    std::pmr::set<std::pair<Duration, Serial>> by_due_{&nodes_};
    std::pmr::set<std::pair<Owner, Serial>> by_owner_{&nodes_};
    std::map<std::string, Listeners, std::less<>> by_topic_;
};

}  // namespace tickwork::detail
