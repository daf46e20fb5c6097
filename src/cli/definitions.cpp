#include "cli/definitions.h"

#include "base/files.h"
#include "content/schema.h"
#include "tickwork/script/script.h"
#include "world/modules.h"

namespace tickwork::cli {

Definitions MakeDefinitions(const Project& project) {
    const content::Schemas schemas = content::MakeSchemas(project);
    Definitions definitions{{"as.predefined", ScriptDefinitions(project)},
                            {"schemas/scene.schema.json", schemas.scene},
                            {"schemas/prefab.schema.json", schemas.prefab},
                            {"schemas/settings.schema.json", schemas.settings}};
    for (const auto& [data_class, schema] : schemas.data)
        definitions["schemas" /
                    std::filesystem::path(detail::DataFileOf(data_class)).replace_extension(".schema.json")] = schema;
    return definitions;
}

void WriteDefinitions(const Project& project, const Definitions& definitions) {
    for (const auto& [file, text] : definitions) {
        std::filesystem::create_directories((project.folder() / file).parent_path());
        WriteFile(project.folder() / file, text);
    }
}

}  // namespace tickwork::cli
