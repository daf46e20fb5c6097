#pragma once

// The tree of all that can be seen at a stop. It is made a level at a time, when somebody asks.

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debug/script_values.h"
#include "debug/watchpoints.h"

namespace tickwork::debug {

/// The children that are asked for, by index.
struct Page {
    std::size_t first = 0;
    std::size_t end = ~std::size_t{0};

    /// Calls `make(index)` for those that there are among `count`.
    template <class Make>
    [[nodiscard]] auto Of(std::size_t count, Make make) const {
        std::vector<decltype(make(first))> made;
        for (std::size_t i = first; i < std::min(end, count); ++i) made.push_back(make(i));
        return made;
    }
};

/// Entities and a dictionary's entries are read by name, so they come in pages only when there are more than this.
inline constexpr std::size_t kMostUnpaged = 100;

struct Item {
    std::string name;
    std::string value;
    std::string type;
    /// Empty for a leaf. It can be called until the game goes on, and only looks at the page if there are `items`.
    std::function<std::vector<Item>(Page page)> children;
    std::size_t items = 0;
    std::optional<Watchable> watchable;
};

// script_items.cpp

/// One for each variable, whose scalars follow one another in `values`.
[[nodiscard]] std::vector<Item> VariableItems(script::Vm& vm, std::span<const script::Param> variables,
                                              std::span<const script::Slot> values);
/// For a value that is stored nowhere, so that only what it leads to can be watched.
[[nodiscard]] Item ScriptItem(script::Vm& vm, std::string name, const Datum& datum);
[[nodiscard]] std::vector<Item> GlobalItems(script::Vm& vm);
/// The fields of a script's object, and the entity of a component.
[[nodiscard]] std::vector<Item> MemberItems(script::Vm& vm, script::Offset object);

// world_items.cpp

[[nodiscard]] Item EntityItem(std::string name, Entity entity);
[[nodiscard]] Item ComponentItem(std::string name, const Component& component);
[[nodiscard]] Item ServicesItem(World& world);
/// Those without a parent.
[[nodiscard]] Item EntitiesItem(World& world);
/// Finds the same component or service in any world of the run, where handles differ.
[[nodiscard]] std::function<std::optional<Self>(World& world)> FinderOf(Self self);

}  // namespace tickwork::debug
