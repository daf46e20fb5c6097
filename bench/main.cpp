#include "harness.h"
#include "rows.h"

int main(int argc, char** argv) {
    using namespace tickwork::bench;
    TakeQuickFlag(argc, argv);
    AddRuntimeRows();
    AddGrowthRow();
    AddScriptRows();
    AddRewindRows();
    AddScriptWorldRows();
    AddStateRows();
    AddEnduranceRows();
    AddEditorRows();
    if (!Quick()) AddGodotRows();
#ifdef TICKWORK_PHYSICS
    AddPhysicsRows();
#endif
#ifdef TICKWORK_AI
    AddAiRows();
#endif
#ifdef TICKWORK_NET
    AddNetRows();
    AddRollbackRows();
#endif
#ifdef TICKWORK_PYTHON
    AddPythonRows();
#endif
    return Run(argc, argv);
}
