#pragma once

#include <csignal>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/temp_folder.h"

namespace tickwork::test {

struct Outcome {
    int status = 0;  ///< The exit status, or minus the signal that ended the process.
    std::string out;
    std::string err;
};

/// The line that `--hash` wrote.
inline std::string HashIn(const std::string& text) { return text.substr(text.find("hash "), 21); }

/// A child process whose output is kept. It is killed if nothing waited for it.
class Process {
public:
    Process(std::vector<std::string> arguments, const std::filesystem::path& folder) {
        std::vector<char*> argv;
        argv.reserve(arguments.size() + 1);
        for (std::string& argument : arguments) argv.push_back(argument.data());
        argv.push_back(nullptr);

        output_.Write("out", "");
        output_.Write("err", "");
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (output_.path() / "out").c_str(), O_WRONLY, 0);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (output_.path() / "err").c_str(), O_WRONLY, 0);
        posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
        const int code = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (code != 0) Fail("cannot start {}: {}", arguments[0], std::generic_category().message(code));
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (id_ == 0) return;
        Signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    void Signal(int number) const {
        if (id_ != 0) kill(id_, number);
    }
    /// What it has printed so far.
    [[nodiscard]] std::string out() const { return ReadFile(output_.path() / "out"); }

    [[nodiscard]] std::string err() const { return ReadFile(output_.path() / "err"); }

    Outcome Wait() {
        int status = 0;
        waitpid(std::exchange(id_, 0), &status, 0);
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out(), err()};
    }

private:
    TempFolder output_;
    pid_t id_ = 0;
};

}  // namespace tickwork::test
