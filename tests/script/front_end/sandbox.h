#pragma once

// Scripts with the language, its library and `Print`, and no world.

#include <string>
#include <string_view>

#include <gmock/gmock.h>

namespace tickwork::script::test {

using ::testing::HasSubstr;

/// What `void Main() { statements }` prints, with a space for each line end, and then the error that ends it. Both back
/// ends must agree. If it does not compile, this is Mistakes.
std::string Output(std::string_view statements, std::string_view declarations = "");
/// A line for each error: `line:column: message`, and ` | hint` if it has one.
std::string Mistakes(std::string_view source);

}  // namespace tickwork::script::test
