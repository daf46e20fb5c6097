#pragma once

#include "python/interpreter.h"
#include "tickwork/base/error.h"

namespace tickwork::python {

/// What callbacks raised during a call that itself went through.
class CallbackError : public Error {
public:
    using Error::Error;
};

/// Issues a `tickwork.ProjectWarning`.
void WarnOf(const Diagnostic& diagnostic);

/// From now on an Error and a CallbackError reach Python as the exceptions of the same names.
void TranslateErrors();

}  // namespace tickwork::python
