#include "state/save_file.h"

#include "base/files.h"
#include "base/hash.h"
#include "state/compare.h"
#include "state/container.h"
#include "state/document.h"
#include "state/encoding.h"

namespace tickwork {
namespace state {

std::string PackSave(std::string_view encoded) { return FileHeader(FileKind::Save) + Record(Compress(encoded)); }

Value UnpackSave(std::string_view bytes) {
    const Container container = OpenContainer(bytes);
    if (container.kind != FileKind::Save)
        Fail("it is a recording; `replay --to FRAME --save FILE` makes a save of one");
    return Decode(Decompress(container.records.front()));
}

}  // namespace state

namespace {

std::string Captured(const World& world, std::string_view doing) {
    world.runtime().RequireBetweenFrames(doing);
    return state::EncodeWorld(world.runtime());
}

/// A save's document, or the one that a recording starts from.
Value DocumentIn(const std::filesystem::path& file) {
    const std::string bytes = ReadFile(file);
    return state::WithFile(file, "cannot read it", [&] {
        const state::Container container = state::OpenContainer(bytes);
        if (container.kind == state::FileKind::Save) return state::UnpackSave(bytes);
        return state::Decode(
            state::Decompress(state::ToText(state::Decode(container.records.front())["state"].As<Value::Bytes>())));
    });
}

}  // namespace

std::string SaveToBytes(const World& world) { return state::PackSave(Captured(world, "Save")); }

void Save(const World& world, const std::filesystem::path& file) { WriteFile(file, SaveToBytes(world)); }

void LoadFromBytes(World& world, std::string_view bytes) {
    world.runtime().RequireBetweenFrames("Load");
    state::ApplyWorld(world.runtime(), state::UnpackSave(bytes));
}

void Load(World& world, const std::filesystem::path& file) {
    const std::string bytes = ReadFile(file);
    state::WithFile(file, "cannot load this save", [&] { LoadFromBytes(world, bytes); });
}

std::uint64_t StateHash(const World& world) { return Hash(Captured(world, "StateHash")); }

std::string Inspect(const std::filesystem::path& file) { return state::ToYaml(DocumentIn(file)); }

std::vector<Difference> Diff(const std::filesystem::path& first, const std::filesystem::path& second) {
    const Value first_document = DocumentIn(first);
    return state::Compare(first_document, DocumentIn(second));
}

}  // namespace tickwork
