#include "net/rollback/simulation.h"

#include <algorithm>
#include <cassert>

#include "base/hash.h"
#include "net/replication/hub.h"
#include "reflect/encoding.h"
#include "state/rehearsal.h"
#include "state/save_file.h"

namespace tickwork::net::rollback {
namespace {

using state::Rehearsal;

constexpr std::string_view kScratchRecording = "game.replay";

WorldOptions Empty(WorldOptions options) {
    options.start = Start::Nothing;
    return options;
}

}  // namespace

Simulation::Simulation(const Project& project, const RollbackOptions& options)
    : options_(options), shown_world_(project, Empty(options.world)) {}

Simulation::~Simulation() {
    recorder_.reset();
    confirmed_world_.reset();  // It tells the shown world of its last errors.
    shown_world_.Abandon();
}

void Simulation::MakeConfirmedWorld(const Rules& rules, Frame frame) {
    fps_ = rules.fps;
    first_frame_ = confirmed_ = shown_ = frame;
    shown_world_.set_diagnostics(rules.diagnostics);
    WorldOptions options = shown_world_.options();
    options.seed = rules.seed;
    options.print = [this, print = options.print](std::string_view line) {
        print(line);
        Tell(Effect::Kind::Print, std::string(line));
    };
    options.report = [this, report = options.report](const Diagnostic& diagnostic) {
        report(diagnostic);
        if (diagnostic.severity == Severity::Error) detail::NoteError(shown_world_, diagnostic);
        Tell(Effect::Kind::Error, diagnostic.message);
    };
    confirmed_world_ = std::make_unique<World>(shown_world_.project(), std::move(options));
}

void Simulation::BeginAsHost(const Rules& rules) {
    MakeConfirmedWorld(rules, 0);
    if (options_.load.empty()) {
        detail::RequireScene(*confirmed_world_, shown_world_.project().settings().scene);
        detail::StartWorld(*confirmed_world_);
    } else {
        Load(*confirmed_world_, options_.load);
    }
    // A player that is out of sync sends no more input, and so the host gets no further ahead of it than this.
    FinishBeginning(options_.load.empty(), static_cast<std::size_t>(rules.window + rules.input_delay) + 2);
}

void Simulation::BeginAsGuest(const Admission& admission, std::string_view save) {
    MakeConfirmedWorld(admission.rules, admission.frame);
    try {
        Rehearsal::Begin(*confirmed_world_, detail::Decode(admission.surroundings));
        if (save.empty()) {
            detail::StartWorld(*confirmed_world_);
        } else {
            state::ApplySave(*confirmed_world_, save, {.waking = detail::Waking::Resources});
        }
        FinishBeginning(save.empty(), 2);
    } catch (const Error&) {
        std::exchange(confirmed_world_, nullptr)->Abandon();
        throw;
    }
}

void Simulation::FinishBeginning(bool from_scene, std::size_t snapshots) {
    const bool is_wanted = !options_.record.empty();
    recorder_.emplace(
        *confirmed_world_, is_wanted ? options_.record : scratch_.emplace().path() / kScratchRecording,
        RecordOptions{.light = options_.light || !is_wanted, .host_edits = false, .from_start = from_scene});
    past_.resize(snapshots);
    confirmed_world_->Snapshot(past_[PlaceOf(confirmed_)]);
    ReturnTo(confirmed_);
}

void Simulation::Tell(Effect::Kind kind, std::string text) {
    const std::uint64_t id = MixWords(static_cast<std::uint64_t>(confirmed_), ++effects_);
    if (options_.effect) options_.effect({kind, confirmed_, id, std::move(text)});
}

// Input.

void Simulation::Doubt(Frame frame) {
    if (frame < shown_) first_wrong_ = std::min(frame, first_wrong_.value_or(frame));
}

void Simulation::Add(Frame frame, const Changes& changes) {
    assert(frame >= confirmed_);
    if (changes.empty()) return;
    // In order of players, so that two frames with the same input are equal.
    Changes& known = inputs_[frame];
    known.insert(known.end(), changes.begin(), changes.end());
    std::ranges::stable_sort(known, {}, &detail::InputChange::player);
    Doubt(frame);
}

void Simulation::AddUnheard(Frame frame, const Changes& changes) {
    Changes news = changes;
    if (const auto known = inputs_.find(frame); known != inputs_.end()) {
        std::erase_if(news, [&](const detail::InputChange& change) {
            return std::ranges::binary_search(known->second, change.player, {}, &detail::InputChange::player);
        });
    }
    Add(frame, news);
}

void Simulation::Overwrite(Frame frame, const Changes& changes) {
    for (const detail::InputChange& change : changes) {
        std::erase_if(inputs_[frame], [&](const detail::InputChange& earlier) {
            return earlier.player == change.player && earlier.action == change.action;
        });
        Add(frame, {change});
    }
}

void Simulation::Replace(Changes changes) {
    Changes& known = inputs_[confirmed_];
    if (known != changes) Doubt(confirmed_);
    known = std::move(changes);
}

// Frames.

void Simulation::RunFrameIn(World& world, Frame frame) const {
    if (const auto input = inputs_.find(frame); input != inputs_.end()) {
        for (const detail::InputChange& change : input->second) detail::QueueInput(world, change);
    }
    world.RunFrame(FrameLength(world.frame(), fps_));
}

ConfirmedFrame Simulation::Confirm(std::string& intake) {
    World& world = *confirmed_world_;
    ConfirmedFrame frame{inputs_[confirmed_]};
    Rehearsal::Supply(world, intake);
    RunFrameIn(world, confirmed_);
    frame.checksum = static_cast<std::uint32_t>(Checksum(world));
    for (const std::string& slot : Rehearsal::SavedBy(world)) Tell(Effect::Kind::Save, slot);
    SoundLedger::Collect(world, confirmed_, confirmed_sounds_);
    intake = Rehearsal::IntakeOf(world);
    frame.takes_in = !intake.empty();
    if (frame.takes_in) {
        intakes_[confirmed_] = intake;
        Doubt(confirmed_);  // No intake can be predicted.
    }
    ++confirmed_;
    effects_ = 0;
    world.Snapshot(past_[PlaceOf(confirmed_)]);
    return frame;
}

void Simulation::ReturnTo(Frame frame) {
    assert(frame <= confirmed_ && confirmed_ - frame < std::ssize(past_));
    const detail::ScopedMode silent(shown_world_, detail::ScopedMode::kPredicting);
    detail::RollBack(shown_world_, past_[PlaceOf(frame)]);
    Rehearsal::Begin(shown_world_, Rehearsal::SurroundingsOf(*confirmed_world_));
    shown_ = frame;
}

void Simulation::PredictUntil(Frame frames, std::vector<SoundLedger::Entry>& heard) {
    const detail::ScopedMode silent(shown_world_, detail::ScopedMode::kPredicting);
    for (; shown_ < frames; ++shown_) {
        if (shown_world_.HasQuit()) continue;
        const auto load = intakes_.find(shown_);
        Rehearsal::Supply(shown_world_, load != intakes_.end() ? load->second : "");
        RunFrameIn(shown_world_, shown_);
        SoundLedger::Collect(shown_world_, shown_, heard);
    }
}

void Simulation::Show(Frame frames) {
    assert(frames >= shown_ && frames >= confirmed_);
    Smoothing& smoothing = Hub::Of(shown_world_).smoothing;
    smoothing.Fade(1 / fps_);
    const Frame was_shown = shown_;
    const Frame first_revised = std::exchange(first_wrong_, std::nullopt).value_or(was_shown);
    // The shown world always runs the last frame itself, since no snapshot holds what a frame has drawn.
    const Frame base = std::min(confirmed_, frames - 1);
    std::vector<SoundLedger::Entry> heard;
    if (base > was_shown) {
        ReturnTo(base);  // It is catching up, and the sounds that it skips are over.
    } else if (first_revised < was_shown) {
        ++rollbacks_;
        std::ranges::copy_if(confirmed_sounds_, std::back_inserter(heard), [&](const SoundLedger::Entry& sound) {
            return sound.frame >= first_revised && sound.frame < base;
        });
        smoothing.NoteAll();
        ReturnTo(base);
        PredictUntil(was_shown, heard);
        smoothing.Absorb();
    }
    PredictUntil(frames, heard);
    std::erase_if(heard, [&](const SoundLedger::Entry& sound) { return sound.frame < first_revised; });
    Announce(sounds_.Revise(first_revised, std::move(heard)));

    sounds_.Settle(confirmed_);
    confirmed_sounds_.clear();
    inputs_.erase(inputs_.begin(), inputs_.lower_bound(base));
    intakes_.erase(intakes_.begin(), intakes_.lower_bound(base));
}

void Simulation::Announce(const SoundLedger::Verdict& sounds) {
    const auto tell = [this](Effect::Kind kind, const SoundLedger::Entry& sound) {
        if (options_.effect) options_.effect({kind, sound.frame, sound.event.id, sound.event.name});
    };
    std::vector<std::uint64_t> stopped;
    for (const SoundLedger::Entry& sound : sounds.stopped) {
        stopped.push_back(sound.event.id);
        tell(Effect::Kind::StopSound, sound);
    }
    std::vector<SoundEvent> started;
    for (const SoundLedger::Entry& sound : sounds.started) {
        started.emplace_back(sound.event).source = shown_world_.FindById(sound.source);
        tell(Effect::Kind::Sound, sound);
    }
    shown_world_.System<Audio>().Overrule(std::move(started), std::move(stopped));
}

// For others.

std::string Simulation::SaveAfter(Frame frame) const {
    if (frame < first_frame_ || frame >= confirmed_ || confirmed_ - frame > std::ssize(past_)) return "";
    std::string save;
    detail::LookInto(past_[PlaceOf(frame + 1)], [&save](const World& world) { save = SaveToBytes(world); });
    return save;
}

std::string Simulation::Surroundings(bool before_the_scene) const {
    World& world = *confirmed_world_;
    return detail::Encode(before_the_scene ? Rehearsal::FirstSurroundingsOf(world) : Rehearsal::SurroundingsOf(world));
}

std::filesystem::path Simulation::KeepRecording(const std::string& name) const {
    if (!scratch_) return options_.record;
    std::filesystem::path file = options_.desync_folder / (name + ".replay");
    for (int number = 2; std::filesystem::exists(file); ++number)
        file.replace_filename(fmt::format("{}-{}.replay", name, number));
    WriteFile(file, ReadFile(scratch_->path() / kScratchRecording));
    return file;
}

}  // namespace tickwork::net::rollback
