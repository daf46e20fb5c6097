#include "content/problems.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "content/bounds.h"

namespace tickwork::content {
namespace {

/// Text pasted from a web page has them, and what they break often shows only on the next line. Gives 0 for none.
int FindNoBreakSpace(const Node& at, const Place& place) {
    constexpr std::size_t kReach = 200;
    const auto has_one = [&](std::size_t offset) {
        return at.file->LineAt(offset).substr(0, kReach).find("\u00A0") != std::string_view::npos;
    };
    if (has_one(at.offset)) return place.line;
    return place.line > 1 && has_one(at.offset - static_cast<std::size_t>(place.column)) ? place.line - 1 : 0;
}

}  // namespace

void Problems::Report(const Node& at, std::string message, std::vector<std::string> notes, Severity severity) {
    constexpr int kFarthestCaret = 4000;  // Past it, a file written on one line would be copied for every error.
    Diagnostic diagnostic{std::move(message), at.place(), {}, std::move(notes), severity};
    if (diagnostic.place.column < kFarthestCaret) {
        diagnostic.source_line = at.file->LineAt(at.offset).substr(0, std::size_t{2} * kFarthestCaret);
    }
    if (const int line = FindNoBreakSpace(at, diagnostic.place)) {
        diagnostic.notes.push_back(fmt::format("line {} has a no-break space, which YAML reads as text", line));
    }
    Add(std::move(diagnostic));
}

void Problems::Add(Diagnostic diagnostic) {
    const bool is_error = diagnostic.severity == Severity::Error;
    if (is_error) ++errors_;
    const std::size_t listed = is_error ? listed_errors_ : seen_.size();
    if (listed > kMostProblems || !seen_.emplace(diagnostic.place, diagnostic.message).second) return;
    if (is_error && ++listed_errors_ > kMostProblems) {
        diagnostic = {.message = fmt::format("only the first {} errors are shown", kMostProblems)};
    }
    list_->push_back(std::move(diagnostic));
}

void Problems::Unknown(const Node& key, std::string_view noun, std::string_view owner,
                       const std::vector<std::string_view>& known) {
    constexpr std::size_t kMostListed = 12;
    if (key.FollowsDecimalComma()) {
        Error(key, "a decimal comma splits this number in two; write it with a point");
        return;
    }
    std::string hint =
        key.text.find(':') == std::string_view::npos ? Suggest(key.text, known) : "; put a space after the colon";
    if (hint.empty() && !known.empty() && known.size() <= kMostListed) {
        hint = fmt::format("; it has {}", fmt::join(known, ", "));
    }
    Error(key, "unknown {} '{}' in {}{}", noun, key.text, owner, hint);
}

bool Problems::Expect(const Node& node, Shape shape, std::string_view what) {
    if (node.shape == shape || node.shape == Shape::Null) return true;
    const bool lacks_space = !node.quoted && node.text.find(':') != std::string_view::npos;
    Error(node, "{} must be {}, not {}{}", what, shape == Shape::List ? "a list" : "a map", node.Describe(),
          lacks_space ? "; put a space after the colon" : "");
    return false;
}

bool Problems::worth_suggesting() const {
    constexpr std::size_t kMostSuggestions = 100;
    return errors_ < kMostSuggestions;
}

void ThrowIfFailed(const std::vector<Diagnostic>& diagnostics) {
    if (std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0) throw Error(diagnostics);
}

}  // namespace tickwork::content
