#pragma once

#include <string>

#include "tickwork/net/stats.h"

namespace tickwork::cli {

/// In Prometheus's text format, version 0.0.4. No series is of one client, since every new label would stay in the
/// scraper's index long after that client had gone.
std::string PrometheusText(const ServerStats& stats);

}  // namespace tickwork::cli
