#include "tickwork/audio/audio.h"

#include <algorithm>

#include "audio/reach.h"
#include "base/fail.h"
#include "content/values.h"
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
        std::error_code missing;
        if (!std::filesystem::exists(project->folder / name, missing)) continue;
        const auto file = content::YamlFile::Read(project->folder, name, problems);
        if (file->root() == nullptr || !problems.Expect(*file->root(), content::Shape::List, "this file")) continue;
        for (const content::Node* node : file->root()->items) {
            if (!problems.Expect(*node, content::Shape::Map, "a reaction")) continue;
            reactions->entries.push_back(ReadReaction(*node, project->types.Of<SoundReach>(), problems));
        }
    }
}

}  // namespace

bool audio::ReachesListeners(const Project& project, std::string_view name) {
    return project.Settings<Reactions>().ReachOf(name).has_value();
}

void Audio::Play(std::string_view name, vec3 position, Entity source) {
    detail::RequireThawed(world_);
    if (name.empty()) Fail("a sound needs a name");
    if (source != Entity()) detail::RowIn(world_, source);
    const SoundEvent sound{std::string(name), detail::CheckedVector(position, "a sound's position"), source,
                           world_.project().Settings<Reactions>().ReachOf(name)};
    if (detail::IsRepeating(world_)) return;
    pending_.push_back(sound);
    for (const auto& listener : listeners_) listener(sound);
}

void Audio::Overrule(std::vector<SoundEvent> sounds, std::vector<std::uint64_t> stopped) {
    finished_ = std::move(sounds);
    stopped_ = std::move(stopped);
}

void Audio::Run(Stage stage) {
    if (stage != Stage::BetweenFrames) return;
    finished_.swap(pending_);
    stopped_.clear();
    pending_.clear();
}

void Audio::Load(const Value& /*state*/, const StateScope& scope) {
    if (!scope.whole_world) return;
    pending_.clear();
    finished_.clear();
}

void AddAudio(Registry& types) {
    constexpr double kLargest = 1e9;
    // clang-format off
    types.Struct<SoundReach>("SoundReach")
        .Field("radius", &SoundReach::radius).Range(0, kLargest)
        .Field("priority", &SoundReach::priority);
    types.System<Audio>("Audio", "audio")
        .Method("Play", &Audio::Play, {"name", "position", "source = Entity()"})
            .Description("Emits a sound for the host to play and for SoundListeners to hear");
    // clang-format on
    types.AddLoadStep(LoadReactions);
}

}  // namespace tickwork
