#pragma once

#include "harness.h"

namespace tickwork::bench {

void AddRuntimeRows();
void AddGrowthRow();
void AddScriptRows();
void AddRewindRows();
void AddScriptWorldRows();
void AddStateRows();
void AddEnduranceRows();
void AddEditorRows();
void AddGodotRows();
void AddPhysicsRows();
void AddAiRows();
void AddNetRows();
void AddRollbackRows();
void AddPythonRows();

}  // namespace tickwork::bench
