#include "content/paths.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"

namespace tickwork::content {
namespace {

constexpr std::uint32_t kRoot = detail::EntityPlan::kRoot;

}  // namespace

PathIndex::PathIndex(const std::vector<detail::EntityPlan>& entities, PlanKind kind)
    : entities_(entities), kind_(kind) {
    children_.reserve(entities.size());
    for (std::uint32_t i = 0; i < entities.size(); ++i)
        children_.push_back({entities[i].parent, entities[i].label->name, i});
    std::ranges::sort(children_, {},
                      [](const Child& child) { return std::tuple(child.parent, child.name, child.index); });
}

Destination PathIndex::Follow(std::string_view path, std::uint32_t from) const {
    std::vector<std::string_view> steps = Split(path, '/');
    const bool relative = steps.front() == "." || steps.front() == "..";
    std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
    if (!relative && !steps.empty() && kind_ == PlanKind::Prefab) {
        return {.link = {.path = fmt::format("{}", fmt::join(steps, "/"))}};
    }

    std::uint32_t at = relative ? from : kRoot;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        if (*step == "..") {
            if (at == kRoot) return {.problem = "it leads above the scene's root"};
            at = entities_[at].parent;
            if (at == kRoot && kind_ == PlanKind::Prefab) {
                return {.link = {.path = fmt::format("{}", fmt::join(step, steps.end(), "/"))}};
            }
            continue;
        }
        const auto found = std::ranges::equal_range(children_, std::pair(at, *step), {}, [](const Child& child) {
            return std::pair(child.parent, child.name);
        });
        if (found.empty()) {
            return {.problem = fmt::format("there is no '{}' {}", *step, at == kRoot ? "at the scene's root" : "there"),
                    .last = at,
                    .missing = *step};
        }
        if (found.size() > 1)
            return {.problem = fmt::format("it is ambiguous, as {} siblings are named '{}'", found.size(), *step)};
        at = found.front().index;
    }
    if (at == kRoot) return {.problem = "it leads to the scene's root, which is no entity"};
    return {.link = {.target = at}};
}

std::string PathIndex::SuggestFor(const Destination& failed) const {
    if (failed.missing.empty()) return {};
    const auto elsewhere = std::ranges::find(children_, failed.missing, &Child::name);
    if (elsewhere != children_.end() && kind_ == PlanKind::Scene) {
        return fmt::format("; did you mean '{}'?", PathOf(entities_, elsewhere->index));
    }
    return Suggest(failed.missing, std::ranges::equal_range(children_, failed.last, {}, &Child::parent),
                   [](const Child& child) { return child.name; });
}

std::string PathOf(const std::vector<detail::EntityPlan>& entities, std::uint32_t index) {
    const detail::EntityPlan& entity = entities[index];
    return entity.parent == kRoot ? entity.label->name : PathOf(entities, entity.parent) + "/" + entity.label->name;
}

}  // namespace tickwork::content
