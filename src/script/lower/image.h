#pragma once

#include <map>
#include <string_view>

#include "script/model/program.h"

namespace tickwork::script::lower {

/// Builds Program::image, which starts as the null bytes and the globals.
class Image {
public:
    explicit Image(Program& program);

    /// `text` must outlive this.
    String Text(std::string_view text);
    /// The one value of a function without a receiver.
    Offset FunctionValue(const Function& function, const DataType& funcdef);

private:
    Offset AddBlock(std::uint32_t header, std::size_t bytes);
    void Put(Offset at, std::uint32_t word);

    Program& program_;
    std::map<std::string_view, Offset> texts_;
};

}  // namespace tickwork::script::lower
