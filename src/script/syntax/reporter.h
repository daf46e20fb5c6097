#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "script/syntax/source.h"

namespace tickwork::script {

/// Collects the compiler's errors and warnings. One that is found again, as in a mixin, is kept once.
class Reporter {
public:
    /// Ends the compilation, as the error that reaches kMaxErrors does.
    struct GiveUp {};

    Reporter(const Sources& sources, std::vector<Diagnostic>& diagnostics)
        : sources_(sources), diagnostics_(diagnostics) {}

    /// A `hint` says how to put it right.
    void Error(Position position, std::string message, std::string hint = "");
    void Warn(Position position, std::string message);

    [[nodiscard]] std::size_t errors() const { return errors_; }
    [[nodiscard]] const Sources& sources() const { return sources_; }

private:
    const Sources& sources_;
    std::vector<Diagnostic>& diagnostics_;
    std::set<std::pair<Position, std::string>> seen_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

}  // namespace tickwork::script
