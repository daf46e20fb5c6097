#include "cli/junit.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickwork::cli {
namespace {

std::string EscapedForXml(std::string_view bytes) {
    // A script's strings are bytes; the round trip through JSON replaces those that are no UTF-8.
    using nlohmann::json;
    const auto text = json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
    std::string escaped;
    for (std::string_view rest = text; !rest.empty();) {
        const char byte = rest.front();
        // Of what UTF-8 can spell, XML forbids these two and most control characters, even as references.
        const bool is_noncharacter = rest.starts_with("\uFFFE") || rest.starts_with("\uFFFF");
        if (is_noncharacter ||
            (static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t' && byte != '\r')) {
            escaped += '?';
        } else if (std::string_view("<>&\"\r").find(byte) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(byte));
        } else {
            escaped += byte;
        }
        rest.remove_prefix(is_noncharacter ? 3 : 1);
    }
    return escaped;
}

}  // namespace

std::string JUnitXml(std::string_view suite, const std::vector<TestResult>& results) {
    std::string cases;
    double seconds = 0;
    for (const TestResult& result : results) {
        seconds += result.seconds;
        cases += fmt::format(
            "    <testcase name=\"{0}\" classname=\"{1}\" file=\"{1}\" line=\"{2}\" time=\"{3:.3f}\">\n",
            EscapedForXml(result.name), EscapedForXml(result.place.file), result.place.line, result.seconds);
        if (!result.failures.empty()) {
            cases += fmt::format("      <failure message=\"{}\">{}</failure>\n",
                                 EscapedForXml(result.failures.front().message),
                                 EscapedForXml(Error(result.failures).what()));
        }
        if (!result.printed.empty())
            cases += fmt::format("      <system-out>{}</system-out>\n", EscapedForXml(result.printed));
        cases += "    </testcase>\n";
    }
    const auto failed =
        std::ranges::count_if(results, [](const TestResult& result) { return !result.failures.empty(); });
    const std::string totals = fmt::format(R"(name="{}" tests="{}" failures="{}" errors="0" time="{:.3f}")",
                                           EscapedForXml(suite), results.size(), failed, seconds);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
        "</testsuite>\n</testsuites>\n",
        totals, cases);
}

}  // namespace tickwork::cli
