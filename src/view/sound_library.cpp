#include "view/sound_library.h"

#include "base/fail.h"

namespace tickwork::view {

SoundLibrary::SoundLibrary(Project project, std::function<void(const Diagnostic&)> report,
                           std::function<bool()> open_device)
    : project_(std::move(project)), report_(std::move(report)), open_device_(std::move(open_device)) {
    try {
        folder_ = {project_, "sounds", {".wav", ".ogg", ".flac"}};
    } catch (const Error& error) {
        if (report_) report_({.message = error.what(), .place = {"sounds"}, .severity = Severity::Warning});
    }
}

const SoundBuffer* SoundLibrary::BufferOf(const std::string& name, Channels channels) {
    const std::string file = folder_.Find(name);
    if (file.empty()) return nullptr;
    const auto [entry, is_new] = buffers_.try_emplace({file, channels});
    if (!is_new) return entry->second.get();
    try {
        SoundFile sound(folder_.Read(name), channels);
        const std::vector<float> samples = sound.ReadAll();
        if (samples.empty() || !open_device_()) return nullptr;
        entry->second = std::make_unique<SoundBuffer>();
        entry->second->Fill(samples, channels, sound.rate());
    } catch (const Error& error) {
        Warn(name, error);
    }
    return entry->second.get();
}

std::unique_ptr<MusicStream> SoundLibrary::Stream(const std::string& name, double from_seconds, bool loop) {
    try {
        std::string bytes = folder_.Read(name);
        if (open_device_()) return std::make_unique<MusicStream>(std::move(bytes), from_seconds, loop);
    } catch (const Error& error) {
        Warn(name, error);
    }
    return nullptr;
}

void SoundLibrary::WarnIfMissing(const std::string& name) {
    if (warned_.contains(name) || !folder_.Find(name).empty()) return;
    try {
        static_cast<void>(folder_.Read(name));
    } catch (const Error& error) {
        Warn(name, error);
    }
}

void SoundLibrary::Warn(const std::string& name, const Error& error) {
    const std::string file = folder_.Find(name);
    if (!warned_.insert(file.empty() ? name : file).second || !report_) return;
    const std::string subject = file.empty() ? fmt::format("the sound '{}'", name) : "this sound";
    report_({.message = fmt::format("{} cannot be played: {}", subject, error.what()),
             .place = {file},
             .severity = Severity::Warning});
}

}  // namespace tickwork::view
