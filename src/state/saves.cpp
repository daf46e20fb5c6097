#include "tickwork/state/saves.h"

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "state/save_file.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork {
namespace {

constexpr std::string_view kExtension = ".save";
constexpr std::size_t kLongestName = 100;    // bytes
constexpr std::size_t kLongestLabel = 1000;  // bytes

using SaveRequest = std::pair<std::string, std::string>;

/// What some file system would refuse or take for a path.
bool IsUnsafe(char byte) {
    return static_cast<unsigned char>(byte) < ' ' ||
           std::string_view("/\\:*?\"<>|").find(byte) != std::string_view::npos;
}

std::string CheckedSlot(std::string_view slot) {
    if (slot.empty() || slot.size() > kLongestName || slot.starts_with('.') || std::ranges::any_of(slot, IsUnsafe)) {
        Fail("'{}' cannot name a save slot: use up to {} bytes, no leading dot, and none of / \\ : * ? \" < > |", slot,
             kLongestName);
    }
    return std::string(slot);
}

}  // namespace

std::string SaveIdOf(const Project& project) {
    const ProjectSettings& settings = project.settings();
    std::string game = (settings.save_id.empty() ? settings.name : settings.save_id).substr(0, kLongestName);
    std::ranges::replace_if(game, IsUnsafe, '_');
    if (game.empty() || game.starts_with('.')) game.insert(0, "_");
    return game;
}

std::filesystem::path SaveFolderOf(const Project& project) {
    const std::filesystem::path data = UserFolder("XDG_DATA_HOME", ".local/share");
    return data.empty() ? data : data / "tickwork" / SaveIdOf(project) / "saves";
}

std::filesystem::path Saves::folder() const {
    return world_->options().save_folder.empty() ? SaveFolderOf(world_->project()) : world_->options().save_folder;
}

std::filesystem::path Saves::FileOf(std::string_view slot) const {
    if (folder().empty()) Fail("there is nowhere to keep saves: set HOME or XDG_DATA_HOME");
    return folder() / CheckedSlot(slot).append(kExtension);
}

Saves::Index& Saves::known() const {
    detail::RequireOrdered(*world_);
    if (known_) return *known_;
    known_.emplace();
    if (folder().empty()) return *known_;
    for (const std::string& file : ListFiles(folder(), "", {kExtension})) {
        if (file.find('/') == std::string::npos)
            known_->emplace(file.substr(0, file.size() - kExtension.size()), state::ReadSlotInfo(folder() / file));
    }
    first_ = *known_;
    return *known_;
}

bool Saves::Exists(std::string_view slot) const { return known().contains(slot); }

std::vector<std::string> Saves::Slots() const {
    std::vector<std::string> names;
    for (const auto& slot : known()) names.push_back(slot.first);
    return names;
}

std::string Saves::LabelOf(std::string_view slot) const { return Exists(slot) ? known().find(slot)->second.label : ""; }
std::string Saves::DateOf(std::string_view slot) const { return Exists(slot) ? known().find(slot)->second.date : ""; }

void Saves::SaveTo(std::string_view slot, std::string_view label) {
    detail::RequireThawed(*world_);
    if (ending_)
        Fail("cannot save to slot '{}' while the run ends: the world is half destroyed; save before Quit", slot);
    if (label.size() > kLongestLabel)
        Fail("a slot's label may have up to {} bytes, not {}", kLongestLabel, label.size());
    const auto earlier = std::ranges::find(to_save_, slot, &SaveRequest::first);
    (earlier != to_save_.end() ? *earlier : to_save_.emplace_back(CheckedSlot(slot), "")).second = label;
}

void Saves::LoadFrom(std::string_view slot) {
    detail::RequireThawed(*world_);
    if (ending_) Fail("cannot load slot '{}' while the run ends", slot);
    if (!Exists(slot) && std::ranges::count(to_save_, slot, &SaveRequest::first) == 0) {
        Fail("there is no save in slot '{}'{}", slot, SuggestKey(slot, known()));
    }
    to_load_ = slot;
}

