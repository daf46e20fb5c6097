#pragma once

#include <string>

#include "tickwork/world/project.h"

namespace tickwork::content {

/// A Markdown page of everything that the project's types describe, its scripts' classes included.
std::string MakeReference(const Project& project);

}  // namespace tickwork::content
