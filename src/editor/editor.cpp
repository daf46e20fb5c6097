// An editor's start and end, its frame, playing, and its plain questions.

#include "tickwork/editor/editor.h"

#include <cstdio>

#include "base/fail.h"
#include "base/text.h"
#include "editor/session.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {
namespace editor {
namespace {

/// For half a minute at 60 frames a second, or fewer where that would be too much to keep.
std::size_t SnapshotsToKeep(const World& world) {
    constexpr std::size_t kMostFrames = 1800;
    constexpr std::size_t kFewestFrames = 30;
    constexpr std::size_t kMostEntityFrames = 1'000'000;
    return std::clamp(kMostEntityFrames / (world.Count().entities + 1), kFewestFrames, kMostFrames);
}

}  // namespace

Session::Session(Editor& editor, const Project& project, EditorOptions editor_options)
    : owner(editor),
      options(std::move(editor_options)),
      library(std::make_unique<Library>(project, detail::UnsavedFiles())),
      watcher(project, {}) {
    if (!options.world.report)
        options.world.report = [](const Diagnostic& diagnostic) { fmt::print(stderr, "{}\n", diagnostic.ToString()); };
}

EntitySource Session::SourceOf(ItemId id) {
    EntitySource source;
    if (id == kNoItem) return source;
    source.session_ = this;
    source.document_ = file->serial;
    source.item_ = id;
    return source;
}

bool Session::Holds(EntitySource source) const {
    return source.session_ == this && source.document_ == file->serial && document()[source.item_].present;
}

ItemId Session::ItemOf(EntitySource source) const {
    if (source != EntitySource() && !Holds(source))
        Fail("this source's entity has been deleted, or is not in the open file; check `alive` before using it");
    return source.item_;
}

std::pair<Session&, ItemId> Session::Locate(EntitySource source) {
    if (source.session_ == nullptr)
        Fail("this is no source: only the entities of a file that is being edited have one");
    return {*source.session_, source.session_->ItemOf(source)};
}

Session* Session::Changing(EntitySource source) {
    return source.session_ != nullptr && source.session_->replaying ? nullptr : &Locate(source).first;
}

void Session::Warn(std::string message) const {
    options.world.report({.message = std::move(message), .severity = Severity::Warning});
}

void Session::Report(const Error& error) const {
    for (const Diagnostic& diagnostic : error.diagnostics()) options.world.report(diagnostic);
}

}  // namespace editor

Editor::Editor(const Project& project, EditorOptions options)
    : session_(std::make_unique<editor::Session>(*this, project, std::move(options))) {
    project.data().files.RequireFolder("the editor");
    Open(editor::FileOf(project, "scenes", project.settings().scene));
    if (session_->options.recovery) session_->MentionRecoveries(project.folder());
}

Editor::~Editor() {
    Stop();
    try {
        session_->EndStep();
    } catch (const Error& error) {
        session_->Report(error);
    }
    if (session_->options.recovery) session_->KeepRecovery();
    session_->replaying = true;
    world().End();
}

void Editor::Update(double seconds) {
    const StandardFloatMode float_mode;
    editor::Session& session = *session_;
    if (session.in_callback()) Fail("Update is not possible inside a hook");
    if (session.timeline) {
        session.timeline->Advance(seconds);
        if (session.game && session.game->HasQuit()) session.timeline->set_paused(true);
    } else {
        const auto dt = static_cast<float>(ToSeconds(FromSeconds(seconds)));
        try {
            session.Edit("Update", [&] { session.preview->RunFrame(dt); });
        } catch (const Error& error) {
            session.Report(error);
        }
    }
    session.LookAtDisk();
    if (session.options.recovery && session.depth == 0 && editor::Session::Clock::now() >= session.next_recovery)
        session.KeepRecovery();
}

const Project& Editor::project() const { return session_->library->project(); }
World& Editor::world() const { return session_->preview->world(); }
World* Editor::game() const { return session_->timeline ? &session_->timeline->world() : nullptr; }
Timeline* Editor::timeline() const { return session_->timeline.get(); }

void Editor::Play() {
    editor::Session& session = *session_;
    session.RequireIdle("Playing");
    if (session.timeline) return;
    WorldOptions options = session.options.world;
    options.start = Start::Services;
    auto world = std::make_unique<World>(project().data().load_edited(session.Unsaved()), std::move(options));
    detail::EnterFirstScene(*world, session.scene);
    session.timeline = std::make_unique<Timeline>(*world, editor::SnapshotsToKeep(*world));
    session.game = std::move(world);
}

