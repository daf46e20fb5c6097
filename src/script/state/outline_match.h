#pragma once

// Where a statement that waits has gone, after a patch to its function.

#include <optional>
#include <span>

#include "script/model/resume_point.h"

namespace tickwork::script {

/// The two outlines are aligned as a diff would align them. A statement matches one of the same text, or less well one
/// that waits for the same functions. There is an answer only if every best alignment gives the same one, and for a
/// statement whose own text has changed only if a neighbour has stayed.
std::optional<std::size_t> FindStatement(std::span<const Outline::Statement> before, std::size_t index,
                                         std::span<const Outline::Statement> after);

}  // namespace tickwork::script
