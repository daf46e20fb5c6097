#pragma once

namespace tickwork::bench {

void AddRuntimeRows();
void AddStateRows();
void AddPhysicsRows();

}  // namespace tickwork::bench
