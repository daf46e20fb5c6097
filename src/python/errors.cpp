#include "python/errors.h"

namespace tickwork::python {
namespace {

/// These classes are written in Python, where they can have attributes and be pickled.
nb::object PackageClass(const char* name) { return nb::module_::import_("tickwork").attr(name); }

void Raise(const char* class_name, const Error& error) {
    nb::list diagnostics;
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        nb::list notes;
        for (const std::string& note : diagnostic.notes) notes.append(ToPrintable(note));
        diagnostics.append(PackageClass("Diagnostic")(ToPrintable(diagnostic.message), ToText(diagnostic.place.file),
                                                      diagnostic.place.line, diagnostic.place.column,
                                                      nb::tuple(notes)));
    }
    const nb::object type = PackageClass(class_name);
    PyErr_SetObject(type.ptr(), type(ToPrintable(error.what()), diagnostics).ptr());
}

}  // namespace

void WarnOf(const Diagnostic& diagnostic) { Warn(PackageClass("ProjectWarning"), diagnostic.ToString()); }

void TranslateErrors() {
    nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
        try {
            std::rethrow_exception(thrown);
        } catch (const CallbackError& error) {
            Raise("CallbackError", error);
        } catch (const Error& error) {
            Raise("Error", error);
        }
    });
}

}  // namespace tickwork::python
