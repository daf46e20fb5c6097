#include "tickwork/editor/editor.h"

#include "base/temp_folder.h"
#include "harness.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/content/load.h"

#ifdef TICKWORK_EDITOR
#include "editor/ui/hierarchy.h"
#include "editor/ui/inspector.h"
#include "editor/ui/markers.h"
#endif

namespace tickwork::bench {
namespace {

struct Follower {
    Entity leader;
    float distance = 1;
};

/// An editor on a scene of so many roots, each of which refers to the one before.
struct Level {
    explicit Level(int count) {
        std::string scene = "entities:\n  - {name: Crate 0}\n";
        for (int i = 1; i < count; ++i) {
            scene += fmt::format(
                "  - {{name: Crate {}, position: [{}, 0, {}], components: {{Follower: {{leader: Crate {}}}}}}}\n", i,
                i % 300, i / 300, i - 1);
        }
        folder.Write("scenes/main.yaml", scene);
        Registry types;
        AddEditor(types);
        types.Component<Follower>("Follower").Field("leader", &Follower::leader).Field("distance", &Follower::distance);
        editor.emplace(LoadProject(folder.path(), types), EditorOptions{.recovery = false});
        middle = editor->Find(fmt::format("Crate {}", count / 2));
        editor->Select({&middle, 1});
    }

    TempFolder folder;
    std::optional<Editor> editor;
    EntitySource middle;
};

/// Loading takes far longer than the rows, so they share their levels.
using Levels = std::map<int, std::shared_ptr<Level>>;

Step Edits(Level& level) {
    return [&level] {
        Editor& editor = *level.editor;
        level.middle.Set("Follower.distance", 2);
        level.middle.set_world_transform({.position = {1, 2, 3}});
        level.middle.Rename("Barrel");
        level.middle.SetParent(editor.Create(""));
        editor.Duplicate();
        level.middle.Delete();
        while (editor.Undo()) {
        }
    };
}

/// All but drawing: the model's frame, and the panels and markers on a Dear ImGui that has no screen.
Step Frames(Level& level) {
#ifdef TICKWORK_EDITOR
    struct Interface {
        std::shared_ptr<ImGuiContext> context{ImGui::CreateContext(), ImGui::DestroyContext};
        std::unique_ptr<editor::Subject> subject;
        editor::Hierarchy hierarchy;
        editor::Inspector inspector;
        editor::Markers markers;
    };
    const auto parts = std::make_shared<Interface>();
    parts->subject = editor::SubjectFor(*level.editor, level.editor->world().options().report);
    ImGui::SetCurrentContext(parts->context.get());
    ImGui::GetIO().DisplaySize = {1600, 900};
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().Fonts->Build();
    return [&level, parts] {
        level.editor->Update(kDt);
        ImGui::SetCurrentContext(parts->context.get());
        ImGui::NewFrame();
        for (const bool is_hierarchy : {true, false}) {
            ImGui::SetNextWindowSize({350, 900});
            ImGui::Begin(is_hierarchy ? "Hierarchy" : "Inspector");
            is_hierarchy ? parts->hierarchy.Show(*parts->subject) : parts->inspector.Show(*parts->subject);
            ImGui::End();
        }
        parts->markers.Sweep(level.editor->session(), vec3(0));
        ImGui::Render();
    };
#else
    return [&level] { level.editor->Update(kDt); };
#endif
}

}  // namespace

void AddEditorRows() {
    const auto levels = std::make_shared<Levels>();
    const auto side = [&](int count, Step (*work)(Level&), bool is_last) {
        return Side{[levels, count, work, is_last]() -> Step {
            std::shared_ptr<Level>& known = (*levels)[count];
            if (!known) known = std::make_shared<Level>(count);
            const std::shared_ptr<Level> level = is_last ? std::move(known) : known;
            return [level, step = work(*level)] { step(); };
        }};
    };
    Compare("the editor's frame, 100,000 entities / 1,000", AtMost(3), side(kEntities, Frames, false),
            side(1000, Frames, false));
    Compare("six edits and their undo, 100,000 entities / 1,000", AtMost(3), side(kEntities, Edits, true),
            side(1000, Edits, true));
}

}  // namespace tickwork::bench
