#pragma once

#include "tickwork/state/archive.h"

namespace tickwork::state {

/// The one file that holds an exported game's content. docs/formats.md has its layout.
class Archive final : public FileSource {
public:
    /// What the exported program must know before it loads the project.
    struct Label {
        std::string name;     ///< The game's, unless the settings give one.
        std::string save_id;  ///< Names the game's folder in the player's data.
        bool is_server = false;
    };

    [[nodiscard]] static std::string Encode(const Label& label, const std::map<std::string, std::string>& files);
    /// Whether the file starts as one does.
    [[nodiscard]] static bool Recognises(const std::filesystem::path& file);
    /// Reads the index. Throws Error for a file that is damaged or no archive.
    [[nodiscard]] static std::shared_ptr<const Archive> Open(const std::filesystem::path& file);

    [[nodiscard]] const Label& label() const { return label_; }

    [[nodiscard]] std::vector<std::string> List(const std::string& folder) const override;
    [[nodiscard]] std::optional<std::string> Read(const std::string& path) const override;
    [[nodiscard]] std::optional<Status> StatusOf(const std::string& path) const override;
    [[nodiscard]] std::filesystem::path location() const override { return file_; }

private:
    struct Entry {
        std::uint64_t size = 0;
        // Of the compressed bytes.
        std::uint64_t start = 0;
        std::uint64_t length = 0;
        std::uint64_t hash = 0;
    };

    Archive(std::filesystem::path file, Label label)
        : FileSource(label.name), file_(std::move(file)), label_(std::move(label)) {}

    std::filesystem::path file_;
    Label label_;
    std::map<std::string, Entry> entries_;
};

}  // namespace tickwork::state
