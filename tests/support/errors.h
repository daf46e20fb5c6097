#pragma once

#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "tickwork/base/error.h"

namespace tickwork::test {

inline testing::AssertionResult Contains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "'" << part << "' is not in:\n" << text;
}

/// The text of the Error that `action` throws.
template <class Action>
std::string ErrorOf(Action action) {
    try {
        static_cast<void>(action());
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

}  // namespace tickwork::test

/// Expects `statement` to throw an Error whose text holds `part`.
#define EXPECT_ERROR(statement, part) \
    EXPECT_TRUE(::tickwork::test::Contains(::tickwork::test::ErrorOf([&] { return statement; }), part))
