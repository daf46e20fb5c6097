#pragma once

namespace tickwork::bench {

void AddRuntimeRows();
void AddStateRows();
void AddEnduranceRows();
void AddGodotRows();
void AddPhysicsRows();

}  // namespace tickwork::bench
