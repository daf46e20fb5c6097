#include "cases/case.h"

#include <iomanip>
#include <sstream>

#include "base/fail.h"
#include "base/text.h"

namespace tickwork::test {
namespace {

std::vector<std::string> Words(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> words;
    for (std::string word; stream >> std::quoted(word, (stream >> std::ws).peek() == '\'' ? '\'' : '"');) {
        words.push_back(word);
    }
    return words;
}

void ParseHeaderLine(std::string_view line, Case& parsed) {
    const std::string_view word = line.substr(0, line.find(' '));
    const std::string rest(line.substr(std::min(word.size() + 1, line.size())));
    if (word == "$") {
        parsed.commands.push_back({Words(rest)});
    } else if (word == "exit" && !parsed.commands.empty()) {
        parsed.commands.back().status = std::stoi(rest);
    } else if (word == "stderr" && !parsed.commands.empty()) {
        parsed.commands.back().stderr_patterns.push_back(rest);
    } else if (word == "data") {
        parsed.data.push_back(rest);
    } else if (word == "nosplit") {
        parsed.splits = false;
    } else if (word != "#" && !line.empty()) {
        Fail("unexpected header line: {}", line);
    }
}

}  // namespace

Case ParseCase(std::string_view text) {
    constexpr std::string_view kOpen = "-- ";
    constexpr std::string_view kClose = " --";
    Case parsed;
    std::string* file = nullptr;
    if (text.ends_with('\n')) text.remove_suffix(1);
    for (const std::string_view line : Split(text, '\n')) {
        if (line.size() > kOpen.size() + kClose.size() && line.starts_with(kOpen) && line.ends_with(kClose)) {
            const std::string name(line.substr(kOpen.size(), line.size() - kOpen.size() - kClose.size()));
            file = name == "stdout" ? &parsed.expected_stdout.emplace() : &parsed.files[name];
        } else if (file != nullptr) {
            file->append(line).append("\n");
        } else {
            ParseHeaderLine(line, parsed);
        }
    }
    if (parsed.commands.empty()) Fail("the case has no command");
    return parsed;
}

}  // namespace tickwork::test
