#pragma once

// A scene or a prefab as a tree of descriptions. Everything is changed through Describe and Move, each of which can be
// taken back, and costs the same however large the tree is.

#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "editor/library.h"

namespace tickwork::editor {

/// The parent of what was deleted, or has yet to be added.
inline constexpr ItemId kNowhere = ~0U;

/// An entity that the file describes, or that a prefab brings with it. Items are never freed, as undo may want them.
struct Item {
    ItemId parent = kNowhere;
    ItemId first_child = kNoItem;
    ItemId last_child = kNoItem;
    ItemId previous = kNoItem;
    ItemId next = kNoItem;
    bool present = false;  ///< Whether it hangs from the root.
    bool selected = false;
    bool hidden = false;
    std::string name;
    std::shared_ptr<const Yaml> description;          ///< With nothing under `children`.
    const content::EntityDraft* inherited = nullptr;  ///< The prefab's child that it overrides, if it is one.
    Origin origin = nullptr;
    std::shared_ptr<const Resolved> resolved;  ///< As of the last Refresh.
    std::set<ItemId> passers;                  ///< Those with a path that leads to it or through it, or once did.
};

/// Holds the other state of an item, so that applying it again takes it back.
struct Change {
    ItemId item = kNoItem;
    std::shared_ptr<const Yaml> description;  ///< Null for a move.
    ItemId parent = kNowhere;
    ItemId before = kNoItem;
};

class Document {
public:
    /// `name` is the path in the project, and `text` has `\n` line ends. Throws Error if it is no YAML.
    Document(Library& library, std::string name, std::string text);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    [[nodiscard]] const std::string& name() const { return file_->name(); }
    [[nodiscard]] bool is_prefab() const { return name().starts_with("prefabs/"); }
    [[nodiscard]] Library& library() const { return *library_; }
    /// Takes up other prefabs and types. Returns false, and is then of no use, if that changes which items there are.
    bool Rebase(Library& library);

    [[nodiscard]] const Item& operator[](ItemId id) const { return items_[id]; }
    [[nodiscard]] ItemId size() const { return static_cast<ItemId>(items_.size()); }
    /// For `selected` and `hidden`, which are no part of the file.
    [[nodiscard]] Item& Marks(ItemId id) { return items_[id]; }
    [[nodiscard]] const content::EntityDraft* BaseOf(ItemId id) const;
    [[nodiscard]] std::vector<ItemId> Children(ItemId parent) const;
    /// With parents first.
    [[nodiscard]] std::vector<ItemId> Subtree(ItemId root) const;
    [[nodiscard]] bool IsWithin(ItemId id, ItemId root) const;
    [[nodiscard]] bool IsHidden(ItemId id) const;
    [[nodiscard]] Transform WorldPose(ItemId id) const;

    // Names and paths; see paths.cpp.

    /// The first two children of that name.
    [[nodiscard]] std::pair<ItemId, ItemId> Named(ItemId parent, std::string_view name) const;
    /// `name`, or if a child has that, `name 2` or the like.
    [[nodiscard]] std::string FreeName(ItemId parent, std::string_view name) const;
    [[nodiscard]] std::string PathOf(ItemId id) const;
    /// Fills in where a link leads. `visit` hears of each item on the way.
    void Follow(ItemId from, Link& link, const std::function<void(ItemId)>& visit = {}) const;
    /// How a field of `from` names `to`. Throws Error if no path tells it from its siblings.
    [[nodiscard]] std::string PathBetween(ItemId from, ItemId to) const;
    /// Up from `from` to `top`, and down from `other_top` to `to`, as though those two were one.
    [[nodiscard]] std::string RelativePath(ItemId from, ItemId top, ItemId other_top, ItemId to) const;

    // Changing.

    /// Makes the items of a description and its children, to be moved into the tree.
    ItemId Make(const Yaml& description);
    /// The same for several. Their references to each other hold even if they are then renamed or parted.
    std::vector<ItemId> MakeTogether(std::span<const Yaml> descriptions);
    void Describe(ItemId id, Yaml description);
    void Move(ItemId id, ItemId parent, ItemId before = kNoItem);
    /// Swaps an item's state with the change's, and adds nothing to `changes`.
    void Apply(Change& change);
    /// After moves and renamings: rewrites the paths that no longer lead where they did, and empties those that can
    /// lead nowhere. Returns the ones that never did.
    std::vector<std::string> MendPaths();
    /// Brings `resolved` up to date. With `check`, then throws Error for the first thing that the loader would refuse.
    void Refresh(bool check);

    // Writing; see writing.cpp.

    /// An item with its children. `amend` may change each description on the way.
    [[nodiscard]] Yaml Write(ItemId id, const std::function<void(ItemId, Yaml&)>& amend = {}) const;
    /// The whole file. `kept_form` is cleared if comments and spelling could not be kept.
    [[nodiscard]] std::string Text(bool* kept_form = nullptr) const;
    [[nodiscard]] const std::string& original_text() const { return file_->text(); }

    std::vector<Change> changes;  ///< By Describe and Move, for the owner to take.
    std::vector<ItemId> touched;  ///< What Refresh found changed, added or gone, for the owner to take.
    /// Counts moves and renamings. Since it stood at `moves_of_others`, only `last_moved` has had any.
    std::uint64_t moves = 0;
    std::uint64_t moves_of_others = 0;
    ItemId last_moved = kNoItem;

private:
    ItemId Build(const content::Node* node, const content::EntityDraft* inherited, Origin origin);
    [[nodiscard]] std::string NameFor(const Item& item) const;
    void Attach(ItemId id, ItemId parent, ItemId before);
    void Detach(ItemId id);
    void DisturbPaths(ItemId id);
    void Resolve(ItemId id);
    void Check(ItemId id) const;
    [[nodiscard]] Yaml WriteChildren(ItemId parent, const std::function<void(ItemId, Yaml&)>& amend) const;

    Library* library_;
    std::unique_ptr<content::YamlFile> file_;
    const content::Node* root_;
    std::deque<Item> items_{1};
    std::set<std::tuple<ItemId, std::string, ItemId>, std::less<>> names_;  ///< Parent, name and child.
    std::set<std::pair<std::int64_t, ItemId>> ids_;                         ///< Who has an explicit id, or once had.
    std::vector<ItemId> stale_;
};

}  // namespace tickwork::editor
