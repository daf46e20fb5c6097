#include "tickwork/audio/audio.h"

#include <algorithm>

#include "audio/buses.h"
#include "audio/reach.h"
#include "base/fail.h"
#include "content/values.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {
namespace {

struct Reaction : SoundReach {
    std::vector<std::string> match;
};

struct Reactions {
    std::vector<Reaction> entries;

    [[nodiscard]] std::optional<SoundReach> ReachOf(std::string_view name) const {
        const auto occurs = [name](const std::string& text) { return name.find(text) != std::string_view::npos; };
        for (const Reaction& entry : entries) {
            if (std::ranges::any_of(entry.match, occurs)) return SoundReach{entry.radius, entry.priority};
        }
        return std::nullopt;
    }
};

Reaction ReadReaction(const content::Node& node, const Type& reach_type, content::Problems& problems) {
    content::ValueReader reader(problems);
    Reaction reaction;
    std::vector<const Field*> seen;
    for (const auto& [key, body] : node.entries) {
        if (key->text == "match") {
            for (const content::Node* text : reader.ReadNames(*body, "match")) reaction.match.emplace_back(text->text);
        } else if (const Field* field = reader.FindField(*key, reach_type, seen, {"match"})) {
            if (const std::optional<Value> value = reader.Read(*body, *field)) {
                Write(reach_type, static_cast<SoundReach*>(&reaction), Fields{{field->name, *value}});
            }
        }
    }
    if (reaction.match.empty()) problems.Error(node, "a reaction needs a 'match' with at least one text");
    if (node.Find("radius") == nullptr) problems.Error(node, "a reaction needs a 'radius'");
    return reaction;
}

void LoadReactions(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    const auto reactions = std::make_shared<Reactions>();
    project->attachments[detail::KeyOf<Reactions>()] = reactions;
    content::Problems problems(diagnostics);
    for (const char* name : {"sounds/ai_reaction_sounds.yaml", "sounds/ai_reaction_sounds.yml"}) {
        if (!project->files.Has(name)) continue;
        const auto file = content::YamlFile::Read(project->files, name, problems);
        if (file->root() == nullptr || !problems.Expect(*file->root(), content::Shape::List, "this file")) continue;
        for (const content::Node* node : file->root()->items) {
            if (!problems.Expect(*node, content::Shape::Map, "a reaction")) continue;
            reactions->entries.push_back(ReadReaction(*node, project->types.Of<SoundReach>(), problems));
        }
    }
}

SoundEvent CheckedSound(const World& world, std::string_view name, float volume, float pitch, std::string_view bus) {
    detail::RequireThawed(world);
    if (name.empty()) Fail("a sound needs a name");
    if (!(volume >= 0 && volume <= Audio::kLoudest))
        Fail("a volume must be from 0 to {}, not {}", Audio::kLoudest, volume);
    if (!(pitch >= Audio::kLowestPitch && pitch <= Audio::kHighestPitch))
        Fail("a pitch must be from {} to {}, not {}", Audio::kLowestPitch, Audio::kHighestPitch, pitch);
    return {.name = std::string(name),
            .volume = volume,
            .pitch = pitch,
            .bus = audio::RequireBus(world.project(), bus).name};
}

}  // namespace

bool audio::ReachesListeners(const Project& project, std::string_view name) {
    return project.Settings<Reactions>().ReachOf(name).has_value();
}

void Audio::Play(std::string_view name, vec3 position, Entity source, float volume, float pitch, std::string_view bus) {
    const StandardFloatMode float_mode;
    SoundEvent sound = CheckedSound(world_, name, volume, pitch, bus);
    if (source != Entity()) detail::RowIn(world_, source);
    sound.position = detail::CheckedVector(position, "a sound's position");
    sound.source = source;
    sound.reach = world_.project().Settings<Reactions>().ReachOf(name);
    if (detail::IsRepeating(world_)) return;
    pending_.push_back(sound);
    for (const auto& listener : listeners_) listener(sound);
}

void Audio::Play2D(std::string_view name, float volume, float pitch, std::string_view bus) {
    SoundEvent sound = CheckedSound(world_, name, volume, pitch, bus);
    sound.spatial = false;
    if (!detail::IsRepeating(world_)) pending_.push_back(std::move(sound));
}

void Audio::Overrule(std::vector<SoundEvent> sounds, std::vector<std::uint64_t> stopped) {
    finished_ = std::move(sounds);
    stopped_ = std::move(stopped);
}

void Audio::Run(Stage stage) {
    if (stage == Stage::Input) {
        time_before_ = world_.time();
        unscaled_time_before_ = world_.unscaled_time();
    } else if (stage == Stage::Visibility) {  // After the frame's last pass, and before a new scene brings its sources.
        Advance();
    } else if (stage == Stage::BetweenFrames) {
        finished_.swap(pending_);
        stopped_.clear();
        pending_.clear();
    }
}

void AddAudio(Registry& types) {
    constexpr double kLargest = 1e9;
    // clang-format off
    types.Struct<SoundReach>("SoundReach")
        .Field("radius", &SoundReach::radius).Range(0, kLargest)
        .Field("priority", &SoundReach::priority).Description("How much it matters to listeners");
    types.System<Audio>("Audio", "audio")
        .Property("music", &Audio::music).Description("The piece that was last asked for; empty after StopMusic")
        .Method("Play", &Audio::Play,
                {"name", "position", "source = Entity()", "volume = 1", "pitch = 1", R"(bus = "effects")"})
            .Description("Emits a sound for the host to play and for SoundListeners to hear")
        .Method("Play2D", &Audio::Play2D, {"name", "volume = 1", "pitch = 1", R"(bus = "ui")"})
            .Description("A sound without a place, in stereo, which no SoundListener hears")
        .Method("PlayMusic", &Audio::PlayMusic, {"name", "fade = 1", "loop = true"})
            .Description("Cross-fades to it over `fade` seconds, unless it is the present piece")
        .Method("StopMusic", &Audio::StopMusic, {"fade = 1"}).Description("Fades it out over so many seconds")
        .Method("SetVolume", &Audio::SetVolume, {"bus", "volume"}).Description("From 0 to 4; it is saved and rewound")
        .Method("Volume", &Audio::Volume, {"bus"}).Description("What SetVolume gave that bus");
    // clang-format on
    SoundSource::Describe(types);
    audio::DescribeBuses(types);
    types.AddLoadStep(LoadReactions);
}

}  // namespace tickwork
