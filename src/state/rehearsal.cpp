#include "state/rehearsal.h"

#include <algorithm>

#include "base/fail.h"

namespace tickwork::state {
namespace {

/// An intake with a date begins with this, the date and a line end. No save begins so.
constexpr std::string_view kDateMark = "DATE ";

}  // namespace

bool Rehearsal::HasSlots(const World& world) {
    return std::ranges::any_of(world.project().data().types.system_types(),
                               [](const auto& type) { return type->key == detail::KeyOf<Saves>(); });
}

Value Rehearsal::Describe(const Saves::Index& slots, const Prefs::Entries& prefs) {
    Value::List listed;
    for (const auto& [name, info] : slots) listed.emplace_back(Value::List{name, info.label, info.date});
    return Fields{{"slots", std::move(listed)}, {"prefs", Value::Map(prefs.begin(), prefs.end())}};
}

Value Rehearsal::SurroundingsOf(World& world) {
    return HasSlots(world) ? Describe(world.System<Saves>().known(), world.System<Prefs>().entries())
                           : Describe({}, {});
}

Value Rehearsal::FirstSurroundingsOf(World& world) {
    const Value present = SurroundingsOf(world);  // This reads the disk, if the run has not.
    return HasSlots(world) ? Describe(world.System<Saves>().first_, world.System<Prefs>().first_) : present;
}

std::uint64_t Rehearsal::Revision(World& world) {
    return detail::LayoutRevision(world) + (HasSlots(world) ? world.System<Prefs>().host_changes_ << 32U : 0);
}

bool Rehearsal::IsOn(World& world) { return HasSlots(world) && world.System<Saves>().rehearsing_; }

std::string Rehearsal::IntakeOf(World& world) {
    if (!HasSlots(world)) return "";
    const auto& saves = world.System<Saves>();
    return saves.date_.empty() ? saves.loaded_ : fmt::format("{}{}\n{}", kDateMark, saves.date_, saves.loaded_);
}

std::string_view Rehearsal::SaveIn(std::string_view intake) {
    if (!intake.starts_with(kDateMark)) return intake;
    const std::size_t line_end = intake.find('\n');
    if (line_end == std::string_view::npos) Fail("a frame's date is cut short");
    return intake.substr(line_end + 1);
}

std::vector<std::string> Rehearsal::SavedBy(World& world) {
    return HasSlots(world) ? world.System<Saves>().saved_ : std::vector<std::string>();
}

void Rehearsal::Begin(World& world, const Value& surroundings) {
    if (!HasSlots(world)) return;
    auto& saves = world.System<Saves>();
    auto& prefs = world.System<Prefs>();
    const bool is_first = !std::exchange(saves.rehearsing_, true);
    Saves::Index& slots = saves.known_.emplace();
    for (const Value& slot : detail::Optional<Value::List>(surroundings, "slots")) {
        // Format version 1 has names alone.
        const Value::List parts =
            slot.If<Value::List>() != nullptr ? slot.As<Value::List>() : Value::List{slot, "", ""};
        if (parts.size() != 3) Fail("a save slot is impossible");
        slots[parts[0].As<std::string>()] = {parts[1].As<std::string>(), parts[2].As<std::string>()};
    }
    Prefs::Entries& entries = prefs.borrowed_.emplace();
    for (const auto& [key, value] : detail::Optional<Value::Map>(surroundings, "prefs"))
        entries[key] = value.As<std::string>();
    prefs.is_unwritten_ = false;
    if (!is_first) return;
    saves.first_ = slots;
    prefs.first_ = entries;
}

void Rehearsal::Supply(World& world, std::string_view intake) {
    if (!HasSlots(world)) return;
    auto& saves = world.System<Saves>();
    saves.loaded_ = SaveIn(intake);
    const std::string_view line = intake.substr(0, intake.size() - saves.loaded_.size());
    saves.date_ = line.empty() ? "" : line.substr(kDateMark.size(), line.size() - kDateMark.size() - 1);
}

void Rehearsal::Improvise(World& world, std::function<std::string()> stand_in) {
    if (HasSlots(world)) world.System<Saves>().stand_in_ = std::move(stand_in);
}

}  // namespace tickwork::state
