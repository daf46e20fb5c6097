#include "cli/definitions.h"

#include "base/files.h"
#include "content/schema.h"
#include "tickwork/script/script.h"

namespace tickwork::cli {

void WriteDefinitions(const Project& project) {
    const content::Schemas schemas = content::MakeSchemas(project);
    const std::array<std::string, kDefinitionFiles.size()> texts{ScriptDefinitions(project), schemas.scene,
                                                                 schemas.prefab, schemas.settings};
    std::filesystem::create_directories(project.folder() / "schemas");
    for (std::size_t i = 0; i < texts.size(); ++i) WriteFile(project.folder() / kDefinitionFiles[i], texts[i]);
}

}  // namespace tickwork::cli
