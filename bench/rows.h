#pragma once

namespace tickwork::bench {

void AddRuntimeRows();
void AddStateRows();
void AddEnduranceRows();
void AddGodotRows();
void AddPhysicsRows();
void AddAiRows();

}  // namespace tickwork::bench
