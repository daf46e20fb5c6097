#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "tickwork/content/load.h"
#include "tickwork/editor/editor.h"
#include "tickwork/standard/standard.h"

namespace tickwork::test {

struct Stats {
    int level = 1;
    float speed = 2;
};

/// A field of each kind that needs care.
struct Unit {
    int hp = 100;
    std::string motto;
    Stats stats;
    Entity target;
    std::vector<Entity> route;
};

struct Squad {
    Ref<Unit> leader;
};

inline Registry DeskTypes(Registry types = StandardTypes()) {
    types.Struct<Stats>("Stats").Field("level", &Stats::level).Field("speed", &Stats::speed);
    types.Component<Unit>("Unit")
        .Field("hp", &Unit::hp)
        .Range(0, 1000)
        .RenamedFrom("health")
        .Field("motto", &Unit::motto)
        .Field("stats", &Unit::stats)
        .Field("target", &Unit::target)
        .Field("route", &Unit::route);
    types.Component<Squad>("Squad").Field("leader", &Squad::leader);
    return types;
}

inline constexpr const char* kGuardPrefab = R"(name: Guard
components:
  Unit: {hp: 50, target: ./Head}
children:
  - name: Head
    position: [0, 2, 0]
    children: [{name: Hat, components: {Unit: }}]
)";

inline std::string Replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// A project in a temporary folder and an editor on it, with what it printed and reported.
class Desk {
public:
    using Files = std::vector<std::pair<std::string, std::string>>;

    explicit Desk(const std::string& scene, const Files& files = {}, Registry types = DeskTypes())
        : types_(std::move(types)) {
        folder.Write("scenes/main.yaml", scene);
        folder.Write("prefabs/guard.yaml", kGuardPrefab);
        for (const auto& [name, text] : files) folder.Write(name, text);
        Reopen();
    }

    Editor& operator*() { return *editor_; }
    Editor* operator->() { return &*editor_; }
    EntitySource operator[](std::string_view path) { return editor_->Find(path); }

    void Reopen() {
        WorldOptions options{.save_folder = folder.path() / "slots"};
        options.print = [this](std::string_view line) { printed_.append(printed_.empty() ? "" : ", ").append(line); };
        options.report = [this](const Diagnostic& diagnostic) { reported += diagnostic.ToString() + '\n'; };
        editor_.reset();
        editor_.emplace(Load(), EditorOptions{options});
    }

    void Select(std::initializer_list<std::string_view> paths) {
        std::vector<EntitySource> sources;
        for (const std::string_view path : paths) sources.push_back((*this)[path]);
        editor_->Select(sources);
    }

    [[nodiscard]] Project Load() const { return LoadProject(folder.path(), types_); }
    [[nodiscard]] std::string OnDisk(const std::string& name = "scenes/main.yaml") const {
        return ReadFile(folder.path() / name);
    }
    /// The lines since it was last asked, joined by commas.
    std::string Printed() { return std::exchange(printed_, {}); }

    TempFolder folder;
    std::string reported;

private:
    Registry types_;
    std::string printed_;
    std::optional<Editor> editor_;
};

}  // namespace tickwork::test
