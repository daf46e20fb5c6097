#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/fail.h"
#include "base/files.h"
#include "base/platform/paths.h"

namespace tickwork {

/// A new folder that goes when the object does.
class TempFolder {
public:
    TempFolder() : path_(platform::MakeTempFolder()) {}
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    void Write(std::string_view name, std::string_view text) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        WriteFile(path_ / name, text);
    }

private:
    std::filesystem::path path_;
};

}  // namespace tickwork
