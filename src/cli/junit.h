#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/error.h"

namespace tickwork::cli {

struct TestResult {
    std::string name;
    Place place;
    double seconds = 0;
    std::vector<Diagnostic> failures;
    std::string printed;
};

std::string JUnitXml(std::string_view suite, const std::vector<TestResult>& results);

}  // namespace tickwork::cli
