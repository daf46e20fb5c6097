#pragma once

// Hashes one *unit* of the heap: an object, and all that it holds without a handle. See checksum.h.

#include <optional>
#include <unordered_map>
#include <vector>

#include "script/bind/vm.h"
#include "store/column.h"

namespace tickwork::script {

/// By granule, the unit that last read it. An entry may be stale, which costs only a needless hashing.
class UnitMap {
public:
    static constexpr std::uint32_t kNone = 0;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
    void Resize(std::uint32_t granules) { entries_.resize(granules); }
    [[nodiscard]] std::uint32_t OfGranule(std::uint32_t granule) const { return entries_[granule] & ~kShared; }
    [[nodiscard]] std::uint32_t At(Offset block) const { return OfGranule(block / kBlockAlignment); }
    /// Whether a shared unit starts there.
    [[nodiscard]] bool IsShared(Offset object) const { return (entries_[object / kBlockAlignment] & kShared) != 0; }

    void Claim(std::uint32_t unit, Offset block, std::size_t bytes) {
        std::fill_n(entries_.begin() + (block / kBlockAlignment), (bytes + kBlockAlignment - 1) / kBlockAlignment,
                    unit);
    }
    void SetShared(Offset object, std::uint32_t unit) { entries_[object / kBlockAlignment] = unit | kShared; }

private:
    static constexpr std::uint32_t kShared = 1U << 31U;

    std::vector<std::uint32_t> entries_;
};

/// What a unit holds, with nothing in `hash` that depends on addresses or that can change without a write.
struct UnitContents {
    /// To an object that is, or must become, a shared unit.
    struct Link {
        Offset target = 0;
        bool is_handle = false;  ///< If not, the object is held in place, and is a unit only for another reason.
        bool operator==(const Link&) const = default;
    };

    std::uint64_t hash = 0;
    /// Of its functions and tasks alone, which a save lists with the shared objects; or 0.
    std::uint64_t functions = 0;
    bool has_function_field = false;
    bool has_tasks = false;
    bool is_large = false;  ///< See UnitHasher::IsLarge.
    // In the order in which they were met.
    std::vector<Link> links;
    std::vector<detail::EntityHandle> entities;
    std::vector<Offset> components;  ///< Those of scripts that it has handles to.
};

class UnitHasher {
public:
    UnitHasher(Vm& vm, UnitMap& map) : vm_(vm), heap_(vm.heap()), map_(map) {}

    /// Claims for `unit` all that it reads. The result holds until the next call.
    const UnitContents& Hash(std::uint32_t unit, Offset object);

private:
    enum class Op : std::uint8_t { Bytes, Float, Double, String, Entity, Proxy, Variant, Owned, Handle, Function };

    struct Step {
        Op op = Op::Bytes;
        bool is_injected = false;
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
    };
    using Steps = std::vector<Step>;

    /// How to read a type, worked out on first use.
    struct Plan {
        std::uint64_t name = 0;  ///< Its hash.
        Steps value;
        Steps members;  ///< Of a Class.
    };

    /// A long array is a unit of its own, so that a write beside it does not have it read again.
    [[nodiscard]] bool IsLarge(Offset object) const;
    const Plan& PlanOf(const DataType& type);
    /// Its hash.
    std::uint64_t NameOf(const Function& function);
    void AddSteps(const DataType& type, std::uint32_t offset, Steps& steps) const;

    void Run(const Steps& steps, const std::byte* bytes, bool skips_injected = false);
    void AddObject(Offset object);
    void AddItems(Offset array);
    void AddEntries(Offset dictionary);
    void AddOwned(Offset object);
    void AddHandle(Offset object);
    void AddComponent(const Component& component);
    void AddEntity(Entity entity);
    void AddFunction(Offset value);
    void AddHeld(Offset component);
    void AddFrames(Offset outermost);
    void AddVariant(Variant variant);
    void AddText(String text);

    void AddBytes(const void* bytes, std::size_t size);
    template <class T>
    void Add(T plain) {
        AddBytes(&plain, sizeof(plain));
    }

    Vm& vm_;
    const Heap& heap_;
    UnitMap& map_;
    std::vector<std::unique_ptr<Plan>> plans_;                         ///< By a type's id.
    std::unordered_map<std::uint32_t, std::uint64_t> function_names_;  ///< Their hashes, by id.

    std::uint32_t unit_ = 0;
    UnitContents contents_;
    store::Column<char> bytes_;
};

}  // namespace tickwork::script
