#include "tickwork/state/state.h"

#include "state/streaming.h"
#include "tickwork/state/prefs.h"
#include "tickwork/state/saves.h"

namespace tickwork {

void AddState(Registry& types) {
    // clang-format off
    types.Settings<ChunkSettings>("ChunkSettings", "chunks")
        .Field("budget", &ChunkSettings::budget).Range(1, 1e9).Description("Steps that streaming takes in a frame, of which an entity needs six")
        .Field("size", &ChunkSettings::size).Range(0.01, 1e9).Description("Metres along X and Z of a cell of the grid")
        .Field("prefix", &ChunkSettings::prefix).Description("Cell (3, -2) is the chunk and scene PREFIX3_-2")
        .Field("fallback", &ChunkSettings::fallback).Description("A scene for the cells that have none");
    types.Component<ChunkLoader>("ChunkLoader").Category("Streaming")
        .Description("Keeps the cells of the grid near its entity loaded")
        .Field("radius", &ChunkLoader::radius).Range(0, 1e9).Description("Metres");
    types.Component<ChunkTracker>("ChunkTracker").Category("Streaming")
        .Description("Keeps its entity in the chunk of the cell that it stands in");
    types.System<state::Streaming>("Streaming", "streaming");
    types.System<Saves>("Saves", "saves").Description("Named save slots in the user's data folder")
        .Method("SaveTo", &Saves::SaveTo, {"slot", R"(label = "")"}).Description("At the frame's end")
        .Method("LoadFrom", &Saves::LoadFrom, {"slot"}).Description("At the frame's end, after the saves")
        .Method("Delete", &Saves::Delete, {"slot"}).Description("Deletes the slot at once")
        .Method("Exists", &Saves::Exists, {"slot"}).Description("Whether there is a save in the slot")
        .Method("Slots", &Saves::Slots).Description("Their names, sorted")
        .Method("LabelOf", &Saves::LabelOf, {"slot"}).Description("What SaveTo was given; it loads nothing")
        .Method("DateOf", &Saves::DateOf, {"slot"}).Description("When it was saved, as in 2026-12-31 18:05:09");
    types.System<Prefs>("Prefs", "prefs").Description("The player's options, kept between runs and in no save")
        .Method("GetNumber", &Prefs::GetNumber, {"key", "otherwise = 0"})
            .Description("Its value, or `otherwise` if it has none that is a number")
        .Method("GetBool", &Prefs::GetBool, {"key", "otherwise = false"})
            .Description("Its value, or `otherwise` if it has none that is a bool")
        .Method("GetText", &Prefs::GetText, {"key", R"(otherwise = "")"})
            .Description("Its value, or `otherwise` if it has none")
        .Method("Has", &Prefs::Has, {"key"}).Description("Whether the key has a value")
        .Method("SetNumber", &Prefs::SetNumber, {"key", "value"}).Description("Keeps a number under the key")
        .Method("SetBool", &Prefs::SetBool, {"key", "value"}).Description("Keeps a bool under the key")
        .Method("SetText", &Prefs::SetText, {"key", "value"}).Description("Keeps a text under the key")
        .Method("Delete", &Prefs::Delete, {"key"}).Description("Forgets the key");
    // clang-format on
}

}  // namespace tickwork
