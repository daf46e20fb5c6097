#include "script/syntax/reporter.h"

#include "script/model/limits.h"

namespace tickwork::script {

void Reporter::Error(Position position, std::string message, std::string hint) {
    // What is built in is declared by C++, whose mistakes are thrown.
    if (position.is_built_in()) throw tickwork::Error(message);
    if (!seen_.emplace(position, message).second) return;
    Diagnostic& diagnostic = diagnostics_.emplace_back(sources_.At(position, std::move(message)));
    if (!hint.empty()) diagnostic.notes.push_back(std::move(hint));
    if (++errors_ < kMaxErrors) return;
    diagnostic.notes.emplace_back("there are too many errors to go on");
    throw GiveUp();
}

void Reporter::Warn(Position position, std::string message) {
    if (position.is_built_in() || warnings_ == kMaxErrors || !seen_.emplace(position, message).second) return;
    ++warnings_;
    diagnostics_.emplace_back(sources_.At(position, std::move(message))).severity = Severity::Warning;
}

}  // namespace tickwork::script
