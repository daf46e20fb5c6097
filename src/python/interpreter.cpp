#include "python/interpreter.h"

#include <chrono>
#include <exception>
#include <thread>

namespace tickwork::python {
namespace {

/// An interpreter that is shutting down ends a daemon thread that asks for the GIL by unwinding its stack, which would
/// abort the process at the first C++ frame that catches everything. So the thread sleeps here until the process exits.
template <class Call>
auto ParkOnShutdown(Call python_api_call) {
    try {
        return python_api_call();
    } catch (...) {
        while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

nb::str DecodeUtf8(std::string_view bytes, const char* error_handler) {
    PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), error_handler);
    if (text == nullptr) throw nb::python_error();
    return nb::steal<nb::str>(text);
}

}  // namespace

void WithoutGil(const std::function<void()>& work) {
    std::exception_ptr failure;
    PyThreadState* thread = PyEval_SaveThread();
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    ParkOnShutdown([thread] { PyEval_RestoreThread(thread); });
    if (failure) std::rethrow_exception(failure);
}

void WriteToStdout(std::string_view text) {
    const nb::str printable = ToPrintable(text);
    const nb::object file = nb::borrow(PySys_GetObject("stdout"));
    if (!file.is_valid() || file.is_none()) return;
    if (ParkOnShutdown([&] { return PyFile_WriteObject(printable.ptr(), file.ptr(), Py_PRINT_RAW); }) != 0)
        throw nb::python_error();
}

void Warn(nb::handle category, std::string_view text) {
    const nb::str printable = ToPrintable(text);
    if (ParkOnShutdown([&] { return PyErr_WarnFormat(category.ptr(), 1, "%U", printable.ptr()); }) != 0)
        throw nb::python_error();
}

void HandleSignals() {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

nb::str ToText(std::string_view bytes) { return DecodeUtf8(bytes, "surrogateescape"); }
nb::str ToPrintable(std::string_view bytes) { return DecodeUtf8(bytes, "backslashreplace"); }

}  // namespace tickwork::python
