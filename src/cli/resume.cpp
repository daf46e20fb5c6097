#include "cli/resume.h"

#include "base/fail.h"
#include "base/files.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork::cli {
namespace {

constexpr std::chrono::milliseconds kAutosaveStall{250};  // As for a frame, which the server times without this.

}  // namespace

void Autosave::AfterFrame(const World& world, Duration length) {
    unsaved_ += length;
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    Collect();
    if (unsaved_ < period_ || world.HasQuit()) return;
    unsaved_ = Duration(0);
    const auto start = std::chrono::steady_clock::now();
    Begin(world);
    const auto took = std::chrono::round<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    if (took > kAutosaveStall)
        console_.Tell(fmt::format("frame {} stalled: the autosave before it took {} ms", world.frame(), took.count()));
}

void Autosave::Begin(const World& world) {
    try {
        // Only Save knows to keep a copy of what a load has dropped. It needs to do so once.
        if (detail::MayHoldDroppedData(world, file_)) return Save(world, file_);
        writing_ =
            std::async(std::launch::async, [file = file_, bytes = SaveToBytes(world)] { WriteFile(file, bytes); });
    } catch (const Error& error) {
        Warn(error);
    }
}

void Autosave::Collect() {
    try {
        if (writing_.valid()) writing_.get();
    } catch (const Error& error) {
        Warn(error);
    }
}

void Autosave::Warn(const Error& error) {
    console_.Report(
        {.message = "the autosave failed: " + error.diagnostics().front().message, .severity = Severity::Warning});
}

void SetRecordingAside(const std::filesystem::path& file, Console& console) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::is_regular_file(file, error)) return;
    const fs::path earlier = fs::is_symlink(file, error) ? RealPath(file) : file;
    fs::path aside = earlier;
    for (int number = 1; fs::exists(fs::symlink_status(aside, error)); ++number)
        aside.replace_filename(fmt::format("{}.{}{}", earlier.stem().string(), number, earlier.extension().string()));
    fs::rename(earlier, aside, error);
    if (error) Fail("--record: cannot keep the last run's recording as '{}': {}", aside.string(), error.message());
    console.Tell(fmt::format("the last run's recording is now '{}'", aside.string()));
}

}  // namespace tickwork::cli
