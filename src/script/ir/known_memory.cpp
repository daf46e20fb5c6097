#include "script/ir/known_memory.h"

#include <algorithm>

namespace tickwork::script::ir {
namespace {

constexpr std::size_t kMaxFacts = 48;

template <class Fact>
void Remember(std::vector<Fact>& facts, const Fact& fact) {
    if (facts.size() == kMaxFacts) facts.erase(facts.begin());
    facts.push_back(fact);
}

template <class Fact>
bool Knows(const std::vector<Fact>& facts, const Fact& fact) {
    return std::ranges::find(facts, fact) != facts.end();
}

}  // namespace

KnownMemory::Place KnownMemory::PlaceOf(const Instruction& access) {
    const Register index = access.index();
    return {access.operands.front(), index,        access.displacement, index == Register::None ? 1 : access.scale,
            access.storage,          access.region};
}

bool KnownMemory::MayOverlap(const Place& a, const Place& b) {
    // The collector knows where each Ref lies, so no place is read both as one and as a number.
    if ((a.storage == Storage::Ref) != (b.storage == Storage::Ref)) return false;
    const auto may_be_unknown = [](Region region) { return region != Region::Array && region != Region::Fixed; };
    const bool has_unknown = a.region == Region::Unknown || b.region == Region::Unknown;
    if (has_unknown ? !may_be_unknown(a.region) || !may_be_unknown(b.region) : a.region != b.region) return false;
    // Blocks do not overlap one another, so it is enough to compare two places as if they were in the same one.
    if (a.index != b.index || a.scale != b.scale) return true;
    return a.displacement < b.displacement + SizeOf(b.storage) && b.displacement < a.displacement + SizeOf(a.storage);
}

Register KnownMemory::Load(const Instruction& load) {
    const Place place = PlaceOf(load);
    const auto found = std::ranges::find(contents_, place, &Content::place);
    if (found != contents_.end()) return found->value;
    Remember(contents_, {place, load.result()});
    return Register::None;
}

void KnownMemory::Store(Instruction& store) {
    Forget(store);
    const Place place = PlaceOf(store);
    // A narrower store may cut its value.
    if (store.storage >= Storage::I32) Remember(contents_, {place, store.operands.back()});
    if (place.index != Register::None) return;
    const Granule granule{place.block, place.displacement / kBlockAlignment};
    if (Knows(marked_, granule)) {
        store.marks = false;
    } else {
        Remember(marked_, granule);
    }
}

void KnownMemory::Forget(const Instruction& instruction) {
    if (instruction.opcode == Opcode::Store) {
        const Place place = PlaceOf(instruction);
        std::erase_if(contents_, [&](const Content& known) { return MayOverlap(known.place, place); });
    } else if (instruction.is_opaque()) {
        std::erase_if(contents_, [](const Content& known) { return known.place.region != Region::Fixed; });
        marked_.clear();  // The callee may take a snapshot.
    }
}

void KnownMemory::Intersect(const KnownMemory& other) {
    std::erase_if(contents_, [&](const Content& known) { return !Knows(other.contents_, known); });
    std::erase_if(marked_, [&](const Granule& known) { return !Knows(other.marked_, known); });
}

}  // namespace tickwork::script::ir
