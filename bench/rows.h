#pragma once

namespace tickwork::bench {

void AddRuntimeRows();
void AddStateRows();

}  // namespace tickwork::bench
