#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "tickwork/world/project.h"
#include "view/asset_folder.h"
#include "view/music_stream.h"

namespace tickwork::view {

/// The sounds of one project, each decoded when it is first played. It must outlive the voices that play them.
class SoundLibrary {
public:
    /// `report` hears once of each file that cannot be played. `open_device` is asked before OpenAL is used, and says
    /// whether it can be.
    SoundLibrary(Project project, std::function<void(const Diagnostic&)> report, std::function<bool()> open_device);

    // These give null if the sound has no file that can be played.

    const SoundBuffer* BufferOf(const std::string& name, Channels channels);
    std::unique_ptr<MusicStream> Stream(const std::string& name, double from_seconds, bool loop);

    /// For a sound that is of no use without a file.
    void WarnIfMissing(const std::string& name);

    [[nodiscard]] const Project& project() const { return project_; }

private:
    void Warn(const std::string& name, const Error& error);

    Project project_;
    std::function<void(const Diagnostic&)> report_;
    std::function<bool()> open_device_;
    AssetFolder folder_;
    std::map<std::pair<std::string, Channels>, std::unique_ptr<SoundBuffer>> buffers_;  ///< By file.
    std::set<std::string> warned_;
};

}  // namespace tickwork::view
