#pragma once

// The names of prefabs, scenes and the like that scripts hand to the engine as constant text. They can be looked up
// without running anything.

#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/world/project.h"

namespace tickwork::script {

struct Program;
namespace check {
struct Tree;
}

struct WrittenName {
    enum class Of : std::uint8_t { Prefab, Scene, Action, Sound, SoundFile, Image, Font, Row };

    Of of = Of::Prefab;
    std::string text;
    std::string data_class;  ///< Of a Row.
    Diagnostic where;        ///< Its place and line, with no message.
};

/// In the order of their places.
[[nodiscard]] std::vector<WrittenName> FindWrittenNames(const Program& program, const check::Tree& tree);
/// What that gave when the project was loaded.
[[nodiscard]] std::vector<WrittenName> WrittenNamesOf(const Project& project);

}  // namespace tickwork::script
