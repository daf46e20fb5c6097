#include "cli/input_file.h"

#include <algorithm>

#include "base/text.h"
#include "content/scalars.h"
#include "content/values.h"

namespace tickwork::cli {
namespace {

using content::Node;
using content::Shape;

class ChangeReader {
public:
    ChangeReader(const Project& project, content::Problems& problems) : project_(project), problems_(problems) {}

    InputFile::Change Read(const Node& node) {
        InputFile::Change change;
        const std::size_t errors = problems_.errors();
        for (const auto& [key, value] : node.entries) {
            if (key->text == "frame") {
                change.frame = values_.Read(*value, frame_).value_or(0).AsInteger();
            } else if (key->text == "action") {
                change.action = ReadAction(*value);
            } else if (key->text == "value") {
                change.value = ReadValue(*value);
            } else if (key->text == "player") {
                change.player = ReadPlayer(*value);
            } else {
                problems_.Unknown(*key, "key", "a change of input", {"frame", "player", "action", "value"});
            }
        }
        if (problems_.errors() == errors && node.entries.size() != (change.player ? 4U : 3U)) {
            problems_.Error(node, "a change of input needs all of {{frame: 3, action: jump, value: 1}}");
        }
        return change;
    }

private:
    std::string ReadAction(const Node& node) {
        const std::optional<std::string_view> text = values_.ReadText(node, "action");
        std::string action(text.value_or(""));
        const auto& actions = project_.settings().input;
        if (text && !actions.contains(action)) {
            problems_.Error(node, "'{}' is no action under 'input' in tickwork.yaml{}", action,
                            SuggestKey(action, actions));
        }
        return action;
    }

    int ReadPlayer(const Node& node) {
        const std::int64_t player = values_.Read(node, player_).value_or(1).AsInteger();
        if (player >= 1 && player <= project_.settings().players) return static_cast<int>(player);
        problems_.Error(node, "there is no player {}: players count from 1, and 'players' in tickwork.yaml is {}",
                        player, project_.settings().players);
        return 1;
    }

    float ReadValue(const Node& node) {
        if (const std::optional<bool> down = content::ParseBool(node.text)) return *down ? 1 : 0;
        return static_cast<float>(values_.Read(node, value_).value_or(0).AsNumber());
    }

    const Project& project_;
    content::Problems& problems_;
    content::ValueReader values_{problems_};
    TypeTable table_;
    Field frame_{.name = "frame", .type = &table_.Of<std::int64_t>(), .attributes = {.range = Range{0, 1e18}}};
    Field player_{.name = "player", .type = &table_.Of<std::int64_t>()};
    Field value_{.name = "value", .type = &table_.Of<float>(), .attributes = {.range = Range{-1e9, 1e9}}};
};

}  // namespace

InputFile::InputFile(const std::string& path, const Project& project) {
    std::vector<Diagnostic> diagnostics;
    content::Problems problems(diagnostics);
    const auto file = content::YamlFile::Read(path, problems);
    if (file->root() != nullptr && problems.Expect(*file->root(), Shape::List, "an input file")) {
        ChangeReader reader(project, problems);
        for (const Node* item : file->root()->items) changes_.push_back(reader.Read(*item));
    }
    content::ThrowIfFailed(diagnostics);
    std::ranges::stable_sort(changes_, {}, &Change::frame);
}

void InputFile::Feed(World& world) const {
    for (const Change& change : std::ranges::equal_range(changes_, world.frame(), {}, &Change::frame)) {
        world.input().Player(change.player.value_or(1)).Set(change.action, change.value);
    }
}

std::vector<InputFile::Change> InputFile::ChangesOf(int player) const {
    const bool is_shared =
        std::ranges::any_of(changes_, [](const Change& change) { return change.player.has_value(); });
    std::vector<Change> own = changes_;
    std::erase_if(own, [&](const Change& change) { return is_shared && change.player.value_or(1) != player; });
    return own;
}

}  // namespace tickwork::cli
