#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <assimp/IOSystem.hpp>

namespace tickwork::model {

/// The file that a model names, plainly or with the `%20` of a URI. Empty unless there is one inside `folder`.
std::filesystem::path FindInside(const std::filesystem::path& folder, const std::filesystem::path& path);

/// How Assimp sees the disk. What lies outside the project does not exist, and what Assimp would misread or crash on is
/// first mended or refused.
class ProjectFiles final : public Assimp::IOSystem {
public:
    /// Throws Error if the model is refused.
    ProjectFiles(std::filesystem::path folder, const std::filesystem::path& model);

    bool Exists(const char* path) const override;
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* path, const char* mode) override;
    void Close(Assimp::IOStream* file) override;

private:
    std::filesystem::path folder_;
    std::map<std::filesystem::path, std::string> contents_;  ///< Of those read so far.
};

}  // namespace tickwork::model
