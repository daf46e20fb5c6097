#include "cli/flags.h"

namespace tickwork::cli {

Argument ThreadsFlag(std::optional<std::int64_t>* threads) {
    return {"--threads N", threads, "For parallel components and physics (default 1); never changes a result"};
}

Argument InterpretFlag(bool* is_given) {
    return {"--interpret", is_given, "Run scripts in the interpreter and not as native code; never changes a result"};
}

Argument DiagFlag(bool* is_given) { return {"--diag", is_given, "Call OnDiag"}; }

Argument InputFlag(std::string* path) {
    return {"--input FILE", path, "A YAML list of {frame, player, action, value}"};
}

Argument HashFlag(bool* is_given) { return {"--hash", is_given, "Print a hash of the final state"}; }

Argument LightFlag(bool* is_given) { return {"--light", is_given, "Record only inputs and checksums"}; }

Argument InputsOnlyFlag(bool* is_given) {
    return {"--inputs-only", is_given, "Play the recorded input against changed code, and compare nothing"};
}

Argument ScreenshotFlag(std::string* path) { return {"--screenshot FILE", path, "Write the last frame as a PNG"}; }

Argument SizeFlag(std::string* size) {
    return {"--size WxH", size, "Of the window (default: the setting window.size)"};
}

Argument OverlayFlag(bool* is_given) { return {"--overlay", is_given, "Start with the overlay on; F1 switches it"}; }

}  // namespace tickwork::cli
