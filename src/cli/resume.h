#pragma once

// `serve --resume`, with which a server's first start and its restarts are one command.

#include <filesystem>
#include <future>
#include <string>

#include "cli/console.h"
#include "tickwork/world/world.h"

namespace tickwork::cli {

/// Saves a running world every so often. The state is taken between frames, and another thread waits for the disk.
class Autosave {
public:
    /// `period` is counted in the lengths of frames.
    Autosave(std::string file, Duration period, Console& console)
        : file_(std::move(file)), period_(period), console_(console) {}
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    /// Waits for the write that is under way, so that it cannot replace a later save.
    ~Autosave() { Collect(); }

    /// A save that fails is a warning and the game goes on, since the file still holds the one before.
    void AfterFrame(const World& world, Duration length);

private:
    void Begin(const World& world);
    void Collect();
    void Warn(const Error& error);

    std::string file_;
    Duration period_;
    Console& console_;
    Duration unsaved_{0};
    std::future<void> writing_;
};

/// Renames an earlier run's recording to the first free one of `NAME.1.EXT`, `NAME.2.EXT` and so on, and says so.
void SetRecordingAside(const std::filesystem::path& file, Console& console);

}  // namespace tickwork::cli
