#pragma once

#include <cstdint>
#include <string>

namespace tickwork::test {

/// A valid script that always ends, the same for a seed on every machine. Its global `void` functions without
/// parameters are to be run in order, and they call the functions of Transcript.
///
/// It keeps clear of what AngelScript 2.35.1 gets wrong or leaves undefined:
/// - a variable that is read before it is assigned;
/// - a fraction that does not fit the integer that it becomes;
/// - a literal double such as 0.3 or 0.375, whose last bit it gets wrong;
/// - a constant uint64 that becomes a fraction, which it takes as signed;
/// - a comparison of two integer constants, which it makes by a subtraction that can overflow;
/// - `?:` on constants alone, which is a constant only in Tickwork;
/// - a shift by the width or more, and `**`;
/// - a `switch` on 64 bits, `?:` between handles, and a `try` in a loop;
/// - a handle that is assigned to itself;
/// - an expression that changes a variable which it also reads.
[[nodiscard]] std::string GenerateScript(std::uint32_t seed);

}  // namespace tickwork::test
