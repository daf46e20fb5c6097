#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "base/fail.h"
#include "support/process.h"

namespace tickwork::test {

/// An X server of the test's own, with a keyboard and a mouse that xdotool works. It must outlive its programs.
class Display {
public:
    explicit Display(const std::string& size = "1280x720")
        : server_({"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp", "-noreset"}, ".") {
        for (int naps = 0; !server_.out().ends_with('\n'); ++naps) {
            if (naps == 3000) Fail("Xvfb did not start: {}", server_.err());
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        name_ = ":" + std::to_string(std::stoi(server_.out()));
    }
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display() {
        server_.Signal(SIGTERM);
        server_.Wait();
    }

    /// The value of DISPLAY.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Runs a program on it, unscaled, unsmoothed and silent. Leaks are not looked for, since Mesa has its own.
    [[nodiscard]] Process Start(std::vector<std::string> arguments, const std::filesystem::path& folder) const {
        arguments.insert(arguments.begin(),
                         {"env", "DISPLAY=" + name_, "SDL_VIDEODRIVER=x11", "TICKWORK_SCALE=1", "TICKWORK_SAMPLES=1",
                          "ALSOFT_DRIVERS=null", "ASAN_OPTIONS=detect_leaks=0"});
        return {std::move(arguments), folder};
    }

    /// Runs xdotool, as in `Do({"keydown", "w"})` or `Do({"mousemove", "20", "40", "click", "1"})`, and returns what it
    /// printed. Throws Error if it fails.
    std::string Do(std::vector<std::string> words) const {  // NOLINT(modernize-use-nodiscard)
        const std::string command = words.front();
        words.insert(words.begin(), {"timeout", "60", "xdotool"});
        const Outcome outcome = Start(std::move(words), ".").Wait();
        if (outcome.status != 0) Fail("xdotool {} gave status {}: {}", command, outcome.status, outcome.err);
        return outcome.out;
    }

    /// Waits for a window whose title matches, puts it at the top left and gives it the keyboard.
    void Focus(const std::string& title) const {
        Do({"search", "--sync", "--onlyvisible", "--name", title, "windowmove", "0", "0", "windowfocus", "--sync"});
    }

private:
    Process server_;
    std::string name_;
};

}  // namespace tickwork::test
