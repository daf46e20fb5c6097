// The panels as a host has them, in a Dear ImGui with no screen.

#include "tickwork/editor/panels.h"

#include <imgui.h>
#include <imgui_internal.h>

#include "desk.h"
#include "editor/ui/markers.h"
#include "editor/ui/outline.h"
#include "support/game.h"
#include "support/host_types.h"
#include "tickwork/base/random.h"

namespace tickwork::test {
namespace {

/// Three windows side by side, each 400 wide, in ImGui's own style.
class Host {
public:
    explicit Host(World& world) : timeline(world), panels(world) {
        ImGui::GetIO().DisplaySize = {1200, 600};
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().Fonts->Build();
    }

    void Frame() {
        timeline.Advance(1.0 / 60);
        ImGui::NewFrame();
        for (int i = 0; i < 3; ++i) {
            ImGui::SetNextWindowPos({400.F * static_cast<float>(i), 0});
            ImGui::SetNextWindowSize({400, 600});
            ImGui::Begin(std::to_string(i).c_str(), nullptr, ImGuiWindowFlags_NoDecoration);
            if (unfolds && i == 1) ImGui::LogToBuffer(10);
            i == 0 ? std::invoke(left, panels) : i == 1 ? panels.ShowInspector() : panels.ShowTimeline(timeline);
            if (unfolds && i == 1) shown = context_->LogBuffer.c_str();
            ImGui::End();
        }
        ImGui::Render();
    }

