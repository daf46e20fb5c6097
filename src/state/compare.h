#pragma once

#include "tickwork/state/state.h"

namespace tickwork::state {

/// That a replay or a twin reports of one frame.
inline constexpr std::size_t kMostDifferences = 20;

/// Where two documents differ: the fields of entities first, in entity order. It stops after `most`.
std::vector<Difference> Compare(const Value& first, const Value& second, std::size_t most = SIZE_MAX);

/// Block-style YAML, with what is short on one line.
std::string ToYaml(const Value& document);

}  // namespace tickwork::state
