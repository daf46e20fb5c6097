#include "script/bind/held.h"

#include <vector>

namespace tickwork::script {
namespace {

// The members of a node. A *link* is where the Ref to a node lies.
constexpr std::uint32_t kHeldObject = 4;
constexpr std::uint32_t kHeldSerial = 8;
constexpr std::uint32_t kHeldLess = 16;
constexpr std::uint32_t kHeldGreater = 20;

std::uint64_t SerialOf(const Heap& heap, Offset node) { return heap.Load<std::uint64_t>(node + kHeldSerial); }

/// It scatters serials, and gives no two the same.
std::uint64_t RankOf(std::uint64_t serial) {
    constexpr std::uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
    const std::uint64_t scattered = serial * kGoldenRatio;
    return (scattered ^ (scattered >> 32U)) * kGoldenRatio;
}

/// Whether a node of the first serial lies above one of the second.
bool Outranks(std::uint64_t a, std::uint64_t b) { return RankOf(a) > RankOf(b); }

/// The link to the serial's node if there is one, and otherwise the link at which that belongs.
Offset FindLink(const Heap& heap, Offset owner, std::uint64_t serial) {
    Offset link = owner + kHeld;
    for (Offset node = 0; (node = heap.Load<Offset>(link)) != 0 && Outranks(SerialOf(heap, node), serial);)
        link = node + (serial < SerialOf(heap, node) ? kHeldLess : kHeldGreater);
    return link;
}

Offset NodeAt(const Heap& heap, Offset link, std::uint64_t serial) {
    const auto node = heap.Load<Offset>(link);
    return node != 0 && SerialOf(heap, node) == serial ? node : 0;
}

}  // namespace

const DataType& DeclareHeld(Program& program) {
    DataType& node = program.AddType(TypeKind::Class, {"<held>"});
    // The first is a handle to any object.
    for (const auto& [name, type] : {std::pair("object", node.handle),
                                     {"serial", program.core.uint64},
                                     {"less", node.handle},
                                     {"greater", node.handle}}) {
        Program::AddMember(node, {{name}, type, &node, 0, Visibility::Hidden});
    }
    assert(node.members[1].offset == kHeldSerial && node.members[3].offset == kHeldGreater);
    return node;
}

Offset FindHeld(const Heap& heap, Offset owner, std::uint64_t serial) {
    const Offset node = NodeAt(heap, FindLink(heap, owner, serial), serial);
    return node == 0 ? 0 : heap.Load<Offset>(node + kHeldObject);
}

void ForEachHeld(const Heap& heap, Offset owner, const std::function<void(Offset, std::uint64_t, Offset)>& visit) {
    std::vector<Offset> above;
    for (auto node = heap.Load<Offset>(owner + kHeld); node != 0 || !above.empty();) {
        for (; node != 0; node = heap.Load<Offset>(node + kHeldLess)) above.push_back(node);
        node = above.back();
        above.pop_back();
        visit(node, SerialOf(heap, node), heap.Load<Offset>(node + kHeldObject));
        node = heap.Load<Offset>(node + kHeldGreater);
    }
}

void Hold(Vm& vm, Offset owner, std::uint64_t serial, Offset object) {
    Heap& heap = vm.heap();
    const Offset link = FindLink(heap, owner, serial);
    if (const Offset known = NodeAt(heap, link, serial)) return heap.Store(known + kHeldObject, object);

    auto rest = heap.Load<Offset>(link);
    const Offset node = heap.NewObject(*vm.types().held);
    heap.Store(node + kHeldObject, object);
    heap.Store(node + kHeldSerial, serial);
    heap.Store(link, node);
    // What was there is split in two below it.
    Offset less = node + kHeldLess;
    Offset greater = node + kHeldGreater;
    while (rest != 0) {
        const bool is_less = SerialOf(heap, rest) < serial;
        Offset& side = is_less ? less : greater;
        heap.Store(side, rest);
        side = rest + (is_less ? kHeldGreater : kHeldLess);
        rest = heap.Load<Offset>(side);
    }
    heap.Store(less, Offset{0});
    heap.Store(greater, Offset{0});
}

void DropHeld(Heap& heap, Offset owner, std::uint64_t serial) {
    Offset link = FindLink(heap, owner, serial);
    const Offset node = NodeAt(heap, link, serial);
    if (node == 0) return;
    // Its two sides are merged in its place.
    auto less = heap.Load<Offset>(node + kHeldLess);
    auto greater = heap.Load<Offset>(node + kHeldGreater);
    while (less != 0 && greater != 0) {
        const bool takes_less = Outranks(SerialOf(heap, less), SerialOf(heap, greater));
        Offset& top = takes_less ? less : greater;
        heap.Store(link, top);
        link = top + (takes_less ? kHeldGreater : kHeldLess);
        top = heap.Load<Offset>(link);
    }
    heap.Store(link, less != 0 ? less : greater);
}

}  // namespace tickwork::script
