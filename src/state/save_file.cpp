#include "state/save_file.h"

#include <fmt/chrono.h>

#include "base/files.h"
#include "base/hash.h"
#include "reflect/encoding.h"
#include "state/compare.h"
#include "state/container.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {
namespace state {

std::string PackSave(std::string_view encoded) { return FileHeader(FileKind::Save) + Record(Compress(encoded)); }

Value UnpackSave(std::string_view bytes) {
    const Container container = OpenContainer(bytes);
    if (container.kind != FileKind::Save)
        Fail("it is a recording; `replay --to FRAME --save FILE` makes a save of one");
    return detail::Decode(Decompress(container.records.front()));
}

void ApplySave(World& world, std::string_view bytes, const detail::ApplyOptions& options) {
    const StandardFloatMode float_mode;
    detail::RequireBetweenFrames(world, "Load");
    Value document = UnpackSave(bytes);
    const std::string& own_name = world.project().settings().name;
    // A folder's name says little, since a game may be unpacked anywhere.
    if (const Value* game = document.Find("game"); game != nullptr && detail::Optional<bool>(*game, "explicit")) {
        const auto& name = (*game)["name"].As<std::string>();
        if (name != own_name) Fail("it is a save of the game '{}', and this is '{}'", name, own_name);
    }
    detail::ApplyWorld(world, std::move(document), options);
}

}  // namespace state

namespace {

void KeepWhatWasDropped(const World& world, const std::filesystem::path& file) {
    if (!detail::MayHoldDroppedData(world, file)) return;
    RequireWritable(file);
    if (std::filesystem::is_regular_file(file)) {
        world.options().report(
            {.message = fmt::format("a load dropped data that this file may hold, so it is kept as '{}'",
                                    BackUpFile(file).string()),
             .place = {file.string()},
             .severity = Severity::Warning});
    }
    detail::NoteReplaced(world, file);
}

void WriteSave(const World& world, const std::filesystem::path& file, std::string_view bytes) {
    KeepWhatWasDropped(world, file);
    WriteFile(file, bytes);
}

/// A save's document, or the one that a recording starts from.
Value DocumentIn(const std::filesystem::path& file) {
    const std::string bytes = ReadFile(file);
    return state::WithFile(file, "cannot read it", [&] {
        const state::Container container = state::OpenContainer(bytes);
        if (container.kind == state::FileKind::Save) return state::UnpackSave(bytes);
        return detail::Decode(
            state::Decompress(detail::ToText(detail::Decode(container.records.front())["state"].As<Value::Bytes>())));
    });
}

Value DocumentOf(const World& world) {
    detail::RequireBetweenFrames(world, "Diff");
    return detail::CaptureWorld(world, detail::Annotations::Omitted);
}

Value DocumentOf(const WorldSnapshot& snapshot) {
    Value document;
    detail::LookInto(snapshot, [&](const World& world) { document = DocumentOf(world); });
    return document;
}

Value WithoutAnnotations(Value document) {
    const auto erase = [](Value& map, std::string_view key) {
        std::erase_if(map.As<Value::Map>(), [key](const auto& entry) { return entry.first == key; });
    };
    erase(document, "game");
    if (Value* entities = document.Find("entities")) {
        for (Value& entity : entities->As<Value::List>()) erase(entity, "overrides");
    }
    return document;
}

}  // namespace

std::vector<Difference> state::CompareWithSave(std::string_view bytes, const World& world) {
    return Compare(WithoutAnnotations(UnpackSave(bytes)), DocumentOf(world), kMostDifferences);
}

std::string SaveToBytes(const World& world) {
    detail::RequireBetweenFrames(world, "Save");
    return state::PackSave(detail::EncodeWorld(world, detail::Annotations::Kept));
}

void Save(const World& world, const std::filesystem::path& file) { WriteSave(world, file, SaveToBytes(world)); }

void state::SaveSlot(const World& world, const std::filesystem::path& file, const SlotInfo& info) {
    WriteSave(world, file,
              SaveToBytes(world) + Record(detail::Encode(Fields{{"label", info.label}, {"date", info.date}})));
}

SlotInfo state::ReadSlotInfo(const std::filesystem::path& file) {
    try {
        const Value info = detail::Decode(ReadSecondRecord(file));
        return {info["label"].As<std::string>(), info["date"].As<std::string>()};
    } catch (const Error&) {
        std::error_code gone;
        const auto written = std::filesystem::last_write_time(file, gone);
        return {"", gone ? "" : DateText(std::chrono::file_clock::to_sys(written))};
    }
}

std::string state::DateText(std::chrono::system_clock::time_point time) {
    return fmt::format("{:%F %T}", fmt::localtime(std::chrono::system_clock::to_time_t(time)));
}

void LoadFromBytes(World& world, std::string_view bytes) { state::ApplySave(world, bytes); }

void Load(World& world, const std::filesystem::path& file) {
    const std::string bytes = ReadFile(file);
    state::WithFile(file, "cannot load this save", [&] { LoadFromBytes(world, bytes); });
}

std::uint64_t StateHash(const World& world) {
    detail::RequireBetweenFrames(world, "StateHash");
    return Hash(detail::EncodeWorld(world, detail::Annotations::Omitted));
}

std::string Inspect(const std::filesystem::path& file) {
    const StandardFloatMode float_mode;
    return state::ToYaml(DocumentIn(file));
}

std::vector<Difference> Diff(const std::filesystem::path& first, const std::filesystem::path& second) {
    const Value first_document = WithoutAnnotations(DocumentIn(first));
    return state::Compare(first_document, WithoutAnnotations(DocumentIn(second)));
}

std::vector<Difference> Diff(const World& first, const World& second) {
    return state::Compare(DocumentOf(first), DocumentOf(second));
}

std::vector<Difference> Diff(const WorldSnapshot& first, const WorldSnapshot& second) {
    return state::Compare(DocumentOf(first), DocumentOf(second));
}

}  // namespace tickwork
