#pragma once

#include <functional>
#include <string>

#include "editor/ui/subject.h"

namespace tickwork::editor {

/// The project's prefabs by folder, its components by category, and its scenes.
class Browser {
public:
    void Show(Subject& subject);

    std::function<void(const std::string& prefab)> place;
    std::function<void(const std::string& file)> open;

private:
    void ShowPrefabs(const Project& project);
    void ShowComponents(Subject& subject);
    void ShowScenes(const Editor& editor);

    std::string search_;
    std::function<void()> pending_;  ///< Opening a file replaces the project that is being listed.
};

}  // namespace tickwork::editor
