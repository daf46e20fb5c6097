#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "tickwork/content/load.h"
#include "tickwork/world/world.h"

namespace tickwork::test {

/// A project in a temporary folder and a world that runs it, with what it printed and reported.
class Game {
public:
    using Files = std::vector<std::pair<std::string, std::string>>;

    Game(const Registry& types, const Files& files, WorldOptions options = {}) {
        for (const auto& [name, text] : files) folder.Write(name, text);
        options.print = [this](std::string_view line) { printed_.append(printed_.empty() ? "" : ", ").append(line); };
        options.report = [this](const Diagnostic& diagnostic) { reported += diagnostic.ToString() + '\n'; };
        options.check_writes = true;
        options.save_folder = folder.path() / "slots";
        world_.emplace(LoadProject(folder.path(), types), std::move(options));
    }

    World& operator*() { return *world_; }
    World* operator->() { return &*world_; }

    /// Runs frames of 1/60 s and returns Printed().
    std::string Run(int frames = 1) {
        for (int i = 0; i < frames; ++i) world_->RunFrame(FrameLength(0, 60));
        return Printed();
    }

    /// The lines since it was last asked, joined by commas.
    std::string Printed() { return std::exchange(printed_, {}); }

    TempFolder folder;
    std::string reported;

private:
    std::string printed_;
    std::optional<World> world_;
};

inline std::pair<std::string, std::string> MainScene(const std::string& entities) {
    return {"scenes/main.yaml", "entities: [" + entities + "]\n"};
}

}  // namespace tickwork::test
