#pragma once

// Each adds classes to the module, after those that their signatures name.

#include "python/interpreter.h"

namespace tickwork::python {

void BindProject(nb::module_& module);
void BindEntities(nb::module_& module);
void BindWorld(nb::module_& module);

}  // namespace tickwork::python
