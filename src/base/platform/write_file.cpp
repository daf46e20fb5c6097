// Replacing files safely. The bytes go to a temporary file, `.NAME.THREAD.tmp`, which is then renamed.

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fail.h"
#include "base/files.h"

namespace tickwork {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporarySuffix = ".tmp";

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags, mode_t mode = 0)
        : number_(open(path.c_str(), flags | O_CLOEXEC, mode)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (is_open()) close(number_);
    }

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }

    /// Leaves the cause of a failure in errno.
    [[nodiscard]] bool Write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t written = write(number_, bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR) return false;
            bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
        }
        return true;
    }

private:
    int number_;
};

[[noreturn]] void FailToWrite(const fs::path& path, int code) {
    Fail("cannot write '{}': {}", path.string(), std::generic_category().message(code));
}

/// Shortened, so that a name which the file system accepts gives a temporary one that it accepts too.
std::string TemporaryPrefix(const fs::path& target) {
    constexpr std::size_t kLongestStem = 200;
    return fmt::format(".{}.", target.filename().string().substr(0, kLongestStem));
}

/// A writer holds a lock on its temporary file, so one that can be locked was left by a process that was killed.
void RemoveStaleTemporaries(const fs::path& target) {
    const std::string prefix = TemporaryPrefix(target);
    std::error_code unreadable;
    for (fs::directory_iterator entry(target.parent_path(), unreadable), end; entry != end;
         entry.increment(unreadable)) {
        const std::string name = entry->path().filename();
        const std::size_t digits_end = name.find_first_not_of("0123456789", prefix.size());
        if (!name.starts_with(prefix) || digits_end == prefix.size() || digits_end == std::string::npos ||
            std::string_view(name).substr(digits_end) != kTemporarySuffix)
            continue;
        const Descriptor file(entry->path(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
        if (file.is_open() && flock(file.number(), LOCK_EX | LOCK_NB) == 0) unlink(entry->path().c_str());
    }
}

/// `model` is the file whose owner and mode the result takes, if it exists.
void ReplaceFile(const fs::path& path, std::string_view bytes, const fs::path& model) {
    const fs::path target = RealPath(path);
    RemoveStaleTemporaries(target);
    struct stat former{};
    const bool has_model = stat(model.c_str(), &former) == 0;
    const fs::path temporary =
        target.parent_path() / fmt::format("{}{}{}", TemporaryPrefix(target), gettid(), kTemporarySuffix);
    const Descriptor file(temporary, O_WRONLY | O_CREAT | O_EXCL, has_model ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (!file.is_open()) FailToWrite(path, errno);

    // Not every file system has locks, owners and modes, and only root may give a file away.
    flock(file.number(), LOCK_EX);
    if (has_model) {
        std::ignore = fchown(file.number(), former.st_uid, former.st_gid);
        fchmod(file.number(), former.st_mode & ACCESSPERMS);
    }
    if (!file.Write(bytes) || fsync(file.number()) != 0 || rename(temporary.c_str(), target.c_str()) != 0) {
        const int code = errno;
        unlink(temporary.c_str());
        FailToWrite(path, code);
    }
}

}  // namespace

fs::path RealPath(const fs::path& path) {
    constexpr int kMostLinks = 40;  // As in the kernel.
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    // What is left to follow is a link to a file that does not exist yet.
    std::error_code absent;
    for (int links = 0; !error && fs::is_symlink(real, absent); ++links) {
        if (links == kMostLinks) FailToWrite(path, ELOOP);
        real = fs::weakly_canonical(real.parent_path() / fs::read_symlink(real), error);
    }
    if (error) FailToWrite(path, error.value());
    return real;
}

void RequireWritable(const fs::path& path) {
    struct stat file{};
    if (stat(path.c_str(), &file) != 0) {
        if (errno != ENOENT) FailToWrite(path, errno);
        const fs::path folder = RealPath(path).parent_path();
        if (access(folder.c_str(), W_OK) == 0) return;
        if (errno != ENOENT) FailToWrite(path, errno);
        Fail("cannot write '{}': there is no folder '{}'", path.string(),
             (fs::is_symlink(path) ? folder : path.parent_path()).string());
    }
    if (S_ISDIR(file.st_mode)) FailToWrite(path, EISDIR);
    // Renaming asks only the folder for permission, and root is never asked.
    if ((file.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) Fail("cannot write '{}': it is read-only", path.string());
    if (access(path.c_str(), W_OK) != 0) FailToWrite(path, errno);
}

void WriteFile(const fs::path& path, std::string_view bytes) {
    RequireWritable(path);
    std::error_code absent;
    if (!fs::is_other(fs::status(path, absent))) return ReplaceFile(path, bytes, path);
    const Descriptor device(path, O_WRONLY);  // A device or a pipe must be written to, not replaced.
    if (!device.is_open() || !device.Write(bytes)) FailToWrite(path, errno);
}

fs::path BackUpFile(const fs::path& path) {
    const std::string bytes = ReadFile(path);
    for (int number = 1;; ++number) {
        fs::path backup = path.string() + (number == 1 ? ".bak" : fmt::format(".{}.bak", number));
        std::error_code absent;
        if (!fs::exists(fs::symlink_status(backup, absent))) {
            ReplaceFile(backup, bytes, path);
            return backup;
        }
        if (fs::is_regular_file(fs::symlink_status(backup)) && ReadFile(backup) == bytes) return backup;
    }
}

}  // namespace tickwork
