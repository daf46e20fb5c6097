#include "script/lower/image.h"

#include <cstring>

namespace tickwork::script::lower {

Image::Image(Program& program) : program_(program) {
    program.image.assign(kNullBytes, {});
    AddBlock(program.core.globals->id, program.core.globals->object_size);
}

String Image::Text(std::string_view text) {
    if (text.empty()) return {};
    const auto length = static_cast<std::uint32_t>(text.size());
    Offset& buffer = texts_[text];
    if (buffer == 0) {
        // It is full, so nothing is ever appended in place.
        buffer = AddBlock(kBufferFlag | program_.core.uint8->id, kStringText + length);
        Put(buffer + kBufferCapacity, kStringText - kBufferItems + length);
        Put(buffer + kStringUsed, length);
        std::memcpy(&program_.image[buffer + kStringText], text.data(), length);
    }
    return {buffer, length};
}

Offset Image::FunctionValue(const Function& function, const DataType& funcdef) {
    if (function.constant == 0) {
        program_.Edit(function).constant = AddBlock(funcdef.id, funcdef.object_size);
        Put(function.constant + kFunctionId, function.id);
    }
    return function.constant;
}

Offset Image::AddBlock(std::uint32_t header, std::size_t bytes) {
    const auto block = static_cast<Offset>(program_.image.size());
    program_.image.resize(block + ((bytes + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment));
    Put(block, header);
    return block;
}

void Image::Put(Offset at, std::uint32_t word) { std::memcpy(&program_.image[at], &word, sizeof(word)); }

}  // namespace tickwork::script::lower
