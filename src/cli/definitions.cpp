#include "cli/definitions.h"

#include "base/files.h"
#include "content/schema.h"
#include "tickwork/script/script.h"

namespace tickwork::cli {

void WriteDefinitions(const Project& project) {
    WriteFile(project.folder() / "as.predefined", ScriptDefinitions(project));

    const content::Schemas schemas = content::MakeSchemas(project);
    const std::filesystem::path folder = project.folder() / "schemas";
    std::filesystem::create_directories(folder);
    WriteFile(folder / "scene.schema.json", schemas.scene);
    WriteFile(folder / "prefab.schema.json", schemas.prefab);
    WriteFile(folder / "settings.schema.json", schemas.settings);
}

}  // namespace tickwork::cli
