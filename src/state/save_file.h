#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/fail.h"
#include "tickwork/state/saves.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork::state {

std::string PackSave(std::string_view encoded);
Value UnpackSave(std::string_view bytes);
/// ApplyWorld for a save's bytes. Throws Error for another game's.
void ApplySave(World& world, std::string_view bytes, const detail::ApplyOptions& options = {});

/// Save, with a second record that can be read without the first.
void SaveSlot(const World& world, const std::filesystem::path& file, const SlotInfo& info);
/// A save that lacks that record has no label, and the file's own date.
SlotInfo ReadSlotInfo(const std::filesystem::path& file);
/// In local time.
std::string DateText(std::chrono::system_clock::time_point time);

/// The first few values in which a save and a world differ.
std::vector<Difference> CompareWithSave(std::string_view bytes, const World& world);

/// Runs `action`, and gives an Error from it the file as its place and `doing` before its cause.
template <class Action>
auto WithFile(const std::filesystem::path& file, std::string_view doing, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        for (Diagnostic& diagnostic : diagnostics) {
            if (diagnostic.place.file.empty())
                diagnostic = {fmt::format("{}: {}", doing, diagnostic.message), {file.string()}};
        }
        throw Error(std::move(diagnostics));
    }
}

}  // namespace tickwork::state
