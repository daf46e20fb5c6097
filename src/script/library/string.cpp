// `string`, under the names that AngelScript's own add-on has. Indices count bytes.

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "script/ir/builder.h"
#include "script/library/binder.h"
#include "script/library/library.h"
#include "script/library/text.h"

namespace tickwork::script {
namespace {

using std::string_view;
constexpr std::size_t kNone = string_view::npos;

/// A change in place usually copies nothing, but what it costs must not depend on that. So it costs a small part of a
/// copy.
constexpr std::size_t kShareOfCopy = 1024;

/// A string of `length` zeros, with room to grow to `room`.
String AllocateString(Machine& machine, std::size_t length, std::size_t room) {
    if (length == 0) return {};
    // The block is rounded up anyway.
    const std::size_t bytes = (kStringText + room + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment;
    Heap& heap = machine.heap();
    const Offset buffer =
        heap.NewBuffer(*machine.program().core.uint8, static_cast<std::uint32_t>(bytes - kBufferItems));
    heap.Store(buffer + kStringUsed, static_cast<std::uint32_t>(length));
    return {buffer, static_cast<std::uint32_t>(length)};
}

/// A copy of that much of the text, or of it with zeros added, which the caller may still change.
String CopyString(Machine& machine, String text, std::size_t length, std::size_t room) {
    Heap& heap = machine.heap();
    const String copy = AllocateString(machine, length, room);
    const std::size_t kept = std::min<std::size_t>(length, text.length);
    std::memcpy(heap.Edit(copy.buffer + kStringText, kept), heap.Read(text.buffer + kStringText), kept);
    // Not all of this may have been charged for, and it is charges that bring a collection about.
    if (length > kShareOfCopy && heap.bytes_until_collection() == 0) machine.SetCheckpoint(0);
    return copy;
}

/// `text` with room for `added` bytes at its end, in place if no other string reaches further into its buffer.
String Extend(Machine& machine, String text, std::size_t added) {
    constexpr std::size_t kLeastSpare = 8;
    const std::size_t length = text.length + added;
    Heap& heap = machine.heap();
    const bool is_last = heap.Load<std::uint32_t>(text.buffer + kStringUsed) == text.length;
    if (!is_last || kStringText - kBufferItems + length > heap.Load<std::uint32_t>(text.buffer + kBufferCapacity))
        return CopyString(machine, text, length, length + std::max<std::size_t>(text.length / 2, kLeastSpare));
    heap.Store(text.buffer + kStringUsed, static_cast<std::uint32_t>(length));
    return {text.buffer, static_cast<std::uint32_t>(length)};
}

string_view View(Machine& machine, String text) { return machine.heap().TextOf(text); }
string_view View(Machine& /*machine*/, string_view text) { return text; }

/// `more` is a String, or text outside the heap. `cost` is the bytes charged for `text`.
template <class More>
String Append(Machine& machine, String text, More more, std::size_t cost) {
    const std::size_t added = View(machine, more).size();
    CheckStringLength(text.length + added);
    machine.Charge(cost + added);
    if (added == 0) return text;
    if constexpr (std::is_same_v<More, String>) {
        if (text.length == 0) return more;
    }
    const String joined = Extend(machine, text, added);
    std::memcpy(machine.heap().Edit(joined.buffer + kStringText + text.length, added), View(machine, more).data(),
                added);
    return joined;
}

String Substring(Machine& machine, String text, std::size_t start, std::size_t count) {
    if (start >= text.length) return {};
    count = std::min(count, text.length - start);
    machine.Charge(count);
    const String part = AllocateString(machine, count, count);
    std::memcpy(machine.heap().Edit(part.buffer + kStringText, count), View(machine, text).data() + start, count);
    return part;
}

void CheckByteIndex(std::size_t index, std::size_t end, std::size_t length) {
    if (index >= end) Fail("index {} is out of bounds for a string of {} bytes", static_cast<int>(index), length);
}

std::size_t CountOf(int count) { return count < 0 ? kNone : static_cast<std::size_t>(count); }

/// Of a search that started at `start`. Each byte that it passed may have been compared with all of `sought`.
int Found(Machine& machine, string_view text, string_view sought, std::size_t start, std::size_t index,
          bool is_forward) {
    start = std::min(start, text.size());
    const std::size_t end = index != kNone ? index : is_forward ? text.size() : 0;
    machine.Spend((is_forward ? end - start : start - end) / kBytesPerStep + (sought.size() / kBytesPerStep));
    return index == kNone ? -1 : static_cast<int>(index);
}

/// Before a search, so that one of a long text for a long one cannot take long.
string_view Searched(Machine& machine, string_view text, string_view sought) {
    machine.Spend(text.size() / kBytesPerStep * (sought.size() / kBytesPerStep));
    return text;
}

Array SplitString(Machine& machine, String text, const std::string& separator) {
    if (separator.empty()) Fail("the separator is empty");
    const Program& program = machine.program();
    Array pieces(machine, NewBlank(machine, *program.FindArrayOf(*program.core.string)));
    Searched(machine, View(machine, text), separator);
    for (std::size_t start = 0; start <= text.length;) {
        const std::size_t end = std::min<std::size_t>(View(machine, text).find(separator, start), text.length);
        const String piece = Substring(machine, text, start, end - start);
        machine.Spend(1);
        pieces.InsertBlank(pieces.size(), 1);
        machine.heap().Store(pieces.At(pieces.size() - 1), piece);
        start = end + separator.size();
    }
    return pieces;
}

String JoinPieces(Machine& machine, const Array& pieces, String separator) {
    machine.Spend(pieces.size());
    String text;
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
        if (i > 0) text = Append(machine, text, separator, 0);
        text = Append(machine, text, machine.heap().Load<String>(pieces.At(i)), 0);
    }
    return text;
}

/// Calls `use` with the value's text, which lies outside the heap.
template <class T, class Use>
String WithText(Machine& machine, T value, Use use) {
    if constexpr (std::is_same_v<T, bool>) {
        return use(string_view(value ? "true" : "false"));
    } else if constexpr (std::is_same_v<T, Variant>) {
        return use(string_view(ToText(machine, value)));
    } else if constexpr (std::is_class_v<T>) {
        std::array<Slot, 4> scalars{};
        Codec<T>::Write(machine, scalars.data(), value);
        std::string text;
        for (std::size_t i = 0; i < Codec<T>::kSlots; ++i)
            text += fmt::format("{}{}", i == 0 ? "(" : ", ", NumberText(FromSlot<float>(scalars.at(i))).view());
        return use(string_view(text + ')'));
    } else {
        return use(NumberText(value).view());
    }
}

template <class T>
void DeclareJoining(Binder& text, const std::string& parameter) {
    text.Method("string opAdd(" + parameter + ") const",
                [](String self, Machine& machine, T value) {
                    return WithText(machine, value,
                                    [&](string_view more) { return Append(machine, self, more, self.length); });
                })
        .Method("string opAdd_r(" + parameter + ") const",
                [](String self, Machine& machine, T value) {
                    return WithText(machine, value, [&](string_view first) {
                        return Append(machine, Append(machine, {}, first, 0), self, 0);
                    });
                })
        .Method("void opAddAssign(" + parameter + ")", [](String self, Machine& machine, T value) {
            return WithText(machine, value,
                            [&](string_view more) { return Append(machine, self, more, self.length / kShareOfCopy); });
        });
    if constexpr (!std::is_same_v<T, Variant>) {
        text.Method("void opAssign(" + parameter + ")", [](String /*self*/, Machine& machine, T value) {
            return WithText(machine, value, [&](string_view all) { return NewString(machine, all); });
        });
    }
}

/// Texts of different lengths need no call.
ir::Registers StringsEqual(ir::Builder& builder, const Function& compare, std::span<const ir::Register> arguments) {
    const ir::Register equal = builder.NewVariable(Scalar::I32);
    const ir::Label same_length = builder.NewLabel();
    const ir::Label end = builder.NewLabel();
    builder.Assign(equal, builder.Constant(Scalar::I32, 0));
    builder.Branch(builder.Compute(Operation::EqI32, arguments[1], arguments[3]), same_length, end);
    builder.Bind(same_length);
    builder.Assign(equal, builder.Compute(Operation::EqI32, builder.Call(compare, arguments).front(),
                                          builder.Constant(Scalar::I32, 0)));
    builder.Bind(end);
    return {equal};
}

void DeclareStringOperators(Api& api, Binder& text) {
    const DataType& type = *api.program().core.string;
    text.Constructor("(const ? &in value) explicit",
                     [](Machine& machine, Variant value) { return ToText(machine, value); })
        .Method("string opAdd(const string &in other) const",
                [](String self, Machine& machine, String other) { return Append(machine, self, other, self.length); })
        .Method("void opAddAssign(const string &in other)",
                [](String self, Machine& machine, String other) {
                    return Append(machine, self, other, self.length / kShareOfCopy);
                })
        .Method("void set_opIndex(uint index, uint8 value) property",
                [](String self, Machine& machine, std::uint32_t index, std::uint8_t value) {
                    CheckByteIndex(index, self.length, self.length);
                    machine.Charge(self.length / kShareOfCopy);
                    const String changed = CopyString(machine, self, self.length, self.length);
                    machine.heap().Store(changed.buffer + kStringText + index, value);
                    return changed;
                })
        .Method("int opCmp(const string &in other) const", [](string_view self, Machine& machine, string_view other) {
            machine.Spend(std::min(self.size(), other.size()) / kBytesPerStep);
            return std::clamp(self.compare(other), -1, 1);
        });
    api.AddMethod(type, "bool opEquals(const string &in other) const").intrinsic =
        [&compare = text.last()](ir::Builder& builder, std::span<const ir::Register> arguments) {
            return StringsEqual(builder, compare, arguments);
        };
    api.AddMethod(type, "uint8 get_opIndex(uint index) const property").intrinsic =
        [](ir::Builder& builder, std::span<const ir::Register> arguments) {
            builder.CheckIndex(arguments[0], arguments[2], ir::Register::None);
            return ir::Registers{
                builder.Load(Storage::U8, {arguments[1], kStringText, ir::Region::Fixed, arguments[0]})};
        };
    api.AddMethod(type, "uint length() const").intrinsic =
        [](ir::Builder& /*builder*/, std::span<const ir::Register> arguments) { return ir::Registers{arguments[1]}; };
    api.AddMethod(type, "bool isEmpty() const").intrinsic = [](ir::Builder& builder,
                                                               std::span<const ir::Register> arguments) {
        return ir::Registers{builder.Compute(Operation::EqI32, arguments[1], builder.Constant(Scalar::I32, 0))};
    };
    DeclareJoining<double>(text, "double value");
    DeclareJoining<float>(text, "float value");
    DeclareJoining<std::int64_t>(text, "int64 value");
    DeclareJoining<std::uint64_t>(text, "uint64 value");
    DeclareJoining<bool>(text, "bool value");
    DeclareJoining<vec3>(text, "const vec3 &in value");
    DeclareJoining<quat>(text, "const quat &in value");
    DeclareJoining<Variant>(text, "const ? &in value");
}

void DeclareStringChanges(Binder& text) {
    text.Method("void resize(uint length)",
                [](String self, Machine& machine, std::uint32_t length) {
                    CheckStringLength(length);
                    machine.Charge(length);
                    return CopyString(machine, self, length, length);
                })
        .Method("void insert(uint index, const string &in other)",
                [](std::string self, std::uint32_t index, string_view other) {
                    CheckByteIndex(index, self.size() + 1, self.size());
                    return std::move(self.insert(index, other));
                })
        .Method("void erase(uint index, int count = -1)",
                [](String self, Machine& machine, std::uint32_t index, int count) {
                    CheckByteIndex(index, std::size_t{self.length} + 1, self.length);
                    return std::string(View(machine, self)).erase(index, CountOf(count));
                })
        .Method("string substr(uint start = 0, int count = -1) const",
                [](String self, Machine& machine, std::uint32_t start, int count) {
                    return Substring(machine, self, start, CountOf(count));
                })
        .Method("array<string>@ split(const string &in separator) const",
                [](String self, Machine& machine, const std::string& separator) {
                    return SplitString(machine, self, separator);
                })
        .Method("string replace(const string &in text, const string &in replacement) const",
                [](String self, Machine& machine, const std::string& sought, String replacement) {
                    return sought.empty() ? self : JoinPieces(machine, SplitString(machine, self, sought), replacement);
                })
        .Method("string toLower() const", [](std::string self) { return LowerCase(std::move(self)); })
        .Method("string toUpper() const",
                [](std::string self) {
                    for (char& letter : self)
                        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
                    return self;
                })
        .Method("string trim() const",
                [](const std::string& self) {
                    constexpr string_view kBlanks = " \t\r\n";
                    const std::size_t first = self.find_first_not_of(kBlanks);
                    return first == kNone ? std::string()
                                          : self.substr(first, self.find_last_not_of(kBlanks) + 1 - first);
                })
        .Global(
            "string join(const array<string> &in pieces, const string &in separator)",
            [](Machine& machine, Array pieces, String separator) { return JoinPieces(machine, pieces, separator); });
}

using Search = std::size_t (string_view::*)(string_view, std::size_t) const noexcept;

template <Search kFirst, Search kLast>
void DeclareSearch(Binder& text, string_view suffix, string_view parameter) {
    text.Method(fmt::format("int findFirst{}(const string &in {}, uint start = 0) const", suffix, parameter),
                [](string_view self, Machine& machine, string_view sought, std::uint32_t start) {
                    return Found(machine, self, sought, start, (Searched(machine, self, sought).*kFirst)(sought, start),
                                 true);
                })
        .Method(fmt::format("int findLast{}(const string &in {}, int start = -1) const", suffix, parameter),
                [](string_view self, Machine& machine, string_view sought, int start) {
                    return Found(machine, self, sought, CountOf(start),
                                 (Searched(machine, self, sought).*kLast)(sought, CountOf(start)), false);
                });
}

}  // namespace

String NewString(Machine& machine, string_view text) {
    CheckStringLength(text.size());
    machine.Charge(text.size());
    const String made = AllocateString(machine, text.size(), text.size());
    if (!text.empty())
        std::memcpy(machine.heap().Edit(made.buffer + kStringText, text.size()), text.data(), text.size());
    return made;
}

void DeclareString(Api& api) {
    Binder text(api, api.program().core.string, true);
    DeclareStringOperators(api, text);
    DeclareStringChanges(text);
    DeclareSearch<&string_view::find, &string_view::rfind>(text, "", "text");
    DeclareSearch<&string_view::find_first_of, &string_view::find_last_of>(text, "Of", "bytes");
    DeclareSearch<&string_view::find_first_not_of, &string_view::find_last_not_of>(text, "NotOf", "bytes");
    text.Method("bool startsWith(const string &in text) const",
                [](string_view self, const std::string& other) { return self.starts_with(other); })
        .Method("bool endsWith(const string &in text) const",
                [](string_view self, const std::string& other) { return self.ends_with(other); });
}

}  // namespace tickwork::script
