// Projects that are in no folder. Models are what asks most of a source, since they name other files.

#include "base/files.h"
#include "base/project_files.h"
#include "state/archive.h"
#include "support/stage.h"
#include "tickwork/model/model.h"
#include "tickwork/script/script.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

using Contents = std::map<std::string, std::string>;

/// As little as a host's own source can be. It holds the runtime to what the interface promises.
class OwnSource final : public FileSource {
public:
    explicit OwnSource(const Contents& contents) : FileSource("game"), contents_(contents) {}

    [[nodiscard]] std::vector<std::string> List(const std::string& folder) const override {
        std::vector<std::string> names = NamesIn(contents_, folder);
        std::ranges::reverse(names);
        return names;
    }

    [[nodiscard]] std::optional<std::string> Read(const std::string& path) const override {
        EXPECT_TRUE(StaysInside(path) && std::filesystem::path(path).lexically_normal() == path) << path;
        if (!contents_.contains(path)) return std::nullopt;
        if (contents_.at(path) == "unreadable") throw Error("the disc is scratched");
        return contents_.at(path);
    }

private:
    const Contents& contents_;
};

class Sources : public Staged {
protected:
    Sources() {
        AddScripting(types);
        AddState(types);
        AddModels(types);
    }

    std::filesystem::path WriteArchive() {
        folder.Write("game.pack", state::Archive::Encode({"game", "game"}, contents));
        return folder.path() / "game.pack";
    }

    void Start(std::shared_ptr<const FileSource> source) {
        world.emplace(LoadProject(std::move(source), types),
                      WorldOptions{.print = [this](std::string_view line) { (printed += line) += ' '; }});
    }

    Contents contents{
        {"tickwork.yml", "\xEF\xBB\xBFseed: 5\r\n"},
        {"scenes/main.yaml", "entities: [{prefab: things/post}]"},
        {"scenes/.#main.yaml", "a lock"},
        {"prefabs/things/post.yaml", "components: {Post: {item: axe}, Model: {file: wood/post.obj}}"},
        {"data/Item.yaml", "axe: {price: 9}"},
        {"scripts/post.AS",
         "class Item : Data { int price; }\r\nclass Post : Component { const Item@ item; "
         "void OnUpdate(float dt) override { Print(item.price); } }"},
        {"models/wood/post.obj", "mtllib ../post.mtl\nv 0 0 0\nv 0 2 0\nv 1 0 0\nvt 0 0\nusemtl oak\nf 1/1 2/1 3/1\n"},
        {"models/post.mtl", "newmtl oak\nmap_Kd ../../../outside.png\nnewmtl elm\nmap_Kd /etc/oak.png\n"},
        {"dialogue/hello.txt", std::string("a\0b", 3)}};
};

TEST_F(Sources, AllGiveTheSameGame) {
    for (const auto& [path, bytes] : contents) folder.Write("game/" + path, bytes);
    std::set<std::uint64_t> hashes;
    for (const auto& source :
         {FolderFiles(folder.path() / "game"), MemoryFiles("game", contents), ArchiveFiles(WriteArchive()),
          std::shared_ptr<const FileSource>(std::make_shared<OwnSource>(contents))}) {
        Start(source);
        EXPECT_EQ(Run(2), "9 9 ");
        hashes.insert(StateHash(*world));
        const Project& project = world->project();
        EXPECT_EQ(project.settings().seed, 5U);
        EXPECT_EQ(CollisionMeshOf(project, "wood/post.obj").vertices.size(), 3U);
        EXPECT_EQ(project.files().Read("dialogue/hello.txt"), contents.at("dialogue/hello.txt"));
        EXPECT_EQ(project.files().Read("dialogue"), std::nullopt);
        EXPECT_TRUE(project.warnings().empty());
    }
    EXPECT_EQ(hashes.size(), 1U);
}

TEST_F(Sources, AHostsOwnIsWatchedAndReloaded) {
    Start(std::make_shared<OwnSource>(contents));
    EXPECT_TRUE(world->project().folder().empty());
    ProjectWatcher watcher(world->project(), {});
    EXPECT_FALSE(watcher.Changed());
    contents["models/post.mtl"] += "Kd 1 0 0\n";
    EXPECT_TRUE(watcher.Changed());
    contents["data/Item.yaml"] = "axe: {price: 7}";
    EXPECT_TRUE(watcher.Changed());
    Reload(*world);
    EXPECT_EQ(Run(1), "7 ");

    contents["data/Item.yaml"] = "unreadable";
    EXPECT_ERROR(Reload(*world), "data/Item.yaml: error: the disc is scratched");
    EXPECT_EQ(Run(1), "7 ");
}

TEST_F(Sources, ASnapshotIsRefusedByAnotherGameInMemory) {
    Start(MemoryFiles("first", contents));
    const WorldSnapshot snapshot = world->Snapshot();
    Start(MemoryFiles("second", contents));
    EXPECT_ERROR(world->Restore(snapshot), "a snapshot of another project, 'first'");
}

TEST_F(Sources, PathsInMemoryAreChecked) {
    EXPECT_ERROR(MemoryFiles("game", {{"../a.yaml", ""}}), "'../a.yaml' is not a path inside the project");
    EXPECT_ERROR(MemoryFiles("game", {{"./a.yaml", ""}, {"a.yaml", ""}}), "'a.yaml' is given twice");
    EXPECT_ERROR(LoadProject(std::shared_ptr<const FileSource>(), types), "null");
}

TEST_F(Sources, DamageAnywhereInAnArchiveIsFound) {
    const std::string whole = ReadFile(WriteArchive());
    const auto read_all = [&](const std::string& bytes) {
        folder.Write("game.pack", bytes);
        const auto source = ArchiveFiles(folder.path() / "game.pack");
        return std::ranges::all_of(contents, [&](const auto& file) { return source->Read(file.first) == file.second; });
    };
    EXPECT_TRUE(read_all(whole));
    EXPECT_ERROR(read_all("PK\3\4"), "it is not an archive that `tickwork export` wrote");
    for (std::size_t at = 12; at < whole.size(); at += 7) {
        std::string flipped = whole;
        flipped[at] = static_cast<char>(~flipped[at]);
        EXPECT_ERROR(read_all(flipped), "it is damaged") << at;
        EXPECT_ERROR(read_all(whole.substr(0, at)), "it is damaged") << at;
    }
}

}  // namespace
}  // namespace tickwork::test
