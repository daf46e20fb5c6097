// The services and globals of a running game, as the editor lists them.

#include "editor/variables.h"

#include "desk.h"
#include "reflect/encoding.h"
#include "support/game.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

/// A line for each, with remarks as text.
std::string Shown(std::vector<editor::Variable> variables) {
    std::string text;
    for (auto& [name, type, value] : variables) {
        ForEachLeaf(value, [](Value& leaf) {
            if (const auto* remark = leaf.If<Value::Bytes>()) leaf = std::string(detail::ToText(*remark));
        });
        text += fmt::format("{} {} = {}\n", type, name, value.ToString());
    }
    return text;
}

TEST(Variables, GlobalsShowPrivateFieldsFunctionsAndCyclesAndChangeNothing) {
    Game game(StandardTypes(), {MainScene("{components: {Setter: }}"), {"scripts/a.as", R"(
        class Node { private int weight = 3; Node@ next; }
        const int kLimit = 5;
        namespace Score { int best = 7; }
        Node ring;
        Callback@ then;
        void Cheer() {}
        class Setter : Component { void OnStart() override { @ring.next = ring; @then = Cheer; Score::best++; } })"}});
    game.Run();
    const std::uint64_t hash = StateHash(*game);
    EXPECT_EQ(Shown(editor::GlobalsOf(*game)),
              "int Score::best = 8\n"
              "Node ring = {weight: 3, next: \"the same Node as above\"}\n"
              "Callback@ then = \"function Cheer\"\n");
    EXPECT_EQ(StateHash(*game), hash);
}

TEST(Variables, OnlyTheStartOfALongChainOrArrayIsRead) {
    Game game(StandardTypes(), {MainScene(""), {"scripts/a.as", R"(
        class Link { Link@ next; }
        Link@ Chain() { Link@ head; for (int i = 0; i < 5000; i++) { Link link; @link.next = head; @head = link; } return head; }
        Link@ chain = Chain();
        array<int> many(1000, 4);)"}});
    const std::vector<editor::Variable> globals = editor::GlobalsOf(*game);
    EXPECT_TRUE(Contains(Shown({globals.at(0)}), "too deep to show"));
    const auto& items = globals.at(1).value.As<Value::List>();
    EXPECT_EQ(items.size(), 1000U);
    EXPECT_EQ(std::ranges::count(items, Value(4)), editor::kMostItemsRead);
}

struct Treasury {
    int gold = 12;
};

TEST(Variables, ServicesOfBothLanguagesAndOfAnEntityAreListed) {
    Registry types = StandardTypes();
    types.Service<Treasury>("Treasury").Field("gold", &Treasury::gold);
    Game game(types, {MainScene("{name: A, components: {Hero: }}"), {"scripts/a.as", R"(
        class Quests : Service { private dictionary done = {{"owl", true}}; }
        class Purse : EntityService { int coins = 2; }
        class Hero : Component { [Inject] Purse@ purse; })"}});
    EXPECT_EQ(Shown(editor::ServicesOf(*game)), "script Quests = {done: {owl: true}}\nC++ Treasury = {gold: 12}\n");
    EXPECT_EQ(Shown(editor::ServicesOf(game->Find("A"))), "script Purse = {coins: 2}\n");
}

TEST(Variables, AProjectWithoutScriptsHasNoGlobals) {
    Game game(StandardTypes(), {MainScene("")});
    EXPECT_TRUE(editor::GlobalsOf(*game).empty());
}

}  // namespace
}  // namespace tickwork::test
