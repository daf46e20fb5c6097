#pragma once

// What the interpreter runs: instructions of one size, whose operands are slots of the frame.

#include <cstdint>
#include <map>
#include <vector>

#include "script/run/routine.h"

namespace tickwork::script {

/// X(name) for the comparisons, in the order of Operation.
#define TICKWORK_INTEGER_COMPARISONS(X, N) X(Eq##N) X(Ne##N) X(LtS##N) X(LeS##N) X(LtU##N) X(LeU##N)
#define TICKWORK_FLOAT_COMPARISONS(X, N) X(Eq##N) X(Ne##N) X(Lt##N) X(Le##N)
#define TICKWORK_COMPARISONS(X)          \
    TICKWORK_INTEGER_COMPARISONS(X, I32) \
    TICKWORK_INTEGER_COMPARISONS(X, I64) \
    TICKWORK_FLOAT_COMPARISONS(X, F32)   \
    TICKWORK_FLOAT_COMPARISONS(X, F64)

/// X(name, type) for the ways in which a slot is read from the heap or written to it.
#define TICKWORK_WIDTHS(X) \
    X(I8, std::int8_t) X(U8, std::uint8_t) X(I16, std::int16_t) X(U16, std::uint16_t) X(32, std::uint32_t) X(64, Slot)

// Each of these lists codes as TICKWORK_CODE(name). Below, a letter is the slot that that field of an Op names.
// A distance counts Ops from this one.

/// a = b + c, and a = b + k
#define TICKWORK_BINARY_CODES(name, ...) TICKWORK_CODE(name) TICKWORK_CODE(name##K)
/// a = -b
#define TICKWORK_UNARY_CODES(name, ...) TICKWORK_CODE(name)
/// Goes on at distance a if b < the slot k, b < k, or k < b; and otherwise at distance c.
#define TICKWORK_BRANCH_CODES(name) TICKWORK_CODE(If##name) TICKWORK_CODE(If##name##K) TICKWORK_CODE(IfK##name)
/// Between a and the heap at k, at b + k, or at b + c * (k's upper half) + k's lower half.
#define TICKWORK_ACCESS_CODES(name, Type) \
    TICKWORK_CODE(LoadGlobal##name)       \
    TICKWORK_CODE(LoadMember##name)       \
    TICKWORK_CODE(LoadItem##name)         \
    TICKWORK_CODE(StoreGlobal##name)      \
    TICKWORK_CODE(StoreMember##name)      \
    TICKWORK_CODE(StoreItem##name)

/// From Step on, k is the Site.
#define TICKWORK_CODES                                                                   \
    TICKWORK_BINARY_OPERATIONS(TICKWORK_BINARY_CODES)                                    \
    TICKWORK_UNARY_OPERATIONS(TICKWORK_UNARY_CODES)                                      \
    TICKWORK_COMPARISONS(TICKWORK_BRANCH_CODES)                                          \
    TICKWORK_WIDTHS(TICKWORK_ACCESS_CODES)                                               \
    TICKWORK_CODE(Constant)         /* a = k */                                          \
    TICKWORK_CODE(Move)             /* a = b */                                          \
    TICKWORK_CODE(MoveTwo)          /* a = b, and then c = the slot k */                 \
    TICKWORK_CODE(Select)           /* a = b ? c : the slot k */                         \
    TICKWORK_CODE(Lookup)           /* a = the table k at b */                           \
    TICKWORK_CODE(Charge)           /* b bytes */                                        \
    TICKWORK_CODE(Jump)             /* by distance a */                                  \
    TICKWORK_CODE(Return)           /* with the results in place */                      \
    TICKWORK_CODE(Step)             /* and goes on at distance a */                      \
    TICKWORK_CODE(CheckNotNull32)   /* of b */                                           \
    TICKWORK_CODE(CheckNotNull64)   /* of b */                                           \
    TICKWORK_CODE(CheckIndex)       /* b < c, in the array a */                          \
    TICKWORK_CODE(CheckStringIndex) /* b < c */                                          \
    TICKWORK_CODE(CheckDivisor)     /* b, of the Scalar numbered a */                    \
    TICKWORK_CODE(CheckOverflow)    /* of c / b, of the Scalar numbered a */             \
    TICKWORK_CODE(CallNative)       /* with its frame at b */                            \
    TICKWORK_CODE(Call)             /* of the id numbered a, c calls deeper; the same */ \
    TICKWORK_CODE(CallById)         /* of the id in a; the same */

#define TICKWORK_CODE(name) name,
enum class Code : std::uint8_t { TICKWORK_CODES };
#undef TICKWORK_CODE

struct Op {
    Code code{};
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t c = 0;
    Slot k = 0;
};

struct Bytecode {
    std::vector<Op> ops;
    std::uint32_t extent = 0;  ///< The routine's.
    /// For each site in a `try`, the index of the Op that leads to its handler. Never iterated.
    std::map<const Site*, std::uint32_t> landings;
};

/// The result points into both.
[[nodiscard]] Bytecode Assemble(const ir::Module& module, const Routine& routine);

}  // namespace tickwork::script
