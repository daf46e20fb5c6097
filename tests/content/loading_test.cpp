#include <algorithm>

#include "content/fixture.h"
#include "content/values.h"
#include "world/modules.h"

namespace tickwork::test {
namespace {

std::string KeysOf(Entity entity) {
    std::string keys;
    for (const Component& component : entity.Components()) keys += component.key() + ' ';
    return keys;
}

TEST(Settings, AreReadAndThenOverridden) {
    const Project project = Load({{"tickwork.yml", R"(
name: 1942
seed: 18446744073709551615
tick_rate: 30
component_order: key
input: {jump: [space, w], fire: f, steer: {positive: [d], negative: a}}
climate: {wind: 5}
)"}},
                                 {.settings = {{"tick_rate", "120"}, {"climate.rain", "7"}, {"input.fire", "[g]"}}});
    const ProjectSettings& settings = project.settings();
    EXPECT_EQ(settings.name, "1942");
    EXPECT_EQ(settings.seed, ~std::uint64_t{0});
    EXPECT_EQ(settings.tick_rate, 120);
    EXPECT_EQ(settings.fixed_frame_rate, 30);
    EXPECT_EQ(settings.component_order, ComponentOrder::Key);
    EXPECT_EQ(settings.input.at("jump").positive, (std::vector<std::string>{"space", "w"}));
    EXPECT_EQ(settings.input.at("fire").positive, std::vector<std::string>{"g"});
    EXPECT_EQ(settings.input.at("steer").negative, std::vector<std::string>{"a"});
    EXPECT_EQ(project.Settings<Climate>().wind, 5);
    EXPECT_EQ(project.Settings<Climate>().rain, 7);
}

TEST(Settings, BindingsSwapAComponentAndKeepItsKey) {
    const World world(
        Load({{"tickwork.yaml", "bindings: {Lamp: Torch}"}, Scene("{name: A, components: {Lamp: {power: 3}}}")}));
    EXPECT_EQ(Of<Torch>(world.Find("A"), "Lamp")->power, 3);
}

TEST(Prefabs, OverridesMergeByKeyAndFieldAndListsReplace) {
    const World world(Load({{"prefabs/base.yaml", R"(
tags: [old]
class: {type: Guard, stats: {hp: 5, armor: 6}, shifts: [1, 2]}
components: {b: {type: Lamp, color: red}, a: {type: Lamp}, c: {type: Lamp}}
)"},
                            {"prefabs/deep/derived.yml", R"(
prefab: base
remove: [c]
class: {stats: {hp: 7}, shifts: [3]}
components: {d: {type: Lamp, enabled: false}, b: {type: Torch, fuel: 2}}
)"},
                            Scene("{prefab: deep/derived, tags: [z, new, z], id: 9, scale: 2}")}));
    const Entity entity = world.Find("derived");
    EXPECT_EQ(entity.prefab(), "deep/derived");
    EXPECT_EQ(entity.id(), 9);
    EXPECT_EQ(entity.scale(), vec3(2));
    EXPECT_EQ(entity.tags(), (std::vector<std::string>{"new", "z"}));
    EXPECT_EQ(KeysOf(entity), "b a d class ");
    EXPECT_EQ(Of<Guard>(entity)->stats.hp, 7);
    EXPECT_EQ(Of<Guard>(entity)->stats.armor, 6);
    EXPECT_EQ(Of<Guard>(entity)->shifts, std::vector<float>{3});
    EXPECT_EQ(Of<Torch>(entity, "b")->color, "red");
    EXPECT_FALSE(Of<Lamp>(entity, "d").enabled());
}

TEST(Prefabs, FormerNamesOverrideThePresentOnes) {
    const World world(Load({{"prefabs/lamp.yaml", "components: {Lamp: {color: red, power: 1}}"},
                            Scene("{prefab: lamp, components: {Light: {watts: 60}}}")}));
    const Entity entity = world.Find("lamp");
    EXPECT_EQ(KeysOf(entity), "Lamp ");
    EXPECT_EQ(Of<Lamp>(entity)->color, "red");
    EXPECT_EQ(Of<Lamp>(entity)->power, 60);
}

TEST(Prefabs, EachEntityKnowsTheOutermostPrefabThatDescribesIt) {
    const Project project =
        Load({{"prefabs/lamp.yaml", ""},
              {"prefabs/rack.yaml", "children: [{name: Left, prefab: lamp}]"},
              {"prefabs/cart.yaml", "children: [{name: Rack, prefab: rack}]"},
              Scene("{name: One, prefab: cart, children: [{name: Rack, active: no}, {name: Own}, {prefab: rack}]}")});
    std::string origins;
    for (const auto& entity : project.data().scenes.at("main").entities) origins += '<' + entity.label->origin + '>';
    EXPECT_EQ(origins, "<cart:><cart:Rack><cart:Rack/Left><><rack:><rack:Left>");
}

TEST(References, AreFollowedInTheSceneAndAtEachSpawn) {
    World world(Load({{"prefabs/guard.yaml", R"(
components: {Guard: {boss: Tower/Chief, route: [./Hat, ., ../Chief, ~], lamp: {entity: ./Hat, key: two}}}
children: [{name: Hat, components: {one: {type: Lamp}, two: {type: Torch, color: blue}}}]
)"},
                      Scene("{name: Tower, children: [{prefab: guard}, {name: Chief}]}")}));
    const Entity chief = world.Find("Tower/Chief");
    const Entity placed = world.Find("Tower/guard");
    for (const Entity entity : {placed, world.Spawn("guard", {.parent = world.Find("Tower")})}) {
        const Ref<Guard> guard = Of<Guard>(entity);
        EXPECT_EQ(guard->boss, chief);
        EXPECT_EQ(guard->route, (std::vector<Entity>{entity.Child("Hat"), entity, chief, Entity()}));
        EXPECT_EQ(guard->lamp->color, "blue");
    }
}

TEST(Yaml, EverySpellingOfANumberWorks) {
    const World world(
        Load({Scene(R"({name: A, components: {Guard: {stats: {hp: 1e3, armor: -0x10}, armed: On, rank: 010,
        mood: Angry, shifts: [.5, 5., +1_000, 0o17, 0b11, -2.5E-1, "4", !!float 3]}}})")}));
    const Guard& guard = *Of<Guard>(world.Find("A"));
    EXPECT_EQ(guard.stats.hp, 1000);
    EXPECT_EQ(guard.stats.armor, -16);
    EXPECT_TRUE(guard.armed);
    EXPECT_EQ(guard.rank, 10);
    EXPECT_EQ(guard.mood, Mood::Angry);
    EXPECT_EQ(guard.shifts, (std::vector<float>{0.5, 5, 1000, 15, 3, -0.25, 4, 3}));
}

TEST(Yaml, FilesLoadHoweverTheyWereSaved) {
    const Files variants{
        {"mark and CRLF",
         "\xEF\xBB\xBF"
         "entities:\r\n- name: Дом\r\n  components:\r\n    Lamp: {color: no}\r\n"},
        {"CR", "entities:\r- name: Дом\r  components:\r    Lamp: {color: no}\r"},
        {"markers", "%YAML 1.2\n---\nentities: [{name: Дом, components: {Lamp: {color: 'no'}}}]\n...\n"},
        {"last marker", "---\nentities: [{name: Дом, components: {Lamp: {color: 'no'}}}]\n---\n"},
        {"JSON with tabs",
         "{\n\t\"entities\": [\n\t\t{\"name\": \"Дом\", \"components\": {\"Lamp\": {\"color\": \"no\"}}}\n\t]\n}"},
        {"harmless tabs",
         "entities:\n\t\n- name:\tДом\t\n\t# a note\n  components:\n    Lamp:\n      color: >-\n        no\n"},
        {"merge key", "entities:\n- &a {name: A, components: {Lamp: {color: no}}}\n- <<: [*a]\n  name: Дом\n"},
    };
    for (const auto& [form, text] : variants) {
        SCOPED_TRACE(form);
        const World world(Load({{"scenes/main.yaml", text}, {"scenes/main.yaml~", "["}, {"scenes/.#main.yaml", "["}}));
        EXPECT_EQ(Of<Lamp>(world.Find("Дом"))->color, "no");
    }
}

TEST(Loading, ReportsProgressAndCanBeRepeatedWithTheSameOptions) {
    const TempFolder folder;
    folder.Write("scenes/main.yaml", "");
    std::vector<double> fractions;
    const Project first =
        LoadProject(folder.path(), TestTypes(),
                    {.settings = {{"seed", "4"}},
                     .progress = [&](std::string_view /*file*/, double done) { fractions.push_back(done); }});
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_EQ(fractions.back(), 1);

    folder.Write("prefabs/late.yaml", "");
    const Project second = first.data().load_again();
    EXPECT_EQ(second.Prefabs(), std::vector<std::string>{"late"});
    EXPECT_EQ(second.settings().seed, 4U);
}

}  // namespace
}  // namespace tickwork::test
