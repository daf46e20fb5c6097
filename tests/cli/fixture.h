#pragma once

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "support/errors.h"
#include "support/process.h"

namespace tickwork::test {

class Cli : public testing::Test {
protected:
    [[nodiscard]] Outcome Run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), TICKWORK_COMMAND);
        return Process(arguments, folder.path()).Wait();
    }

    /// A project of one entity with one script component.
    void WriteGame(const std::string& members) const {
        folder.Write("tickwork.yaml", "input: {jump: [space]}");
        folder.Write("scenes/main.yaml", R"(entities: [{name: 'A "b" \ c', components: {Game: {}}}])");
        folder.Write("scripts/main.as", "class Game : Component {\n" + members + "\n}");
    }

public:
    TempFolder folder;
};

/// Gives another process half a minute to bring something about.
template <class Condition>
bool Eventually(Condition holds) {
    for (int naps = 0; naps < 30'000 && !holds(); ++naps) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return holds();
}

}  // namespace tickwork::test
