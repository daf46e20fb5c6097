#include "tickwork/state/prefs.h"

#include <charconv>
#include <cmath>

#include "base/fail.h"
#include "base/files.h"
#include "content/problems.h"
#include "content/yaml_text.h"
#include "state/compare.h"
#include "tickwork/state/saves.h"
#include "world/modules.h"

namespace tickwork {
namespace {

constexpr std::size_t kLongestPrefKey = 200;  // bytes
constexpr std::size_t kLongestPref = 4096;    // bytes
constexpr std::size_t kMostPrefs = 10'000;

/// Keeps what can be understood, and adds a diagnostic for the rest.
Prefs::Entries ReadPrefs(const std::filesystem::path& path, std::vector<Diagnostic>& diagnostics) {
    Prefs::Entries entries;
    std::error_code missing;
    if (!std::filesystem::exists(path, missing)) return entries;
    content::Problems problems(diagnostics);
    const auto file = content::YamlFile::Read(path.string(), problems);
    if (file->root() == nullptr || !problems.Expect(*file->root(), content::Shape::Map, "the options")) return entries;
    for (const auto& [key, value] : file->root()->entries) {
        if (!problems.Expect(*value, content::Shape::Scalar, "an option")) continue;
        if (key->text.size() > kLongestPrefKey || value->text.size() > kLongestPref || entries.size() == kMostPrefs) {
            problems.Error(*key, "this option is too long, or one too many");
        } else {
            entries.emplace(key->text, value->text);
        }
    }
    return entries;
}

}  // namespace

Prefs::~Prefs() { Write(); }

std::filesystem::path Prefs::file() const {
    const std::filesystem::path& chosen = world_->options().save_folder;
    const std::filesystem::path folder = chosen.empty() ? SaveFolderOf(world_->project()) : chosen;
    return folder.empty() ? folder : folder / "prefs.yaml";
}

const Prefs::Entries& Prefs::own() const {
    if (own_) return *own_;
    std::vector<Diagnostic> diagnostics;
    Entries& read = own_.emplace(ReadPrefs(file(), diagnostics));
    if (!borrowed_) first_ = read;
    is_damaged_ = !diagnostics.empty();
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.severity = Severity::Warning;  // The game can be played without them.
        world_->options().report(diagnostic);
    }
    return read;
}

Prefs::Entries& Prefs::entries() const {
    detail::RequireOrdered(*world_);
    return borrowed_ ? *borrowed_ : const_cast<Entries&>(own());
}

bool Prefs::Has(std::string_view key) const { return entries().contains(key); }

std::string Prefs::GetText(std::string_view key, std::string_view otherwise) const {
    const auto found = entries().find(key);
    return std::string(found != entries().end() ? found->second : otherwise);
}

double Prefs::GetNumber(std::string_view key, double otherwise) const {
    const std::string text = GetText(key);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && std::isfinite(number) ? number : otherwise;
}

bool Prefs::GetBool(std::string_view key, bool otherwise) const {
    const std::string text = GetText(key);
    return text == "true" || (otherwise && text != "false");
}

void Prefs::SetNumber(std::string_view key, double value) {
    if (!std::isfinite(value)) Fail("the option '{}' must be finite, not {}", key, value);
    Change(key, fmt::format("{}", value));
}

void Prefs::SetBool(std::string_view key, bool value) { Change(key, value ? "true" : "false"); }
void Prefs::SetText(std::string_view key, std::string_view value) { Change(key, value); }
void Prefs::Delete(std::string_view key) { Change(key, std::nullopt); }

void Prefs::Change(std::string_view key, std::optional<std::string_view> value) {
    detail::RequireThawed(*world_);
    if (key.empty() || key.size() > kLongestPrefKey)
        Fail("an option's key must have 1 to {} bytes, not {}", kLongestPrefKey, key.size());
    if (value && value->size() > kLongestPref)
        Fail("the option '{}' may have up to {} bytes, not {}", key, kLongestPref, value->size());
    if (!content::IsText(key) || !content::IsText(value.value_or("")))
        Fail("an option's key and value must be UTF-8 text");
    Entries& all = entries();
    const auto found = all.find(key);
    if (found == all.end() ? !value : found->second == value) return;
    if (!value) {
        all.erase(found);
    } else if (found == all.end() && all.size() == kMostPrefs) {
        Fail("there may be up to {} options", kMostPrefs);
    } else {
        all.insert_or_assign(std::string(key), *value);
    }
    if (!detail::IsBusy(*world_)) ++host_changes_;
    changed_this_frame_ = true;
    is_unwritten_ |= !borrowed_ && !key.starts_with('.') && !detail::SharesSaveSlots(*world_);
}

void Prefs::Run(Stage stage) {
    // A slider changes its option in every frame, so the file waits until it is let go.
    if (stage == Stage::BetweenFrames && !std::exchange(changed_this_frame_, false)) Write();
}

void Prefs::Write() {
    if (!std::exchange(is_unwritten_, false)) return;
    try {
        const std::filesystem::path path = file();
        if (path.empty()) Fail("there is no HOME or XDG_DATA_HOME");
        Value::Map lasting;
        for (const auto& [key, value] : own()) {
            if (!key.starts_with('.')) lasting.emplace_back(key, value);
        }
        std::filesystem::create_directories(path.parent_path());
        if (std::exchange(is_damaged_, false)) BackUpFile(path);
        WriteFile(path, state::ToYaml(lasting));
    } catch (const std::exception& error) {
        world_->options().report(
            {.message = fmt::format("the options cannot be kept: {}", error.what()), .severity = Severity::Warning});
    }
}

}  // namespace tickwork
