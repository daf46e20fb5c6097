#include "net/replication/unshared.h"

#include <fmt/core.h>

namespace tickwork::net {
namespace {

/// The first field that only a Replicated beside it would share, or null.
const Field* MarkedField(const detail::ProjectData& project, const ComponentType& type) {
    const auto marked =
        std::ranges::find_if(type.fields, [](const Field& field) { return field.attributes.replicated; });
    return marked == type.fields.end() || IsA(type, TypeFor<Replicated>(project)) ? nullptr : &*marked;
}

std::string UnsharedMessage(const ComponentType& type, const Field& field) {
    return fmt::format("{}.{} is [Replicated], but its entity has no Replicated component, so no client gets it",
                       type.name, field.name);
}

}  // namespace

void LintUnshared(const detail::ProjectData& project, const std::vector<detail::ComponentPlan>& components,
                  const detail::Rejection& warn) {
    const auto replicates = [&](const detail::ComponentPlan& each) {
        return IsA(*each.type, TypeFor<Replicated>(project));
    };
    for (std::size_t i = 0; i < components.size(); ++i) {
        const Field* field = MarkedField(project, *components[i].type);
        if (field != nullptr && std::ranges::none_of(components, replicates))
            warn(i, "", UnsharedMessage(*components[i].type, *field));
    }
}

UnsharedWatch::UnsharedWatch(World& world) : world_(world) {
    for (const auto& type : world_.project().data().types.component_types()) {
        const Field* field = MarkedField(world_.project().data(), *type);
        if (field != nullptr &&
            std::ranges::count(world.project().warnings(), UnsharedMessage(*type, *field), &Diagnostic::message) == 0)
            suspects_.push_back({type.get()});
    }
}

void UnsharedWatch::BeginFrame() {
    for (Suspect& suspect : suspects_)
        suspect.seen = std::min(suspect.seen, detail::InstanceCount(world_, *suspect.type));
}

void UnsharedWatch::EndFrame() {
    if (detail::IsClient(world_) || detail::IsPredicting(world_)) return;
    std::erase_if(suspects_, [this](Suspect& suspect) {
        for (const std::uint32_t count = detail::InstanceCount(world_, *suspect.type); suspect.seen < count;
             ++suspect.seen) {
            const Entity entity = detail::EntityOfInstance(world_, *suspect.type, suspect.seen);
            if (entity == Entity() || Peek<Replicated>(entity) != nullptr) continue;
            world_.options().report(
                {.message = UnsharedMessage(*suspect.type, *MarkedField(world_.project().data(), *suspect.type)),
                 .notes = {fmt::format("in entity {} (id {})", entity.path(), entity.id())},
                 .severity = Severity::Warning});
            return true;
        }
        return false;
    });
}

}  // namespace tickwork::net
