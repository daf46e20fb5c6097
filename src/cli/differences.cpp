#include "cli/differences.h"

#include <fmt/core.h>

namespace tickwork::cli {

void ReportDivergence(const Divergence& divergence, std::string_view what, std::string_view first,
                      std::string_view second, Console& console) {
    Diagnostic diagnostic{fmt::format("{} in frame {}", what, divergence.frame)};
    for (const Difference& difference : divergence.differences) {
        diagnostic.notes.push_back(
            fmt::format("{}: {} {}, {} {}", difference.where, first, difference.first, second, difference.second));
    }
    if (divergence.differences.empty())
        diagnostic.notes.emplace_back("a light recording holds only checksums; a full one names the field");
    console.Report(diagnostic);
}

}  // namespace tickwork::cli
