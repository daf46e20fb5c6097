#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace tickwork::view {

/// One channel, since only that can be given a place.
struct Samples {
    std::vector<float> values;
    int rate = 0;  ///< Per second.
};

/// The paths from `project` of the files below its sounds/, by their paths from there with and without the extension.
std::map<std::string, std::string> ListSounds(const std::filesystem::path& project);

/// Throws Error with the cause.
Samples ReadSound(const std::filesystem::path& project, const std::string& file);

}  // namespace tickwork::view
