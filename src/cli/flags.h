#pragma once

// The options that mean the same in every command that has them.

#include "cli/command.h"

namespace tickwork::cli {

Argument ThreadsFlag(std::optional<std::int64_t>* threads);
Argument InterpretFlag(bool* is_given);
Argument DiagFlag(bool* is_given);
Argument InputFlag(std::string* path);
Argument HashFlag(bool* is_given);
Argument LightFlag(bool* is_given);
Argument InputsOnlyFlag(bool* is_given);
Argument ScreenshotFlag(std::string* path);
Argument SizeFlag(std::string* size);
Argument OverlayFlag(bool* is_given);

}  // namespace tickwork::cli
