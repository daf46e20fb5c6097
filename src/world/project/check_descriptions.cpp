// Descriptions that compile, but under which a save would silently lose a value.

#include <fmt/core.h>

#include "world/project/former_names.h"
#include "world/project/project_data.h"

namespace tickwork::detail {

void CheckDescriptions(const ProjectData& project, std::vector<Diagnostic>& diagnostics) {
    // A script's members are checked by its compiler, which knows their places.
    const auto check_members = [&](const Type& type) {
        const auto refuse = [&](const auto& /*member*/, const std::string& message) {
            diagnostics.push_back({fmt::format("in {}, {}", type.name, message)});
        };
        CheckFormerNames(Pointers(type.fields), refuse);
        CheckFormerNames(Pointers(type.methods), refuse);
    };
    for (const auto& type : project.types.value_types()) {
        check_members(*type);
        if (type->kind != Kind::Struct || !type->has_data || !type->fields.empty()) continue;
        diagnostics.push_back(
            {fmt::format("the struct {} has data but no described field, so a save would lose its value; list its "
                         "members with .Field()",
                         type->name)});
    }
    std::vector<const ComponentType*> components;
    for (const auto& type : project.types.component_types()) {
        components.push_back(type.get());
        if (!type->backend) check_members(*type);
    }
    CheckFormerNames(components, [&](const ComponentType& type, std::string message) {
        diagnostics.push_back({std::move(message), type.place});
    });
}

}  // namespace tickwork::detail
