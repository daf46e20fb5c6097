// The heap and its collector, without a compiler.

#include <map>

#include <gtest/gtest.h>

#include "script/run/collector.h"
#include "tickwork/base/random.h"

namespace tickwork::script {
namespace {

/// A program with one class, `Node { Node@ next; int number; array<Node@>'s buffer; }`, and no globals.
class NodeHeap : public testing::Test {
protected:
    static constexpr std::uint32_t kNext = 4;
    static constexpr std::uint32_t kNumber = 8;
    static constexpr std::uint32_t kItems = 12;

    NodeHeap() {
        Program::AddMember(node, {{"next"}, node.handle});
        Program::AddMember(node, {{"number"}, program.core.int32});
        Program::AddMember(node, {{"items"}, program.core.null});
    }

    Offset NewNode(int number, Offset next = 0) {
        const Offset object = heap.NewObject(node);
        heap.Store(object + kNumber, number);
        heap.Store(object + kNext, next);
        return object;
    }

    Program program;
    DataType& node = program.AddType(TypeKind::Class, {"Node"});
    Heap::View view;
    Heap heap{program, view};
};

TEST_F(NodeHeap, ReusesOnlyWhatCannotBeReached) {
    const Offset garbage = NewNode(1);
    heap.Store(garbage + kNext, garbage);
    const Offset tail = NewNode(2);
    const Offset buffer = heap.NewBuffer(*node.handle, 100);
    heap.Store(buffer + kBufferItems + (99 * sizeof(Offset)), tail);
    const Offset head = NewNode(3);
    heap.Store(head + kItems, buffer);

    CollectGarbage(heap, std::array{head, Offset{0}});
    const std::size_t size = heap.bytes_in_use();
    EXPECT_EQ(heap.NewObject(node), garbage);
    EXPECT_EQ(heap.Load<Offset>(garbage + kNext), 0);
    EXPECT_EQ(heap.NewObject(node), size);
    EXPECT_EQ(heap.Load<int>(tail + kNumber), 2);
}

TEST_F(NodeHeap, FollowsAChainOfAnyLength) {
    Offset head = 0;
    for (int i = 0; i < 1'000'000; ++i) head = NewNode(i, head);
    const std::size_t size = heap.bytes_in_use();
    CollectGarbage(heap, std::array{head});
    EXPECT_EQ(heap.NewObject(node), size);
    CollectGarbage(heap, {});
    EXPECT_LT(heap.bytes_in_use(), size / 4);
}

TEST_F(NodeHeap, WritesNothingWhenItCollects) {
    const Offset kept = NewNode(1);
    for (int i = 0; i < 100; ++i) NewNode(i);
    store::Runs written;
    heap.TakeWritten(written);
    CollectGarbage(heap, std::array{kept});
    heap.Store(kept + kNumber, 5);
    heap.TakeWritten(written);
    EXPECT_EQ(written, (store::Runs{{kept / kBlockAlignment, (kept / kBlockAlignment) + 1}}));
}

TEST_F(NodeHeap, FindsAWriteWithoutAMark) {
    const Offset object = NewNode(1);
    Heap::Version version;
    heap.Commit(version);
    heap.Store(object + kNumber, 2);
    EXPECT_EQ(heap.FindUnmarked(), std::nullopt);
    heap.Commit(version);
    view.bytes[object + kNumber] = std::byte{3};
    EXPECT_EQ(heap.FindUnmarked(), object);
}

TEST_F(NodeHeap, KeepsEveryLiveBlockThroughCollectionsAndRestores) {
    using Live = std::map<Offset, std::uint32_t>;  // A buffer of bytes, and what each of them is.
    RandomGenerator random;
    Live live;
    std::vector<std::pair<Heap::Version, Live>> moments;
    for (int round = 0; round < 300; ++round) {
        for (int i = 0; i < 20; ++i) {
            const auto size = static_cast<std::uint32_t>(random.Between(1, i % 5 == 0 ? 2000 : 60));
            const Offset buffer = heap.NewBuffer(*program.core.uint8, size);
            live[buffer] = static_cast<std::uint32_t>(random.Between(1, 255));
            std::memset(heap.Edit(buffer + kBufferItems, size), static_cast<int>(live[buffer]), size);
        }
        std::erase_if(live, [&](const auto& /*block*/) { return random.Between(0, 3) == 0; });
        std::vector<Offset> roots;
        for (const auto& block : live) roots.push_back(block.first);
        if (round % 3 == 0) CollectGarbage(heap, roots);
        heap.Commit(moments.emplace_back(Heap::Version(), live).first);
        if (round % 7 == 0) {
            const auto& moment = moments[static_cast<std::size_t>(random.Between(0, round))];
            heap.Restore(moment.first);
            live = moment.second;
        }
        for (const auto& [buffer, filler] : live) {
            const std::span bytes(heap.Read(buffer + kBufferItems), heap.BytesOf(buffer) - kBufferItems);
            ASSERT_EQ(std::ranges::count(bytes, static_cast<std::byte>(filler)), std::ssize(bytes)) << round;
        }
    }
}

}  // namespace
}  // namespace tickwork::script
