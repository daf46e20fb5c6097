#pragma once

#include <optional>
#include <string>
#include <vector>

#include "world/modules.h"

namespace tickwork::state {

/// Entities that were taken out of the world together, with all their state.
class Suspension {
public:
    /// Takes the chunk's root entities and their descendants, after their OnDeactivate; nothing if there are none.
    /// One that was given a parent outside the chunk stays with that parent.
    static std::optional<Suspension> Take(World& world, const std::string& chunk);
    /// Puts them back, last in entity order, with OnRestored and then OnActivate. Returns how many there were.
    std::size_t Resume(World& world) const;
    /// Lets go of what the world keeps for them, since they will never come back.
    void Forget(World& world) const;

    [[nodiscard]] bool Keeps(std::int64_t id) const;
    /// Keeps automatic ids away from these entities' own, or lets go again.
    void ReserveIds(World& world, bool reserved) const;

    [[nodiscard]] Value Save(bool annotated) const;
    static Suspension Load(const Value& saved);
    [[nodiscard]] std::uint64_t checksum() const { return checksum_; }

private:
    struct IdRange {
        std::int64_t first = 0;
        std::int64_t last = 0;
    };

    Suspension() = default;
    explicit Suspension(detail::ChunkPart part);

    std::string packed_;  ///< Their document, encoded and compressed.
    std::uint64_t checksum_ = 0;
    std::vector<IdRange> ids_;
    /// An annotation, so kept apart from the document: by an entity's place in it, the list of its overrides.
    Value::List overrides_;
};

}  // namespace tickwork::state
