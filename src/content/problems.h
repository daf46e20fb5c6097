#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "content/yaml.h"

namespace tickwork::content {

/// Collects diagnostics, each once however often an alias or a prefab repeats its cause.
class Problems {
public:
    explicit Problems(std::vector<Diagnostic>& list) : list_(&list) {}

    template <class... Args>
    void Error(const Node& at, fmt::format_string<Args...> format, Args&&... args) {
        Report(at, fmt::format(format, std::forward<Args>(args)...));
    }
    void Report(const Node& at, std::string message, std::vector<std::string> notes = {},
                Severity severity = Severity::Error);
    void Add(Diagnostic diagnostic);

    /// Reports a key or field that `owner` lacks, with the nearest `known` one or the likely typing mistake.
    void Unknown(const Node& key, std::string_view noun, std::string_view owner,
                 const std::vector<std::string_view>& known);

    /// Whether the node has that shape, or is null and so counts as empty. Reports it otherwise.
    bool Expect(const Node& node, Shape shape, std::string_view what);

    /// Repeats included, so that a rise tells whether a step failed.
    [[nodiscard]] std::size_t errors() const { return errors_; }
    /// False once there are so many errors that searching long lists for near matches would take long.
    [[nodiscard]] bool worth_suggesting() const;

private:
    std::vector<Diagnostic>* list_;
    std::set<std::pair<Place, std::string>> seen_;
    std::size_t errors_ = 0;
    std::size_t listed_errors_ = 0;
};

/// Throws one Error with all of the diagnostics if any is an error.
void ThrowIfFailed(const std::vector<Diagnostic>& diagnostics);

}  // namespace tickwork::content
