#include "script/library/binder.h"

#include "base/fail.h"

namespace tickwork::script::binding {

Function& Attach(Function& function, NativeFunction native, std::size_t argument_slots, std::size_t result_slots) {
    if (function.ArgumentScalars().size() != argument_slots || function.ResultScalars().size() != result_slots)
        Fail("the lambda for '{}' does not fit its declaration", function.Declaration({}));
    function.native = native;
    return function;
}

}  // namespace tickwork::script::binding
