#include "content/settings.h"

#include <algorithm>

#include "base/text.h"
#include "content/values.h"

namespace tickwork::content {
namespace {

std::shared_ptr<void> MakeObject(const Type& type) {
    const std::align_val_t alignment{type.alignment};
    void* object = ::operator new(type.size, alignment);
    type.native.construct(object);
    return {object, [alignment, destroy = type.native.destroy](void* made) {
                if (destroy != nullptr) destroy(made);
                ::operator delete(made, alignment);
            }};
}

/// `a.b` and `1` as the YAML that tickwork.yaml would hold.
std::string AsYaml(std::string_view setting, std::string_view value) {
    std::string text;
    std::size_t depth = 0;
    for (const std::string_view key : Split(setting, '.')) {
        text += fmt::format("{}{:{}}{}:", depth == 0 ? "" : "\n", "", 2 * depth, key);
        ++depth;
    }
    return fmt::format("{} {}", text, value);
}

class SettingsReader {
public:
    SettingsReader(detail::ProjectData& project, Problems& problems) : project_(project), problems_(problems) {
        for (const detail::SettingsType& section : project.types.settings_types()) {
            sections_.push_back(MakeObject(*section.type));
            project.attachments[section.type_key] = sections_.back();
        }
    }

    void Read(std::unique_ptr<YamlFile> file) {
        const Node* root = places_.files.emplace_back(std::move(file))->root();
        if (root == nullptr || !problems_.Expect(*root, Shape::Map, "the settings")) return;
        for (const Entry& entry : root->entries) Read(*entry.key, *entry.value);
    }

    /// Once all files and overrides are read.
    SettingPlaces Finish() {
        const auto& actions = project_.settings.input;
        for (const Node* action : split_actions_) {
            if (actions.contains(std::string(action->text))) continue;
            problems_.Error(*action, "'{}' is no action under 'input'{}", action->text,
                            SuggestKey(action->text, actions));
        }
        return std::move(places_);
    }

private:
    void Read(const Node& key, const Node& value) {
        const auto& sections = project_.types.settings_types();
        const auto section = std::ranges::find(sections, key.text, &detail::SettingsType::key);
        if (key.text == "input") {
            ReadInput(value, "'input'", project_.settings.input);
        } else if (key.text == "split_keyboard") {
            ReadInput(value, "'split_keyboard'", project_.settings.split_keyboard);
            for (const Entry& entry : value.entries) split_actions_.push_back(entry.key);
        } else if (key.text == "bindings") {
            ReadBindings(value);
        } else if (const Field* field = type_.FindField(key.text)) {
            Store(value, *field, &project_.settings);
            if (key.text == "scene") places_.scene = &value;
            if (key.text == "name") project_.has_explicit_name = !project_.settings.name.empty();
        } else if (section != sections.end()) {
            Store(value, {.name = section->key, .type = section->type},
                  sections_[static_cast<std::size_t>(section - sections.begin())].get());
        } else {
            std::vector<std::string_view> known{"input", "split_keyboard", "bindings"};
            for (const Field& other : type_.fields) known.push_back(other.name);
            for (const detail::SettingsType& other : sections) known.push_back(other.key);
            problems_.Unknown(key, "key", "the settings", known);
        }
    }

    void Store(const Node& node, const Field& field, void* owner) {
        const std::optional<Value> value = values_.Read(node, field);
        if (value) Write(*field.type, static_cast<char*>(owner) + field.offset, *value);
    }

    std::vector<std::string> ReadKeys(const Node& node, std::string_view action) {
        std::vector<std::string> keys;
        for (const Node* key : values_.ReadNames(node, action)) keys.emplace_back(key->text);
        return keys;
    }

    void ReadInput(const Node& node, std::string_view what, std::map<std::string, InputKeys>& actions) {
        problems_.Expect(node, Shape::Map, what);
        for (const auto& [action, keys] : node.entries) {
            InputKeys& input = actions[std::string(action->text)];
            if (keys->shape != Shape::Map) input = {.positive = ReadKeys(*keys, action->text)};
            for (const auto& [side, names] : keys->entries) {
                if (side->text == "positive") {
                    input.positive = ReadKeys(*names, action->text);
                } else if (side->text == "negative") {
                    input.negative = ReadKeys(*names, action->text);
                } else {
                    problems_.Unknown(*side, "key", "an input action", {"positive", "negative"});
                }
            }
        }
    }

    void ReadBindings(const Node& node) {
        problems_.Expect(node, Shape::Map, "'bindings'");
        for (const auto& [from, to] : node.entries) {
            const std::optional<std::string_view> type = values_.ReadText(*to, from->text);
            if (!type) continue;
            const std::string name(from->text);
            if (type->empty()) {
                project_.settings.bindings.erase(name);
            } else {
                project_.settings.bindings[name] = *type;
                places_.bindings[name] = from->place();
            }
        }
    }

    detail::ProjectData& project_;
    Problems& problems_;
    ValueReader values_{problems_};
    TypeTable table_;
    const Type& type_ = DescribeSettings(table_);
    std::vector<std::shared_ptr<void>> sections_;  ///< One for each of the registry's settings types.
    SettingPlaces places_;
    std::vector<const Node*> split_actions_;
};

}  // namespace

const Type& DescribeSettings(TypeTable& table) {
    table.Enum<ComponentOrder>("ComponentOrder",
                               {{"declared", ComponentOrder::Declared}, {"key", ComponentOrder::Key}});
    // clang-format off
    table.Struct<ProjectSettings>("Settings")
        .Field("name", &ProjectSettings::name).Description("The game's name; by default its folder's")
        .Field("save_id", &ProjectSettings::save_id).Description("Names the folder of the save slots; by default `name`")
        .Field("scene", &ProjectSettings::scene).Description("The first scene")
        .Field("seed", &ProjectSettings::seed).Description("Of the world's random numbers")
        .Field("players", &ProjectSettings::players).Range(1, kMostPlayers)
            .Description("How many players have an input of their own")
        .Field("tick_rate", &ProjectSettings::tick_rate).Range(1, 100'000).Description("Ticks per second")
        .Field("fixed_frame_rate", &ProjectSettings::fixed_frame_rate).Range(1, 100'000)
            .Description("Fixed frames per second, at most")
        .Field("max_frame_time", &ProjectSettings::max_frame_time).Range(0.000'001, 3600)
            .Description("Seconds; a longer frame is cut to it")
        .Field("component_order", &ProjectSettings::component_order)
            .Description("In which order an entity's components run")
        .Field("script_step_budget", &ProjectSettings::script_step_budget).Range(1, 1e18)
            .Description("Loop turns and calls that one script callback may take")
        .Field("script_memory_limit", &ProjectSettings::script_memory_limit).Range(1, 1'000'000)
            .Description("MiB that the scripts of one world may hold");
    // clang-format on
    return table.Of<ProjectSettings>();
}

SettingPlaces ReadSettings(detail::ProjectData& project, const LoadOptions& options, Problems& problems) {
    SettingsReader reader(project, problems);
    bool found = false;
    for (const char* name : kSettingsFiles) {
        if (!project.files.Has(name)) continue;
        if (std::exchange(found, true)) {
            problems.Add({.message = "tickwork.yaml holds the settings too; keep one of them", .place = {name}});
        } else {
            reader.Read(YamlFile::Read(project.files, name, problems));
        }
    }
    for (const auto& [setting, value] : options.settings) {
        reader.Read(YamlFile::Parse("<override>", AsYaml(setting, value), problems));
    }
    return reader.Finish();
}

}  // namespace tickwork::content
