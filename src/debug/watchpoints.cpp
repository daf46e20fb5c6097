#include "debug/watchpoints.h"

#include <charconv>

#include <fmt/core.h>

namespace tickwork::debug {

Field Watchpoints::Register(std::string name, Watchable watchable) {
    fields_.push_back({std::move(name), std::move(watchable)});
    return {std::to_string(fields_.size() - 1), fields_.back().name};
}

std::vector<bool> Watchpoints::Set(std::span<const DataBreakpoint> breakpoints, World* world) {
    watches_.clear();
    std::vector<bool> known;
    for (const auto& [id, field] : breakpoints) {
        std::size_t index = 0;
        const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), index);
        known.push_back(error == std::errc() && end == field.data() + field.size() && index < fields_.size());
        if (known.back()) watches_.push_back({id, index});
    }
    if (world != nullptr) Rebase(*world);
    return known;
}

void Watchpoints::Rebase(World& world) {
    for (Watch& watch : watches_) Update(watch, world, fields_[watch.field].watchable.sample(world));
}

std::optional<Stop> Watchpoints::Check(World& world) {
    std::optional<Stop> stop;
    for (Watch& watch : watches_) {
        std::optional<Value> sample = fields_[watch.field].watchable.sample(world);
        if (sample == watch.sample) continue;
        const bool is_change = sample && watch.sample;
        const std::string before = std::move(watch.text);
        Update(watch, world, std::move(sample));
        if (!is_change) continue;
        if (!stop) stop = {Stop::Reason::DataBreakpoint};
        stop->description += fmt::format("{}{} changes from {} to {}", stop->breakpoints.empty() ? "" : "; ",
                                         fields_[watch.field].name, before, watch.text);
        stop->breakpoints.push_back(watch.id);
    }
    return stop;
}

void Watchpoints::Update(Watch& watch, World& world, std::optional<Value> sample) const {
    watch.text = sample ? fields_[watch.field].watchable.text(world) : "";
    watch.sample = std::move(sample);
}

}  // namespace tickwork::debug
