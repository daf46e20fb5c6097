#include "tickwork/state/saves.h"

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "state/rehearsal.h"
#include "state/save_file.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork {
namespace {

constexpr std::string_view kExtension = ".save";
constexpr std::size_t kLongestName = 100;  // bytes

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

std::filesystem::path SaveFolderOf(const Project& project) {
    const ProjectSettings& settings = project.settings();
    std::string game = (settings.save_id.empty() ? settings.name : settings.save_id).substr(0, kLongestName);
    std::ranges::replace_if(game, IsUnsafe, '_');
    if (game.empty() || game.starts_with('.')) game.insert(0, "_");
    const std::filesystem::path data = UserFolder("XDG_DATA_HOME", ".local/share");
    return data.empty() ? data : data / "tickwork" / game / "saves";
}

std::filesystem::path Saves::folder() const {
    return world_->options().save_folder.empty() ? SaveFolderOf(world_->project()) : world_->options().save_folder;
}

std::filesystem::path Saves::FileOf(std::string_view slot) const {
    if (folder().empty()) Fail("there is nowhere to keep saves: set HOME or XDG_DATA_HOME");
    return folder() / CheckedSlot(slot).append(kExtension);
}

std::set<std::string, std::less<>>& Saves::known() {
    detail::RequireOrdered(*world_);
    if (known_) return *known_;
    known_.emplace();
    if (folder().empty()) return *known_;
    for (const std::string& file : ListFiles(folder(), "", {kExtension})) {
        if (file.find('/') == std::string::npos) known_->insert(file.substr(0, file.size() - kExtension.size()));
    }
    return *known_;
}

bool Saves::Exists(std::string_view slot) { return known().contains(slot); }

std::vector<std::string> Saves::Slots() { return {known().begin(), known().end()}; }

void Saves::SaveTo(std::string_view slot) {
    detail::RequireThawed(*world_);
    if (ending_)
        Fail("cannot save to slot '{}' while the run ends: the world is half destroyed; save before Quit", slot);
    if (std::ranges::count(to_save_, slot) == 0) to_save_.push_back(CheckedSlot(slot));
}

void Saves::LoadFrom(std::string_view slot) {
    detail::RequireThawed(*world_);
    if (ending_) Fail("cannot load slot '{}' while the run ends", slot);
    if (!Exists(slot) && std::ranges::count(to_save_, slot) == 0) {
        Fail("there is no save in slot '{}'{}", slot,
             Suggest(slot, known(), [](std::string_view name) { return name; }));
    }
    to_load_ = slot;
}

void Saves::Delete(std::string_view slot) {
    detail::RequireThawed(*world_);
    std::erase(to_save_, slot);
    if (known().erase(CheckedSlot(slot)) == 0 || rehearsing_ || detail::SharesSaveSlots(*world_)) return;
    std::error_code error;
    if (std::filesystem::remove(FileOf(slot), error); error)
        Fail("cannot delete '{}': {}", FileOf(slot).string(), error.message());
}

void Saves::Write(const std::string& slot) {
    if (detail::SharesSaveSlots(*world_) || stand_in_) {
        unwritten_[slot] = SaveToBytes(*world_);
    } else if (!rehearsing_) {
        const std::filesystem::path file = FileOf(slot);
        std::error_code error;
        if (std::filesystem::create_directories(folder(), error); error)
            Fail("cannot make the folder '{}' for slot '{}': {}", folder().string(), slot, error.message());
        tickwork::Save(*world_, file);
    }
    known().insert(slot);
    saved_.push_back(slot);
}

void Saves::Read(const std::string& slot) {
    if (!rehearsing_) loaded_ = unwritten_.contains(slot) ? unwritten_[slot] : ReadFile(FileOf(slot));
    if (stand_in_) loaded_ = unwritten_.contains(slot) ? unwritten_[slot] : stand_in_();
    if (loaded_.empty() && rehearsing_) Fail("slot '{}' was not read in the recorded run", slot);
    // The keys are where the player's hands are now, not where they were.
    state::WithFile(slot + std::string(kExtension), "cannot load this save",
                    [&] { state::ApplySave(*world_, loaded_, {.keeps_present = true}); });
}

void Saves::WriteRequested() {
    for (const std::string& slot : std::exchange(to_save_, {})) {
        try {
            // A game that saves and quits should not quit again when it is loaded.
            detail::WithoutQuit(*world_, [&] { Write(slot); });
        } catch (...) {
            detail::ReportException(*world_);
        }
    }
}

void Saves::Run(Stage stage) {
    if (stage == Stage::Input) saved_.clear();
    if (stage == Stage::Input && !rehearsing_) loaded_.clear();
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
    return Fields{{"save", Value::List(to_save_.begin(), to_save_.end())}, {"load", to_load_}};
}

void Saves::Load(const Value& state, const StateScope& scope) {
    if (!scope.whole_world) return;
    to_save_.clear();
    for (const Value& slot : detail::Optional<Value::List>(state, "save"))
        to_save_.push_back(CheckedSlot(slot.As<std::string>()));
    to_load_ = detail::Optional<std::string>(state, "load");
}

namespace state {

Saves* Rehearsal::SavesOf(World& world) {
    const auto& types = world.project().data().types.system_types();
    const bool present =
        std::ranges::any_of(types, [](const auto& type) { return type->key == detail::KeyOf<Saves>(); });
    return present ? &world.System<Saves>() : nullptr;
}

Value::List Rehearsal::SlotsOf(World& world) {
    Saves* saves = SavesOf(world);
    return saves == nullptr ? Value::List() : Value::List(saves->known().begin(), saves->known().end());
}

std::string Rehearsal::LoadedBy(World& world) {
    const Saves* saves = SavesOf(world);
    return saves == nullptr ? "" : saves->loaded_;
}

std::vector<std::string> Rehearsal::SavedBy(World& world) {
    const Saves* saves = SavesOf(world);
    return saves == nullptr ? std::vector<std::string>() : saves->saved_;
}

void Rehearsal::Begin(World& world, const Value::List& slots) {
    Saves* saves = SavesOf(world);
    if (saves == nullptr) return;
    saves->rehearsing_ = true;
    saves->known_.emplace();
    for (const Value& slot : slots) saves->known_->insert(slot.As<std::string>());
}

void Rehearsal::Improvise(World& world, std::function<std::string()> stand_in) {
    if (Saves* saves = SavesOf(world)) saves->stand_in_ = std::move(stand_in);
}

void Rehearsal::Supply(World& world, std::string bytes) {
    if (Saves* saves = SavesOf(world)) saves->loaded_ = std::move(bytes);
}

}  // namespace state
}  // namespace tickwork
