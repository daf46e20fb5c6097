#pragma once

// The names of keys, buttons and axes. They are checked in every build, so this knows nothing of SDL.

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tickwork {
class Registry;
}

namespace tickwork::view {

enum class Device : std::uint8_t { Key, MouseButton, MouseMotion, Pointer, PadButton, PadAxis };
enum class MouseAxis : std::uint8_t { X, Y, Wheel };
enum class PointerAxis : std::uint8_t { X, Y, Aspect };

/// Added to the code of a left modifier key, it stands for that key or its twin on the right.
inline constexpr int kEitherSide = 0x1000;

struct Control {
    Device device = Device::Key;
    int code = 0;  ///< A key's USB usage, a MouseAxis, a PointerAxis, or the number that SDL gives the button or axis.

    auto operator<=>(const Control&) const = default;
};

/// What a name stands for.
struct Binding {
    Control control;
    int half = 0;  ///< 1 or -1 for how far an axis is pushed that way; 0 for its value with its sign.
};

/// Case, spaces, hyphens and underscores do not count.
std::optional<Binding> FindBinding(std::string_view name);

/// Throws Error, with the nearest match, if there is none.
void RequireBinding(std::string_view name);
/// Its first name, or "" if it has none.
std::string NameOf(const Binding& binding);

void DescribeControls(Registry& types);
void DescribeWindowSettings(Registry& types);
/// Makes an unknown name under `input` a warning.
void AddControlCheck(Registry& types);

}  // namespace tickwork::view
