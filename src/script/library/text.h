#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "script/library/values.h"

namespace tickwork::script {

/// A number as it is joined to text: six significant digits, or as many more as its whole part has.
class NumberText {
public:
    explicit NumberText(std::int64_t number);
    explicit NumberText(std::uint64_t number);
    explicit NumberText(double number);

    [[nodiscard]] std::string_view view() const { return {digits_.data(), length_}; }

private:
    std::array<char, 312> digits_;  // NOLINT(cppcoreguidelines-pro-type-member-init): the greatest double has 309
    std::size_t length_ = 0;
};

/// Throws Error past kMaxStringBytes.
void CheckStringLength(std::size_t length);

}  // namespace tickwork::script
