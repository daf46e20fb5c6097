#include "harness.h"
#include "rows.h"

int main(int argc, char** argv) {
    using namespace tickwork::bench;
    AddRuntimeRows();
    AddStateRows();
#ifdef TICKWORK_PHYSICS
    AddPhysicsRows();
#endif
    return Run(argc, argv);
}
