#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

#include "store/heap.h"
#include "store/map.h"
#include "tickwork/base/time.h"
#include "world/project/keys.h"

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
};

/// Every hook, by its serial, which gives the order of creation.
class Agenda {
public:
    using Serial = std::uint64_t;

    struct Version {
        std::array<store::MapVersion, 5> maps;
        Serial next_serial = 1;
    };

    /// The texts of topics are kept in `heap`.
    explicit Agenda(store::Heap& heap) : heap_(&heap) {}

    void Add(Serial serial, const Hook& hook, std::string_view topic = {});
    void Erase(Serial serial);
    /// Moves a repeating timer on by its period.
    void Repeat(Serial serial);

    // These two hold until the next change.
    [[nodiscard]] const Hook* Find(Serial serial) const;
    [[nodiscard]] std::string_view TopicOf(Serial serial) const;

    // These give 0 when there is none.
    [[nodiscard]] Serial Next(Serial after) const;
    [[nodiscard]] Serial FirstDue(Duration now) const;
    [[nodiscard]] Serial NextListener(std::string_view topic, Serial after) const;
    [[nodiscard]] Serial FirstSubscription(Owner owner, std::string_view topic) const;
    [[nodiscard]] Serial NextOf(Owner owner, Serial after) const;

    [[nodiscard]] std::size_t size() const { return hooks_.size(); }
    [[nodiscard]] std::size_t timer_count() const { return by_due_.size(); }

    void Commit(Version& into);
    void Restore(const Version& version);

    Serial next_serial = 1;

private:
    /// A hook's place in an index: by `group`, and within it in order of creation.
    template <class Group>
    struct Indexed {
        Group group;
        Serial serial;

        auto operator<=>(const Indexed&) const = default;
    };
    struct OwnTopic {
        Owner owner;
        std::uint64_t topic_hash;

        auto operator<=>(const OwnTopic&) const = default;
    };
    struct Stored : Hook {
        store::Heap::Offset topic = 0;
        std::uint32_t topic_size = 0;
    };

    [[nodiscard]] std::string_view TopicOf(const Stored& hook) const;
    template <class Group>
    static Serial NextIn(const store::Map<Indexed<Group>>& index, Group group, Serial after);
    template <class Group>
    [[nodiscard]] Serial NextOn(std::string_view topic, const store::Map<Indexed<Group>>& index, Group group,
                                Serial after) const;

    store::Heap* heap_;
    store::Map<Serial, Stored> hooks_;
    store::Map<Indexed<Duration>> by_due_;
    store::Map<Indexed<Owner>> by_owner_;
    store::Map<Indexed<std::uint64_t>> by_topic_hash_;
    store::Map<Indexed<OwnTopic>> by_own_topic_;

    auto maps() { return std::tie(hooks_, by_due_, by_owner_, by_topic_hash_, by_own_topic_); }
};

}  // namespace tickwork::detail
