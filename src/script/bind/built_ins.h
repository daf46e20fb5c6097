#pragma once

#include <string_view>
#include <vector>

#include "script/bind/declare.h"

namespace tickwork::script {

/// All that a project's scripts and tests can use before they declare anything, for writing it out.
struct BuiltIns {
    explicit BuiltIns(const Registry& registry);

    Bindings bindings;
    Api::Listing listing;
    std::vector<const DataType*> types;  ///< The first is `array<T>`.
};

/// Of a type itself if `member` is empty, and of a global if `type` is. It is empty for an unknown one.
std::string_view ExplanationOf(std::string_view type, std::string_view member);

}  // namespace tickwork::script
