#include "python/classes.h"
#include "python/errors.h"

NB_MODULE(_core, module) {
    using namespace tickwork::python;
    nb::set_leak_warnings(false);  // A daemon thread may hold a world to the end.
    module.attr("version") = TICKWORK_VERSION;
    TranslateErrors();
    BindProject(module);
    BindEntities(module);
    BindWorld(module);
}
