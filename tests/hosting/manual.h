#pragma once

#include <algorithm>
#include <cctype>
#include <source_location>

#include "base/files.h"
#include "support/errors.h"

namespace tickwork::test {

/// Whether the C++ under a heading of docs/hosting.md is also in the caller's file, and so is compiled and run.
inline testing::AssertionResult HoldsTheExampleOf(const std::string& heading,
                                                  std::source_location caller = std::source_location::current()) {
    const auto squeezed = [](std::string text) {
        std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
        return text;
    };
    const std::filesystem::path root = TICKWORK_SOURCE_DIR;
    const std::string page = ReadText(root / "docs/hosting.md");
    const std::string source =
        squeezed(ReadText(root / "tests/hosting" / std::filesystem::path(caller.file_name()).filename()));
    const std::size_t section = page.find("\n## " + heading + "\n");
    const std::size_t end = page.find("\n## ", section + 1);
    testing::AssertionResult result = testing::AssertionFailure() << "there is no example under " << heading;
    constexpr std::string_view kOpening = "```cpp\n";
    for (std::size_t open = page.find(kOpening, section); open < end; open = page.find(kOpening, open)) {
        open += kOpening.size();
        result = Contains(source, squeezed(page.substr(open, page.find("```", open) - open)));
        if (!result) break;
    }
    return result;
}

}  // namespace tickwork::test
