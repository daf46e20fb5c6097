#pragma once

#include "base/temp_folder.h"

namespace tickwork::test {

using tickwork::TempFolder;

}  // namespace tickwork::test
