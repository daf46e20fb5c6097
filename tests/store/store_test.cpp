// Each container beside a plain model of it, through seeded writes, commits and restores.

#include <map>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include "store/heap.h"
#include "store/map.h"
#include "tickwork/base/random.h"

namespace tickwork::store {
namespace {

std::vector<int> ItemsOf(const Table<int>& table) { return {table.begin(), table.end()}; }

Table<int> Filled(int size) {
    Table<int> table;
    for (int i = 0; i < size; ++i) table.Add(i);
    return table;
}

void ChangeAtRandom(Table<int>& table, RandomGenerator& random) {
    const int size = static_cast<int>(table.size());
    const auto somewhere = [&] { return static_cast<std::uint32_t>(random.Between(0, size)); };
    switch (random.Between(0, 19)) {
        case 0:
            return table.Resize(std::max(somewhere(), somewhere()));
        case 1:
            std::ranges::reverse(table.EditFrom(somewhere()));
            return;
        case 2:
        case 3:
            for (int i = random.Between(1, 3000); i > 0; --i) table.Add(random.Between(0, 999));
            return;
        case 4: {
            const std::uint32_t first = somewhere();
            std::ranges::reverse(table.Edit(store::Run{first, std::min(first + 200, table.size())}));
            return;
        }
        default:
            for (int i = random.Between(0, 1 << random.Between(0, 8)); i > 0 && size > 0; --i)
                ++table.Edit(somewhere() % table.size());
    }
}

TEST(Table, AnyVersionRestoresIntoAnyTableAndTheOtherReaderMissesNothing) {
    RandomGenerator random{1};
    std::array<Table<int>, 2> tables;
    std::array<std::vector<int>, 2> mirrors;  // Kept up from marks alone.
    std::vector<std::pair<Version, std::vector<int>>> versions(12);
    Runs written;
    for (int step = 0; step < 3000; ++step) {
        const std::size_t which = random.Between(0, 5) / 5;
        Table<int>& table = tables[which];
        ChangeAtRandom(table, random);
        ASSERT_FALSE(table.FindUnmarked());
        auto& [version, items] = versions[random.Bits() % versions.size()];
        const int action = random.Between(0, 9);
        if (action < 5) {
            version = table.Commit();
            items = ItemsOf(table);
            ASSERT_LE(version.top.get() == nullptr ? 0 : version.top.get()->depth(), 17);
        } else if (action < 7) {
            table.Restore(version);
            ASSERT_EQ(ItemsOf(table), items) << step;
        }
        if (random.Between(0, 2) > 0) continue;
        table.TakeMarks(Reader::Checksum, written);
        mirrors[which].resize(table.size());
        ForEachIndex(written, [&](std::uint32_t index) { mirrors[which][index] = table[index]; });
        ASSERT_EQ(mirrors[which], ItemsOf(table)) << step;
    }
}

TEST(Table, AVersionHoldsAndARestoreTouchesOnlyWhatChanged) {
    Table<int> table = Filled(100'000);
    const Version first = table.Commit();
    Version latest;
    for (int frame = 0; frame < 50; ++frame) {
        for (std::uint32_t i = 0; i < table.size(); i += 1000) ++table.Edit(i);
        latest = table.Commit();
    }
    EXPECT_EQ(latest.top.get()->count(), 100);
    EXPECT_EQ(latest.top.get()->below(), first.top.get());
    EXPECT_EQ(CountOf(table.Compare(first)), 100);
    table.Checkout(first);
    EXPECT_EQ(table[1000], 1000);
    EXPECT_EQ(table.Commit().top.get(), first.top.get());
}

TEST(Table, AWriteWithoutAMarkIsFound) {
    Table<int> table = Filled(500);
    int& kept = table.Edit(321);
    static_cast<void>(table.Commit());
    ++table.Edit(7);
    EXPECT_FALSE(table.FindUnmarked());
    ++kept;
    EXPECT_EQ(table.FindUnmarked(), 321);
}

TEST(Table, AVersionOutlivesItsTableAndCrossesThreads) {
    const Version version = Filled(1000).Commit();
    const auto play = [version] {
        Table<int> table;
        for (std::uint32_t i = 0; i < 300; ++i) {
            table.Restore(version);
            EXPECT_EQ(table[i], i);
            table.Edit(i + 1) = -1;
            static_cast<void>(table.Commit());
        }
    };
    const std::jthread other(play);
    play();
}

TEST(Map, AgreesWithTheStandardOneThroughRestores) {
    RandomGenerator random{2};
    Map<int, int> map;
    std::map<int, int> model;
    std::vector<std::pair<MapVersion, std::map<int, int>>> versions(5);
    for (int step = 0; step < 20'000; ++step) {
        const int key = random.Between(0, 300);
        if (model.contains(key) && random.Between(0, 2) > 0) {
            map.Erase(key);
            model.erase(key);
        } else {
            map.Set(key, model[key] = step);
        }
        auto& [version, then] = versions[random.Bits() % versions.size()];
        if (step % 37 == 0) {
            map.Commit(version);
            then = model;
        } else if (step % 101 == 0) {
            map.Restore(version);
            model = then;
        }
        const int probe = random.Between(0, 300);
        const auto* entry = map.LowerBound(probe);
        const auto expected = model.lower_bound(probe);
        ASSERT_EQ(entry == nullptr ? -1 : entry->value, expected == model.end() ? -1 : expected->second);
        ASSERT_EQ(map.Find(probe) != nullptr, model.contains(probe));
        ASSERT_EQ(map.size(), model.size());
    }
    std::vector<std::pair<const int, int>> listed;
    map.ForEach([&](const auto& entry) { listed.emplace_back(entry.key, entry.value); });
    EXPECT_TRUE(std::ranges::equal(listed, model));
}

TEST(Heap, BlocksStartAsZerosKeepTheirBytesAndComeBackWithARestore) {
    RandomGenerator random{3};
    Heap heap;
    using Blocks = std::map<Heap::Offset, std::string>;
    Blocks blocks;
    std::vector<std::pair<Heap::Version, Blocks>> versions(4);
    const auto text_of = [&](Heap::Offset block, std::size_t size) {
        return std::string(reinterpret_cast<const char*>(heap.Read(block)), size);
    };
    for (int step = 0; step < 3000; ++step) {
        const auto size = static_cast<std::size_t>(random.Between(1, 1 << random.Between(1, 12)));
        const Heap::Offset block = heap.Allocate(size);
        ASSERT_TRUE(blocks.emplace(block, std::string(size, '\0')).second);
        ASSERT_EQ(text_of(block, size), blocks[block]);
        const auto chosen = std::next(blocks.begin(), random.Between(0, static_cast<int>(blocks.size()) - 1));
        if (blocks.size() > 40) {
            heap.Free(chosen->first, chosen->second.size());
            blocks.erase(chosen);
        } else {
            const std::size_t at = random.Bits() % chosen->second.size();
            *heap.Edit(chosen->first, at, 1) = static_cast<std::byte>(chosen->second[at] = 'x');
        }
        ASSERT_FALSE(heap.FindUnmarked());
        auto& [version, then] = versions[random.Bits() % versions.size()];
        if (step % 7 == 0) {
            heap.Commit(version);
            then = blocks;
        } else if (step % 31 == 0) {
            heap.Restore(version);
            blocks = then;
        }
        for (const auto& [offset, text] : blocks) ASSERT_EQ(text_of(offset, text.size()), text);
    }
    EXPECT_LT(heap.bytes_in_use(), 1U << 20U);
    EXPECT_THROW(static_cast<void>(heap.Allocate(Heap::kLargestBlock + 1)), std::bad_alloc);
}

}  // namespace
}  // namespace tickwork::store
