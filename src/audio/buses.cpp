#include "audio/buses.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "world/modules.h"

namespace tickwork::audio {
namespace {

const std::vector<SoundBus>& BuiltInBuses() {
    static const std::vector<SoundBus> buses{
        {std::string(kMaster)}, {"effects"}, {std::string(kMusic), 1, true}, {"ui", 1, true}};
    return buses;
}

void CheckBuses(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    std::set<std::string_view> names;
    for (const SoundBus& bus : Project(project).Settings<AudioSettings>().buses) {
        if (!bus.name.empty() && names.insert(bus.name).second) continue;
        diagnostics.push_back({.message = bus.name.empty() ? "each of `audio.buses` needs a name"
                                                           : fmt::format("`audio.buses` has '{}' twice", bus.name),
                               .place = {"tickwork.yaml"}});
    }
}

}  // namespace

const SoundBus* FindBus(const Project& project, std::string_view name) {
    for (const auto* buses : {&project.Settings<AudioSettings>().buses, &BuiltInBuses()}) {
        if (const auto found = std::ranges::find(*buses, name, &SoundBus::name); found != buses->end()) return &*found;
    }
    return nullptr;
}

const SoundBus& RequireBus(const Project& project, std::string_view name) {
    if (const SoundBus* bus = FindBus(project, name)) return *bus;
    std::vector<std::string_view> known;
    for (const auto* buses : {&project.Settings<AudioSettings>().buses, &BuiltInBuses()}) {
        for (const SoundBus& bus : *buses) known.push_back(bus.name);
    }
    Fail("there is no bus '{}', built in or under `audio.buses` in tickwork.yaml{}", name, Suggest(name, known));
}

void DescribeBuses(Registry& types) {
    // clang-format off
    types.Struct<SoundBus>("SoundBus")
        .Field("name", &SoundBus::name).Description("What sounds and SetVolume know it by")
        .Field("volume", &SoundBus::volume).Range(0, Audio::kLoudest).Description("At the start of a run")
        .Field("runs_while_paused", &SoundBus::runs_while_paused)
            .Description("Whether its sounds ignore the pause and the time scale");
    types.Settings<AudioSettings>("AudioSettings", "audio")
        .Field("buses", &AudioSettings::buses).Description("Beside master, effects, music and ui, or in their place");
    // clang-format on
    types.AddLoadStep(CheckBuses);
}

}  // namespace tickwork::audio
