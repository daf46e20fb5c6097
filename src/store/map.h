#pragma once

#include <array>
#include <variant>

#include "store/table.h"

namespace tickwork::store {

/// A Map as it was.
struct MapVersion {
    struct Roots {
        std::uint32_t tree = 0;
        std::uint32_t free = 0;  ///< The first unused node, which leads to the next.
        std::uint32_t size = 0;
    };

    Version nodes;
    Roots roots;
};

/// An ordered map of plain values that can be rewound. It is a treap, in which a change writes two or three nodes on
/// average wherever it is. Pointers to entries hold until the next change.
template <class Key, class Mapped = std::monostate>
class Map {
public:
    struct Entry {
        Key key;
        [[no_unique_address]] Mapped value;
    };

    [[nodiscard]] std::uint32_t size() const { return roots_.size; }
    [[nodiscard]] bool empty() const { return roots_.size == 0; }

    // These give null if there is no such entry.
    [[nodiscard]] const Mapped* Find(const Key& key) const {
        const Link node = NodeOf(key);
        return node == kNone ? nullptr : &At(node).entry.value;
    }
    /// The first that is not before `key`.
    [[nodiscard]] const Entry* LowerBound(const Key& key) const {
        const Entry* found = nullptr;
        for (Link node = roots_.tree; node != kNone;) {
            const bool is_before = At(node).entry.key < key;
            if (!is_before) found = &At(node).entry;
            node = At(node).children[is_before ? 1 : 0];
        }
        return found;
    }

    /// Adds an entry, or gives the key's entry another value.
    void Set(const Key& key, const Mapped& value = {}) {
        if (const Link known = NodeOf(key); known != kNone) {
            Edit(known).entry.value = value;
            return;
        }
        Link node = roots_.free;
        if (node == kNone) {
            nodes_.Add({});
            node = nodes_.size();
        }
        roots_.free = At(node).children[0];
        Edit(node) = {{key, value}, {}};
        roots_.tree = Insert(roots_.tree, node);
        ++roots_.size;
    }

    /// The key must have an entry.
    void Erase(const Key& key) {
        roots_.tree = Remove(roots_.tree, key);
        if (--roots_.size > 0) return;
        roots_ = {};
        nodes_.Resize(0);
    }

    /// Calls `visit(const Entry&)` in order. It must not change the map.
    template <class Visit>
    void ForEach(Visit visit) const {
        Walk(roots_.tree, visit);
    }

    void Commit(MapVersion& into) {
        into.nodes = nodes_.Commit();
        into.roots = roots_;
    }
    void Restore(const MapVersion& version) {
        nodes_.Restore(version.nodes);
        roots_ = version.roots;
    }

private:
    /// A node's index plus one.
    using Link = std::uint32_t;
    static constexpr Link kNone = 0;

    struct Node {
        Entry entry;
        std::array<Link, 2> children;
    };

    /// As good as random, and unrelated to the key.
    static std::uint32_t PriorityOf(Link node) {
        node = (node ^ (node >> 16U)) * 0x7FEB'352DU;
        node = (node ^ (node >> 15U)) * 0x846C'A68BU;
        return node ^ (node >> 16U);
    }

    [[nodiscard]] const Node& At(Link node) const { return nodes_[node - 1]; }
    Node& Edit(Link node) { return nodes_.Edit(node - 1); }
    [[nodiscard]] std::size_t SideOf(Link node, const Key& key) const { return At(node).entry.key < key ? 1 : 0; }

    /// Returns `parent`. Most links on the way to a change stay, and must not be marked.
    Link WithChild(Link parent, std::size_t side, Link child) {
        if (At(parent).children[side] != child) Edit(parent).children[side] = child;
        return parent;
    }

    [[nodiscard]] Link NodeOf(const Key& key) const {
        Link node = roots_.tree;
        while (node != kNone && At(node).entry.key != key) node = At(node).children[SideOf(node, key)];
        return node;
    }

    // These return the subtree's new root.
    Link Insert(Link root, Link node) {
        if (root == kNone) return node;
        const std::size_t side = SideOf(root, At(node).entry.key);
        const Link child = Insert(At(root).children[side], node);
        if (PriorityOf(child) < PriorityOf(root)) return WithChild(root, side, child);
        return WithChild(child, 1 - side, WithChild(root, side, At(child).children[1 - side]));
    }

    Link Remove(Link root, const Key& key) {
        assert(root != kNone && "the key has no entry");
        const std::array<Link, 2> children = At(root).children;
        if (At(root).entry.key != key) {
            const std::size_t side = SideOf(root, key);
            return WithChild(root, side, Remove(children[side], key));
        }
        Edit(root).children[0] = std::exchange(roots_.free, root);
        return Join(children[0], children[1]);
    }

    Link Join(Link low, Link high) {
        if (low == kNone || high == kNone) return low == kNone ? high : low;
        return PriorityOf(low) > PriorityOf(high) ? WithChild(low, 1, Join(At(low).children[1], high))
                                                  : WithChild(high, 0, Join(low, At(high).children[0]));
    }

    template <class Visit>
    void Walk(Link node, Visit& visit) const {
        for (; node != kNone; node = At(node).children[1]) {
            Walk(At(node).children[0], visit);
            visit(At(node).entry);
        }
    }

    Table<Node> nodes_;
    MapVersion::Roots roots_;
};

}  // namespace tickwork::store
