// An input is a scene, two prefabs and the settings, with a form feed between one and the next.

#include <array>

#include "base/temp_folder.h"
#include "base/text.h"
#include "target.h"

void tickwork::fuzz::Try(std::string_view input) {
    static const TempFolder folder;
    constexpr std::array kFiles{"scenes/main.yaml", "prefabs/a.yaml", "prefabs/b.yaml", "tickwork.yaml"};
    const std::vector<std::string_view> texts = Split(input, '\f');
    for (std::size_t i = 0; i < kFiles.size(); ++i) folder.Write(kFiles[i], i < texts.size() ? texts[i] : "");
    Refuses([&] {
        World world(LoadProject(folder.path(), Types()), Silent(Start::Scene));
        RunSomeFrames(world);
    });
}
