#pragma once

// The edit world: an entity for each item of a Document, kept in step with it, and the hooks that tell of each change.

#include <map>
#include <memory>
#include <vector>

#include "editor/document.h"
#include "editor/hooks.h"

namespace tickwork::editor {

class Preview {
public:
    /// It has no entity until Fill.
    Preview(const Document& document, WorldOptions options);

    [[nodiscard]] World& world() { return world_; }
    /// Dead if a component has destroyed it.
    [[nodiscard]] Entity EntityOf(ItemId id) const { return id < twins_.size() ? twins_[id].entity : Entity(); }
    [[nodiscard]] ItemId ItemOf(Entity entity) const;
    /// What a new component has in a field; null for a script class of which the world has no object.
    [[nodiscard]] Value DefaultOf(const detail::ComponentType& type, std::size_t field);

    /// Builds every item, as on loading.
    void Fill();
    /// Follows what became of these items. Hooks may change the Document further.
    void Follow(std::vector<ItemId> touched);
    /// OnEditorDelete for an item and all below it, children first, while they can still be read.
    void AnnounceDeletion(ItemId root);
    /// OnEditorUpdate and destruction.
    void RunFrame(float dt);

    /// Calls a hook of an item's entity, which is taken to own what is spawned meanwhile.
    template <class... Args>
    void TellItem(ItemId id, Hook hook, const Args&... args) {
        Owning(id, [&] { Tell(EntityOf(id), hook, args...); });
    }

    std::string visualiser;

private:
    struct Twin {
        Entity entity;
        std::shared_ptr<const Resolved> shown;  ///< What the entity was last brought up to; null if there is none.
        ItemId parent = kNoItem;
        bool told_of_deletion = false;
        std::vector<Entity> spawned;  ///< By its components. They go when it does.
    };

    /// A present item whose entity stays.
    struct Update {
        ItemId id = kNoItem;
        std::shared_ptr<const Resolved> before;
        bool reparented = false;
    };

    void Owning(ItemId id, const std::function<void()>& call);
    void Remove(const std::vector<ItemId>& ids);
    void Build(const std::vector<ItemId>& ids, const std::vector<Update>& updates);
    void Construct(ItemId id);
    void Hang(ItemId id);
    void Fill(ItemId id, const detail::ComponentPlan& component);
    std::vector<std::pair<std::string, std::string>> TakeUp(const Update& update);
    void Announce(const Update& update, const std::vector<std::pair<std::string, std::string>>& fields);
    void Greet();
    [[nodiscard]] std::uint32_t SymbolOf(const std::string& key);

    const Document& document_;
    World world_;
    std::deque<Twin> twins_;            ///< By item.
    std::vector<ItemId> item_by_slot_;  ///< Of the entity's handle.
    detail::Row greeted_ = 1;           ///< The rows before it have had their first editor hooks.
    std::map<std::string, std::uint32_t> symbols_;
    std::map<std::pair<detail::ClassId, std::size_t>, Value> defaults_;
};

/// A field's value with each link replaced by what `replace` makes of it.
Value WithLinks(Value value, const Resolved& resolved, const std::function<Value(const Link&)>& replace);

}  // namespace tickwork::editor
