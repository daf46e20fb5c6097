#pragma once

// Code for whole values and for arrays, as layout.h lays them out.

#include "script/ir/builder.h"

namespace tickwork::script::ir {

inline Registers LoadValue(Builder& builder, const DataType& type, const Address& address) {
    Registers values;
    for (const Part& part : type.parts) {
        Address of_part = address;
        of_part.displacement += part.offset;
        values.push_back(builder.Load(part.storage, of_part));
    }
    return values;
}

/// It charges for the strings in the value.
inline void StoreValue(Builder& builder, const DataType& type, const Address& address,
                       std::span<const Register> values) {
    for (std::size_t i = 0; i < type.parts.size(); ++i) {
        Address of_part = address;
        of_part.displacement += type.parts[i].offset;
        builder.Store(type.parts[i].storage, of_part, values[i]);
        if (type.parts[i].is_string_length) builder.Charge(values[i]);
    }
}

inline Register LengthOf(Builder& builder, Register array) {
    return builder.Load(Storage::I32, {array, kArrayLength, Region::Array});
}

inline Register BufferOf(Builder& builder, Register array) {
    return builder.Load(Storage::Ref, {array, kArrayBuffer, Region::Array});
}

inline Address ItemOf(Register buffer, const DataType& item, Register index) {
    return {buffer, kBufferItems, Region::Item, index, item.size};
}

}  // namespace tickwork::script::ir
