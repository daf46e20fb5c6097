// Random edits, from fixed seeds. The loader is the judge of what the text says.

#include <functional>

#include "desk.h"
#include "tickwork/base/random.h"

namespace tickwork::test {
namespace {

constexpr std::array kScenes{
    R"(# A heading.
entities:

  # About the tower.
  - name: Tower   # tall
    position: [4.0, 0, 2]
    components:
      Unit:
        hp: 5
        motto: |
          two
          # lines
        route:
        - Guard/Head   # first
        - Well
    children:
    - {name: Bell, components: {Unit: {target: ..}}}
    - name: "Flag"
      tags: red

  - {name: Well, scale: 2, class: Unit}
  - prefab: guard
    children:
      - name: Pack
      - name: Head   # an override
        active: no
# The end.)",
    "{entities: [\r\n {name: A, components: {Unit: {target: B}, Squad: {leader: A}}}, # a\r\n {name: B, children: "
    "[]},\r\n"
    " {prefab: guard}, {}, {},\r\n]}\r\n",
    R"(---
entities:
- &one
  name: One
  components: &parts
    Unit: &unit {hp: 1, stats: &stats {level: 2}}
  children: &kids [{name: Kid}]
- {name: Two, components: *parts, children: *kids}
- <<: *one
  name: Three
- name: Four
  components:
    Unit: {<<: *unit, hp: 2}
    spare: {type: Unit, stats: *stats}
- *one
)"};

std::string Summary(Entity entity) {
    const auto path_of = [](Entity other) { return other.alive() ? other.path() : "none"; };
    std::string text =
        fmt::format("{} {} {} {} {} {}", entity.path(), entity.prefab(), Value(entity.position()).ToString(),
                    Value(entity.rotation()).ToString(), entity.active(), entity.tags().size());
    for (const Component& component : entity.Components()) {
        text += fmt::format(" {} {}", component.key(), component.enabled());
        if (const auto* squad = component.As<Squad>())
            text += squad->leader.alive() ? path_of(squad->leader.entity()) : "none";
        const auto* unit = component.As<Unit>();
        if (unit == nullptr) continue;
        text += fmt::format("({} {} {} {}", unit->hp, unit->motto, unit->stats.level, path_of(unit->target));
        for (const Entity stop : unit->route) text += ' ' + path_of(stop);
    }
    return text + '\n';
}

class Monkey {
public:
    Monkey(Editor& editor, std::uint64_t seed) : editor_(editor), random_{seed} {}

    /// In file order.
    [[nodiscard]] std::vector<EntitySource> All() const {
        std::vector<EntitySource> all;
        const std::function<void(const std::vector<EntitySource>&)> add = [&](const auto& sources) {
            for (const EntitySource source : sources) {
                all.push_back(source);
                add(source.Children());
            }
        };
        add(editor_.Roots());
        return all;
    }

    [[nodiscard]] std::string Shown() const {
        std::string text;
        for (const EntitySource source : All()) text += Summary(source.entity());
        return text;
    }

    void Edit() {
        const std::vector<EntitySource> all = All();
        if (all.empty()) return static_cast<void>(editor_.Create("guard"));
        const EntitySource one = OneOf(all);
        const EntitySource other = OneOf(all);
        const EntitySource parent = OneOf<EntitySource>({other, other, {}});
        const std::string word =
            OneOf<std::string>({"Head", "Well", "a: b", "#", "null", "12", "", "é\n\"", "x, [y]", "- z"});
        const vec3 vector(random_.Between(-9, 9), random_.Between(0, 900) / 10.0, 0);
        const std::string key = one.Keys().empty() ? "Unit" : OneOf(one.Keys());
        editor_.Select(std::array{one, OneOf<EntitySource>({one, other})});
        OneOf<std::function<void()>>({
            [&] { editor_.Create(OneOf<std::string>({"", "guard"}), parent); },
            [&] { editor_.DeleteSelection(); },
            [&] { editor_.Duplicate(); },
            [&] { editor_.Paste(editor_.Copy(), parent); },
            [&] { one.Rename(word); },
            [&] { one.SetParent(parent); },
            [&] { one.SetParent(other.parent(), other); },
            [&] { one.Set(OneOf<std::string>({"position", "rotation"}), vector); },
            [&] { one.Set(OneOf<std::string>({"active", key + ".enabled"}), vector.x > 0); },
            [&] { one.Set("tags", Value::List{word, "b"}); },
            [&] { one.Set(key + OneOf<std::string>({".hp", ".stats.level"}), random_.Between(-5, 50)); },
            [&] { one.Set(key + ".motto", word); },
            [&] { one.Set(key + OneOf<std::string>({".target", ".leader"}), other.entity()); },
            [&] { one.Set(key + ".route", Value::List{other.entity(), one.entity()}); },
            [&] {
                one.Revert(OneOf<std::string>({"position", "remove", key + ".hp", key + ".stats", key + ".target"}));
            },
            [&] { one.AddComponent(OneOf<std::string>({"Unit", "Squad"}), OneOf<std::string>({"", "", "class"})); },
            [&] { one.RemoveComponent(key); },
            [&] { editor_.Undo(); },
            [&] { editor_.Redo(); },
            [&] { editor_.Update(0.01); },
        })();
    }

private:
    template <class T>
    T OneOf(const std::vector<T>& choices) {
        return choices[random_.Bits() % choices.size()];
    }

    Editor& editor_;
    RandomGenerator random_;
};

/// What the game would see of the file on disk.
std::string Loaded(const Desk& desk) {
    std::string text;
    const World world(desk.Load());
    for (const Entity entity : world.Entities()) text += Summary(entity);
    return text;
}

TEST(Undo, AnySequenceOfEditsFullyUndoneGivesBackTheSameBytes) {
    const char* more = std::getenv("TICKWORK_SEEDS");  // NOLINT(concurrency-mt-unsafe)
    const std::uint64_t seeds = more != nullptr ? std::stoull(more) : 45;
    Registry few_types;
    AddEditor(few_types);
    const Registry types = DeskTypes(few_types);
    std::uint64_t made = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        const std::string original = kScenes.at(seed % kScenes.size());
        Desk desk(original, {}, types);
        Monkey monkey(*desk, seed);
        const std::string first = monkey.Shown();
        for (int i = 0; i < 30; ++i) made += ErrorOf([&] { monkey.Edit(); }) == "(no error)" ? 1 : 0;
        const std::string edited = desk->Text();
        const std::string shown = monkey.Shown();
        desk->Save();
        ASSERT_FALSE(Contains(desk.reported, "afresh")) << edited;
        ASSERT_EQ(shown, Loaded(desk)) << edited;
        ASSERT_EQ(desk->world().Entities().size(), monkey.All().size());

        int steps = 0;
        while (desk->Undo()) ++steps;
        ASSERT_EQ(desk->Text(), original);
        ASSERT_EQ(monkey.Shown(), first);
        while (steps-- > 0) desk->Redo();
        ASSERT_EQ(desk->Text(), edited);
        ASSERT_EQ(monkey.Shown(), shown);
    }
    EXPECT_GT(made, seeds * 15);
}

}  // namespace
}  // namespace tickwork::test
