#pragma once

// A file that the editor has open: its document, its undo steps, and how it stands to the disk.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/renaming.h"

namespace tickwork::editor {

struct Step {
    std::string label;
    std::vector<Change> changes;
    std::vector<ItemId> selection;  ///< On the other side of the step.
    std::uint64_t serial = 0;       ///< Names the state that it leads to.
};

struct OpenFile {
    /// The state of no step, and one that no undoing leads back to.
    static constexpr std::uint64_t kFirstState = 0;
    static constexpr std::uint64_t kLostState = ~0ULL;

    OpenFile(const std::filesystem::path& folder, std::string file_name)
        : name(std::move(file_name)), path(folder / name) {}

    /// Starts afresh from `bytes`, with no undo step. They count as saved if they are what is on disk.
    void Take(Library& library, std::string bytes, std::uint32_t new_serial);
    /// With the line ends and the byte order mark that it had.
    [[nodiscard]] std::string Bytes(bool* kept_form = nullptr) const;
    /// The same for another text.
    [[nodiscard]] std::string BytesOf(const std::string& text) const;

    [[nodiscard]] std::uint64_t state() const { return done.empty() ? kFirstState : done.back().serial; }
    [[nodiscard]] bool modified() const { return state() != saved_state; }
    /// Nothing if there is no such file.
    [[nodiscard]] std::optional<std::string> ReadDisk() const;
    [[nodiscard]] std::filesystem::path recovery_path() const;

    std::string name;
    std::filesystem::path path;
    std::uint32_t serial = 0;  ///< Of the document, for handles.
    std::unique_ptr<Document> document;
    std::string original;  ///< The bytes that the document was made from.
    std::vector<Step> done;
    std::vector<Step> undone;
    std::vector<ItemId> selection;  ///< In the order of choosing.
    Renamings unsaved_renamings;    ///< Of a prefab: from the names on disk to those that other files now use.

    std::optional<std::string> disk;  ///< What was there when it was last read or written.
    bool conflict = false;            ///< Whether something else has been seen there since.
    std::uint64_t saved_state = kFirstState;
    std::uint64_t loaded_state = kFirstState;     ///< That the project was loaded with.
    std::optional<std::uint64_t> recovery_state;  ///< That this run's recovery file holds.
    bool has_old_recovery = false;
};

}  // namespace tickwork::editor
