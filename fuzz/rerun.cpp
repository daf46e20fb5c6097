// Stands in for libFuzzer: gives a target each file in a folder once. A fault shows as a crash.

#include <cstdint>
#include <filesystem>
#include <span>

#include <fmt/core.h>

#include "base/files.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
    int count = 0;
    for (const char* folder : std::span(argv + 1, argv + argc)) {
        for (const auto& file : std::filesystem::directory_iterator(folder)) {
            fmt::print(stderr, "{}\n", file.path().filename().string());
            const std::string bytes = tickwork::ReadFile(file);
            LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
            ++count;
        }
    }
    return count > 0 ? 0 : 1;
}