void Editor::OpenRecording(const std::filesystem::path& file, const Registry& types) {
    editor::Session& session = *session_;
    session.RequireIdle("Opening a recording");
    auto recording = std::make_unique<Replay>(file);
    const World& world =
        recording->Begin(LoadProject(project().folder(), types, recording->load_options()), session.options.world);
    if (recording->cut_short())
        session.Warn(fmt::format("{} ends in the middle of a frame; the whole frames are shown", file.string()));
    auto timeline = std::make_unique<Timeline>(*recording, editor::SnapshotsToKeep(world));
    timeline->set_paused(true);
    Stop();
    session.recording = std::move(recording);
    session.timeline = std::move(timeline);
}

void Editor::Stop() {
    session_->timeline.reset();
    session_->game.reset();
    if (session_->recording && session_->recording->divergence()) session_->recording->world().Abandon();
    session_->recording.reset();
}

std::vector<EntitySource> Editor::Roots() const {
    std::vector<EntitySource> roots;
    for (const editor::ItemId id : session_->document().Children(editor::kNoItem))
        roots.push_back(session_->SourceOf(id));
    return roots;
}

EntitySource Editor::Find(std::string_view path) const {
    const editor::Document& document = session_->document();
    editor::ItemId at = editor::kNoItem;
    for (const std::string_view name : Split(path, '/')) {
        const auto [first, second] = document.Named(at, name);
        if (second != editor::kNoItem) Fail("the path '{}' is ambiguous: siblings are named '{}'", path, name);
        if (first == editor::kNoItem) return {};
        at = first;
    }
    return session_->SourceOf(at);
}

void AddEditor(Registry& types) {
    using editor::Editing;
    // clang-format off
    types.Struct<EntitySource>("EntitySource")
        .Description("An entity's description in the file being edited. Each change joins the undo step under way")
        .Property("alive", &EntitySource::alive).Description("False for none, and once it is deleted")
        .Property("entity", &EntitySource::entity).Description("What stands for it in the edit world")
        .Property("name", &EntitySource::name).Description("Its own, or else its prefab's")
        .Property("path", &EntitySource::path).Description("Names from the root down, joined by /")
        .Property("prefab", &EntitySource::prefab).Description("The one that it is an instance of, or \"\"")
        .Property("inherited", &EntitySource::inherited).Description("Whether a prefab put it under its parent")
        .Property("parent", &EntitySource::parent).Description("None for a root")
        .Method("Child", &EntitySource::Child, {"path"}).Description("By a path from here, or none")
        .Method("SetParent", [](const EntitySource& source, EntitySource parent) { source.SetParent(parent); }, {"parent"})
            .Description("Keeps the world pose")
        .Method("Rename", &EntitySource::Rename, {"name"}).Description("References follow. False if a hook vetoes")
        .Method("Delete", &EntitySource::Delete).Description("References become none. False if a hook vetoes")
        .Method("Get", &EntitySource::Get, {"field"}).Description("position, rotation, scale, active, tags, id or key.field")
        .Method("Set", &EntitySource::Set, {"field", "value"}).Description("A reference may be an entity or a path")
        .Method("IsOverridden", &EntitySource::IsOverridden, {"field"}).Description("Whether this description gives it")
        .Method("Revert", &EntitySource::Revert, {"field"}).Description("Takes the value out of the description")
        .Method("Keys", &EntitySource::Keys).Description("Of its components, as declared")
        .Method("AddComponent", &EntitySource::AddComponent, {"type", "key = \"\""}).Description("Returns the key")
        .Method("RemoveComponent", &EntitySource::RemoveComponent, {"key"}).Description("An inherited one too");
    // In a game, where saves are made, every EntitySource is none.
    (*std::ranges::find(types.value_types(), "EntitySource", &Type::name))->has_data = false;
    types.System<Editing>("Editing", "editor").Description("The file being edited, for editor hooks")
        .Method("SourceOf", [](const Editing& /*editing*/, Entity entity) { return SourceOf(entity); }, {"entity"})
            .Description("None in a game, and for an entity that a component spawned")
        .Method("Create", [](const Editing& editing, std::string_view prefab, EntitySource parent) {
                if (editing.session == nullptr) Fail("the editor is not there in a game; check `world.editing`");
                return editing.session->owner.Create(prefab, parent);
            }, {"prefab", "parent = EntitySource()"}).Description("Adds an instance to the file, or for \"\" an empty entity");
    // clang-format on
}

}  // namespace tickwork
