#pragma once

// A case is a txtar archive: a header, then files that each start with `-- NAME --`. The header holds, a line each:
//
//     # ...           a comment
//     $ ARGUMENTS     run `tickwork ARGUMENTS` in the unpacked folder
//     exit N          that command's exit status, by default 0
//     stderr REGEX    must be found in that command's stderr
//     data FILE       copy FILE from the data folder to models/ first
//     nosplit         do not also save and resume part-way
//
// The file named `stdout` is what all the commands together must print.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickwork::test {

struct Command {
    std::vector<std::string> arguments;
    int status = 0;
    std::vector<std::string> stderr_patterns;
};

struct Case {
    std::vector<Command> commands;
    std::map<std::string, std::string> files;
    std::optional<std::string> expected_stdout;
    std::vector<std::string> data;
    bool splits = true;
};

Case ParseCase(std::string_view text);

}  // namespace tickwork::test
