#include "harness.h"
#include "rows.h"

int main(int argc, char** argv) {
    using namespace tickwork::bench;
    AddRuntimeRows();
    AddStateRows();
    return Run(argc, argv);
}