void Saves::Delete(std::string_view slot) {
    detail::RequireThawed(*world_);
    std::erase_if(to_save_, [slot](const SaveRequest& request) { return request.first == slot; });
    if (to_load_ == slot) to_load_.clear();
    if (known().erase(CheckedSlot(slot)) == 0 || rehearsing_ || detail::SharesSaveSlots(*world_)) return;
    try {
        std::error_code error;
        if (std::filesystem::remove(FileOf(slot), error); error)
            Fail("cannot delete '{}': {}", FileOf(slot).string(), error.message());
    } catch (const Error&) {
        detail::ReportException(*world_);  // The caller goes on, as it does in a replay.
    }
}

void Saves::Write(const std::string& slot, const std::string& label) {
    if (date_.empty() && (!rehearsing_ || stand_in_)) date_ = state::DateText(std::chrono::system_clock::now());
    const SlotInfo& info = known()[slot] = {label, date_};
    saved_.push_back(slot);
    unwritten_.erase(slot);
    if (detail::SharesSaveSlots(*world_) || stand_in_) unwritten_[slot] = SaveToBytes(*world_);
    if (unwritten_.contains(slot) || rehearsing_) return;
    try {
        const std::filesystem::path file = FileOf(slot);
        std::error_code error;
        if (std::filesystem::create_directories(folder(), error); error)
            Fail("cannot make the folder '{}' for slot '{}': {}", folder().string(), slot, error.message());
        state::SaveSlot(*world_, file, info);
    } catch (const Error&) {
        // A replay and the other machines of a game cannot know of the failure, so the run must go on as they do.
        unwritten_[slot] = SaveToBytes(*world_);
        throw;
    }
}

void Saves::Read(const std::string& slot) {
    if (!rehearsing_) loaded_ = unwritten_.contains(slot) ? unwritten_[slot] : ReadFile(FileOf(slot));
    if (stand_in_) loaded_ = unwritten_.contains(slot) ? unwritten_[slot] : stand_in_();
    if (loaded_.empty() && rehearsing_) Fail("slot '{}' could not be read by the run that this one follows", slot);
    // The keys are where the player's hands are now, not where they were.
    state::WithFile(slot + std::string(kExtension), "cannot load this save",
                    [&] { state::ApplySave(*world_, loaded_, {.keeps_present = true}); });
}

void Saves::WriteRequested() {
    for (const SaveRequest& request : std::exchange(to_save_, {})) {
        try {
            // A game that saves and quits should not quit again when it is loaded.
            detail::WithoutQuit(*world_, [&] { Write(request.first, request.second); });
        } catch (...) {
            detail::ReportException(*world_);
        }
    }
}

void Saves::Run(Stage stage) {
    if (stage == Stage::Input) saved_.clear();
    if (stage == Stage::Input && !rehearsing_) loaded_ = date_ = "";
    if (stage != Stage::BetweenFrames) return;
    const std::string to_load = std::exchange(to_load_, {});
    WriteRequested();
    if (!to_load.empty()) Read(to_load);
}

void Saves::Ending() {
    if (world_->editing()) return;
    to_load_.clear();
    WriteRequested();  // No frame will end for those that were asked for since the last one.
    ending_ = true;
}

Value Saves::Save(const StateScope& scope) {
    if (!scope.whole_world || (to_save_.empty() && to_load_.empty())) return {};
    Value::List requests;
    for (const auto& [slot, label] : to_save_)
        requests.push_back(label.empty() ? Value(slot) : Value(Value::List{slot, label}));
    return Fields{{"save", std::move(requests)}, {"load", to_load_}};
}

void Saves::Load(const Value& state, const StateScope& scope) {
    if (!scope.whole_world) return;
    to_save_.clear();
    for (const Value& request : detail::Optional<Value::List>(state, "save")) {
        const Value::List both =
            request.If<Value::List>() != nullptr ? request.As<Value::List>() : Value::List{request, ""};
        if (both.size() != 2) Fail("a request to save is impossible");
        to_save_.emplace_back(CheckedSlot(both[0].As<std::string>()), both[1].As<std::string>());
    }
    to_load_ = detail::Optional<std::string>(state, "load");
}

}  // namespace tickwork
