#include "tickwork/cli/cli.h"
#include "tickwork/standard/standard.h"

int main(int argc, char** argv) { return tickwork::RunCli(argc, argv, tickwork::StandardTypes()); }