    void Drag(ImVec2 from, ImVec2 to) {
        for (const auto& [point, down] :
             {std::pair(from, false), {from, true}, {to, true}, {to, true}, {to, true}, {to, false}, {to, false}}) {
            ImGui::GetIO().MousePos = point;
            ImGui::GetIO().MouseDown[0] = down;
            Frame();
        }
    }

private:
    std::shared_ptr<ImGuiContext> context_{ImGui::CreateContext(), ImGui::DestroyContext};

public:
    Timeline timeline;
    Panels panels;
    void (Panels::*left)() = &Panels::ShowHierarchy;
    bool unfolds = false;  ///< Whether all of the inspector is unfolded, and its text kept in `shown`.
    std::string shown;
};

TEST(Panels, AHostSelectsChangesReparentsAndRewinds) {
    Game game(DeskTypes(), {MainScene("{name: A}, {name: B, components: {Unit: {route: [A], target: A}, Squad: }}")});
    Host host(*game);
    host.Frame();
    host.Drag({200, 58}, {200, 58});
    const Entity b = game->Find("B");
    EXPECT_EQ(host.panels.Selection(), std::vector{b});

    host.Drag({580, 68}, {680, 68});
    EXPECT_GT(b.position().x, 1);
    host.Drag({200, 58}, {200, 42});
    EXPECT_EQ(b.path(), "A/B");

    host.Drag({810, 20}, {801, 20});
    EXPECT_TRUE(host.timeline.paused());
    EXPECT_EQ(game->frame(), 0);
    EXPECT_EQ(b.position().x, 0);
    EXPECT_EQ(game.reported, "");
}

TEST(Panels, TheInspectorShowsAndChangesAHostsOwnTypes) {
    Game game(WithFarm(DeskTypes()), {MainScene(fmt::format("{{name: A, components: {{Farm: {}}}}}", kFullFarm))});
    Host host(*game);
    host.Frame();
    host.Drag({200, 42}, {200, 42});
    const auto farm = [&]() -> const Farm& { return *Of<const Farm>(game->Find("A")); };
    const auto row = [](int index) { return 187 + (23.F * static_cast<float>(index)); };
    host.Drag({570, row(3)}, {570, row(3)});
    EXPECT_EQ(farm().limit, std::nullopt);
    host.Drag({748, row(6)}, {748, row(6)});
    EXPECT_EQ(farm().prices.size(), 3U);
    host.Drag({580, row(9)}, {680, row(9)});
    EXPECT_GT(farm().size.x, 1);
    EXPECT_EQ(farm().size.y, 2);

    // Showing every part of every field changes none.
    const Value before = Read(Of("Farm", game->Find("A")).type(), &farm());
    host.unfolds = true;
    host.Frame();
    EXPECT_EQ(Read(Of("Farm", game->Find("A")).type(), &farm()), before);
    EXPECT_TRUE(Contains(host.shown, "rye"));
    EXPECT_TRUE(Contains(host.shown, "Winter"));
    EXPECT_EQ(game.reported, "");
}

TEST(Panels, AClickOnAnEntityInAServiceAGlobalOrATaskSelectsIt) {
    Game game(DeskTypes(),
              {MainScene("{name: Kept}, {name: Noted}, {name: Sleeper, components: {Nap: }}"), {"scripts/a.as", R"(
        Entity noted;
        class Keeper : Service { Entity kept; }
        class Nap : Component {
            void OnStart() override {
                noted = world.Find("Noted");
                Keeper::Get().kept = world.Find("Kept");
                Start(Callback(Sleep));
            }
            void Sleep() { Wait(100); }
        })"}});
    Host host(*game);
    host.Frame();
    const auto clicked = [&](void (Panels::*panel)(), ImVec2 spot) {
        host.left = panel;
        host.Frame();
        host.Drag(spot, spot);
        return host.panels.Selection();
    };
    EXPECT_EQ(clicked(&Panels::ShowServices, {140, 50}), std::vector{game->Find("Kept")});
    EXPECT_EQ(clicked(&Panels::ShowGlobals, {140, 33}), std::vector{game->Find("Noted")});
    EXPECT_EQ(clicked(&Panels::ShowTasks, {300, 33}), std::vector{game->Find("Sleeper")});
    EXPECT_EQ(game.reported, "");
}

TEST(Panels, TheViewportDrawsBoundsWhereAHookAsks) {
    Desk desk("entities: [{name: A, components: {Zone: }}]", {{"scripts/a.as", R"(class Zone : Component {
        bool shown;
        Bounds OnEditorGetBounds() override { Bounds box; box.max = vec3(3, 3, 3); return box; }
        bool OnEditorShouldShowBounds() override { return shown; }
    })"}});
    const auto lines = [&] {
        editor::Markers markers;
        Drawing drawing;
        markers.Sweep(desk->session(), vec3(0));
        markers.AddLines(desk->session(), drawing);
        return drawing.lines;
    };
    EXPECT_TRUE(lines().empty());
    desk["A"].Set("Zone.shown", true);
    ASSERT_EQ(lines().size(), 12U);
    EXPECT_EQ(glm::distance(lines().front().from, lines().front().to), 3);
}

TEST(Panels, TheHierarchysRowsFollowEachEditWithoutAWalk) {
    Desk desk("entities: [{prefab: guard}, {name: A, children: [{name: B}]}, {name: C}]");
    const std::unique_ptr<editor::Subject> subject = editor::SubjectFor(*desk, [](const Diagnostic& /*refused*/) {});
    const auto listed = [&](editor::Outline& outline) {
        outline.Rows(*subject, "");
        for (editor::Id id = 1; id < 400; ++id) outline.SetOpen(id, id % 4 != 0);
        std::vector<std::pair<editor::Id, int>> rows;
        for (const auto [id, depth] : outline.Rows(*subject, "")) rows.emplace_back(id, depth);
        return rows;
    };
    editor::Outline kept;
    RandomGenerator random;
    for (int i = 0; i < 150; ++i) {
        editor::Outline fresh;
        const auto rows = listed(fresh);
        ASSERT_EQ(listed(kept), rows);
        const EntitySource one = subject->SourceOf(rows[random.Bits() % rows.size()].first);
        const EntitySource other = subject->SourceOf(rows[random.Bits() % rows.size()].first);
        subject->Attempt([&] {
            const int choice = random.Between(0, 4);
            if (choice == 0) desk->Create("guard", one);
            if (choice == 1) one.SetParent(other.parent(), other);
            if (choice == 2) one.SetParent(other);
            if (choice == 3 && one.parent().alive()) one.Delete();
            if (choice == 4) desk->Undo();
        });
    }
    EXPECT_EQ(kept.Rows(*subject, "uNIT").size(), desk->world().FindByComponent("Unit").size());
}

}  // namespace
}  // namespace tickwork::test
