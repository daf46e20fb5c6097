#pragma once

#include "script/model/symbols.h"

namespace tickwork::script {

/// The natives behind the language's own constructs. The library provides them, and no script can name them.
/// A `type` is a DataType's id, and a `Ref` is any object.
struct SupportFunctions {
    const Function* new_object = nullptr;   ///< `Ref (type)`, all zeros.
    const Function* new_box = nullptr;      ///< `Ref (type)`, a buffer for one value.
    const Function* new_array = nullptr;    ///< `Ref (type, uint length)`, with items of zeros.
    const Function* reserve = nullptr;      ///< `void (Ref array)`, which makes sure that one item more fits.
    const Function* remove_last = nullptr;  ///< `void (Ref array)`
    const Function* copy = nullptr;         ///< `Ref (Ref)`, of an array or a dictionary.
    const Function* assign = nullptr;       ///< `void (Ref to, Ref from)`, as the type of `to` has it.

    const Function* copy_variant = nullptr;  ///< `Variant (Variant)`
    /// `Variant (Variant, type)`. It gives exactly that type, or fails.
    const Function* read_variant = nullptr;
    const Function* read_leaf_variant = nullptr;  ///< The same for a primitive or a string.
    const Function* cast_variant = nullptr;       ///< The same for a handle, but null in place of failing.
    const Function* is_null_variant = nullptr;    ///< `bool (Variant)`
    /// `Variant (Variant, uint8 symbol, Variant)`, for `+`, `-`, `*`, `/` and `%`.
    const Function* calculate = nullptr;

    const Function* power = nullptr;           ///< `int64 (int64, int64, type)`, as Power. It fails on overflow.
    const Function* fraction_power = nullptr;  ///< `double (double, double)`
    const Function* proxy_is_a = nullptr;      ///< `bool (int64, int, type)`
};

}  // namespace tickwork::script
