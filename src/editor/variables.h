#pragma once

// What a running game holds outside its entities' components, read for people to look at. Reading changes nothing.

#include <string>
#include <vector>

#include "tickwork/world/world.h"

namespace tickwork::editor {

/// Of a longer array only so many items are read, and the rest are null.
inline constexpr std::size_t kMostItemsRead = 200;

/// An object is a map of all its fields, the private ones too. What has no value to show, such as a function or an
/// object that was met before, is a Remark.
struct Variable {
    std::string name;
    std::string type;
    Value value;
};

/// Words that stand in place of a value. They are its bytes, which nothing in a script is.
Value Remark(std::string_view words);

/// In the order in which they run.
std::vector<Variable> ServicesOf(const World& world);
std::vector<Variable> ServicesOf(Entity entity);
/// By name, and without the constants.
std::vector<Variable> GlobalsOf(const World& world);

}  // namespace tickwork::editor
