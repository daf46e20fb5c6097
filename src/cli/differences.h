#pragma once

#include <string_view>

#include "cli/console.h"
#include "tickwork/state/replay.h"

namespace tickwork::cli {

/// Says in which frame two runs parted, then each value that differs, as the `first` and the `second` had it.
void ReportDivergence(const Divergence& divergence, std::string_view what, std::string_view first,
                      std::string_view second, Console& console);

}  // namespace tickwork::cli
