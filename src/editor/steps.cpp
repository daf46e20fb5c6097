// Undo steps: making them, taking them back, and doing them again.

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "base/fail.h"
#include "base/scoped.h"
#include "editor/session.h"
#include "tickwork/base/float_mode.h"

namespace tickwork {
namespace editor {
namespace {

constexpr int kMostHookRounds = 100;

/// An item's first description in a step is all that undoing it needs, however long the drag was.
void Condense(std::vector<Change>& changes) {
    if (changes.size() < 2) return;
    std::unordered_set<ItemId> described;
    std::erase_if(changes,
                  [&](const Change& change) { return change.description && !described.insert(change.item).second; });
}

}  // namespace

void Session::Edit(std::string_view label, const std::function<void()>& change) {
    const StandardFloatMode float_mode;
    if (replaying) return;
    if (timeline) Fail("nothing can be edited while the game is being played; stop it first");
    const std::size_t mark = document().changes.size();
    const bool is_outermost = depth == 0;
    if (is_outermost) step = {.label = std::string(label), .selection = file->selection};
    try {
        const detail::Scoped nested(depth, depth + 1);
        change();
        document().Refresh(true);
        Settle();
    } catch (...) {
        TakeBack(mark);
        if (is_outermost) SetSelection(step.selection);
        throw;
    }
    if (is_outermost) {
        EndStep();
    } else if (dragging && depth == 1) {
        Condense(document().changes);
    }
}

void Session::MendPaths() const {
    for (const std::string& path : document().MendPaths())
        Warn(fmt::format("there is no '{}' here, so a reference to it was emptied", path));
    document().Refresh(true);
}

void Session::Settle() {
    if (in_callback() || document().touched.empty()) return;
    SetSelection(std::vector(file->selection));
    for (int round = 0; !document().touched.empty(); ++round) {
        if (round == kMostHookRounds)
            Fail("editor hooks were stopped after {} rounds of answering each other's edits", round);
        preview->Follow(std::exchange(document().touched, {}));
    }
    SetSelection(std::vector(file->selection));
}

void Session::FollowRenamings(std::span<const Change> changes) {
    const Renamings renamings = document().is_prefab() ? RenamingsIn(document(), changes) : Renamings();
    if (renamings.empty()) return;
    const Mending mending = PlanMending(document(), renamings, Unsaved());
    TakeTexts(mending.texts);
    for (const auto& [id, renaming] : renamings)
        file->unsaved_renamings.try_emplace(id, renaming).first->second.to = renaming.to;
    if (replaying) return;  // The step holds the prefab's own paths.
    for (const auto& [id, paths] : mending.paths) RespellPaths(document(), id, paths);
    document().Refresh(false);
    const detail::Scoped ignoring_hooks(replaying, true);
    Settle();
}

void Session::TakeBack(std::size_t mark) {
    for (std::vector<Change>& changes = document().changes; changes.size() > mark; changes.pop_back())
        document().Apply(changes.back());
    document().Refresh(false);
    const detail::Scoped ignoring_hooks(replaying, true);
    Settle();
}

void Session::BeginStep(std::string_view label) {
    RequireIdle("Beginning a step");
    step = {.label = std::string(label), .selection = file->selection};
    dragging = true;
    depth = 1;
}

void Session::EndStep() {
    dragging = false;
    depth = 0;
    if (document().changes.empty()) return;
    try {
        FollowRenamings(document().changes);
    } catch (...) {
        TakeBack(0);
        SetSelection(step.selection);
        throw;
    }
    step.changes = std::exchange(document().changes, {});
    step.serial = ++steps_made;
    Condense(step.changes);
    file->done.push_back(std::move(step));
    file->undone.clear();
}

void Session::RequireIdle(std::string_view what) {
    if (in_callback() || replaying || depth > (dragging ? 1 : 0))
        Fail("{} is not possible inside a hook or a group", what);
    if (dragging) EndStep();
}

bool Session::Replay(std::vector<Step>& from, std::vector<Step>& to, bool backwards) {
    RequireIdle(backwards ? "Undo" : "Redo");
    if (from.empty() || timeline) return false;
    std::vector<Change>& changes = from.back().changes;
    const auto apply_all = [&](bool in_reverse) {
        const auto apply = [&](Change& change) { document().Apply(change); };
        if (in_reverse) {
            std::ranges::for_each(changes | std::views::reverse, apply);
        } else {
            std::ranges::for_each(changes, apply);
        }
    };
    apply_all(backwards);
    try {
        const detail::Scoped replay(replaying, true);
        FollowRenamings(changes);
    } catch (...) {
        apply_all(!backwards);
        TakeBack(0);
        throw;
    }
    Step& replayed = to.emplace_back(std::move(from.back()));
    from.pop_back();
    const std::vector<ItemId> selection = std::exchange(replayed.selection, file->selection);
    TakeBack(0);
    SetSelection(selection);
    return true;
}

void Session::SetSelection(const std::vector<ItemId>& ids) const {
    for (const ItemId id : std::exchange(file->selection, {})) document().Marks(id).selected = false;
    for (const ItemId id : ids) {
        if (id != kNoItem && document()[id].present && !std::exchange(document().Marks(id).selected, true))
            file->selection.push_back(id);
    }
}

std::vector<ItemId> Session::SelectedRoots() const {
    std::vector<ItemId> roots;
    for (const ItemId id : file->selection) {
        ItemId above = document()[id].parent;
        while (above != kNowhere && !document()[above].selected) above = document()[above].parent;
        if (above == kNowhere && document()[id].present) roots.push_back(id);
    }
    return roots;
}

}  // namespace editor

void Editor::Group(std::string_view label, const std::function<void()>& edit) { session_->Edit(label, edit); }
void Editor::BeginStep(std::string_view label) { session_->BeginStep(label); }
void Editor::EndStep() { session_->RequireIdle("Ending a step"); }

void Editor::CancelStep() {
    if (session_->dragging && session_->depth == 1) session_->TakeBack(0);
    EndStep();
}

bool Editor::Undo() { return session_->Replay(session_->file->done, session_->file->undone, true); }
bool Editor::Redo() { return session_->Replay(session_->file->undone, session_->file->done, false); }
std::string Editor::UndoLabel() const { return session_->file->done.empty() ? "" : session_->file->done.back().label; }

std::string Editor::RedoLabel() const {
    return session_->file->undone.empty() ? "" : session_->file->undone.back().label;
}

}  // namespace tickwork
