#pragma once

// The calls during which the interpreter may give the GIL to another thread.

#include <functional>
#include <string_view>

#include <nanobind/nanobind.h>

namespace tickwork::python {

namespace nb = nanobind;

/// Lets other Python threads run during `work`, which must touch no Python object.
void WithoutGil(const std::function<void()>& work);

/// Writes to `sys.stdout`, so that a notebook shows it and `redirect_stdout` catches it.
void WriteToStdout(std::string_view text);

/// Throws if the program has turned warnings into errors.
void Warn(nb::handle category, std::string_view text);

/// Runs the handlers of pending signals, and throws what they raise, such as KeyboardInterrupt.
void HandleSignals();

/// A script's string is any bytes. Those that are no UTF-8 become surrogates, as in Python's file names.
nb::str ToText(std::string_view bytes);
/// The same for text that is to be shown, where such bytes become escapes.
nb::str ToPrintable(std::string_view bytes);

}  // namespace tickwork::python
