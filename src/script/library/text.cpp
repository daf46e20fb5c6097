// From values to text, and from text to numbers.

#include "script/library/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/fail.h"
#include "script/library/binder.h"
#include "script/library/library.h"
#include "script/model/conversion.h"

namespace tickwork::script {
namespace {

class TextWriter {
public:
    explicit TextWriter(Machine& machine) : machine_(machine), heap_(machine.heap()) {}

    void Write(Variant value) {
        const DataType& type = machine_.program().types[value.type];
        std::vector<Slot> scalars(type.parts.size());
        Unbox(machine_, value, scalars.data());
        Write(type, scalars.data());
    }

    std::string text;

private:
    void Add(std::string_view more) {
        CheckStringLength(text.size() + more.size());
        text += more;
    }

    void Write(const DataType& type, const Slot* value) {
        const DataType& target = type.target();
        if (type.kind == TypeKind::Void) return Add(inside_.empty() ? "" : "null");
        if (type.is_primitive()) return WritePrimitive(type, *value);
        if (type.kind == TypeKind::String) return Add(Codec<std::string_view>::Read(machine_, value));
        if (type.kind == TypeKind::Variant) return Write(Codec<Variant>::Read(machine_, value));
        const bool is_null = target.kind == TypeKind::Proxy
                                 ? value[0] == 0 && FromSlot<Offset>(value[1]) == 0
                                 : type.kind != TypeKind::Struct && FromSlot<Offset>(*value) == 0;
        if (is_null) return Add("null");
        if (const std::optional<std::string> known = HostOf(machine_).TextOf(target, value)) return Add(*known);
        if (type.kind == TypeKind::Struct) return WriteStruct(type, value);
        target.is_object() ? WriteObject(FromSlot<Offset>(*value)) : Add(target.name);
    }

    void WritePrimitive(const DataType& type, Slot value) {
        const CoreTypes& core = machine_.program().core;
        if (type.kind == TypeKind::Bool) return Add(FromSlot<bool>(value) ? "true" : "false");
        if (type.kind == TypeKind::Float)
            return Add(NumberText(FromSlot<double>(ConvertPrimitive(type, *core.float64, value))).view());
        const Slot wide = ConvertPrimitive(type, *core.int64, value);
        const auto named = std::ranges::find(type.enumerators, FromSlot<std::int64_t>(wide), &Enumerator::value);
        if (named != type.enumerators.end()) return Add(named->name);
        Add((type.is_signed ? NumberText(FromSlot<std::int64_t>(wide)) : NumberText(wide)).view());
    }

    void WriteStruct(const DataType& type, const Slot* value) {
        const bool is_tuple = type.is_tuple;
        Add(is_tuple ? "(" : type.name + "(");
        const char* separator = "";
        for (const Member& member : type.members) {
            const Slot* part = std::exchange(value, value + member.type->parts.size());
            if (member.visibility == Visibility::Hidden) continue;
            Add(std::exchange(separator, ", "));
            if (!is_tuple) Add(member.name + ": ");
            Write(*member.type, part);
        }
        Add(")");
    }

    void WriteObject(Offset object) {
        constexpr std::size_t kDeepestShown = 16;
        const DataType& type = heap_.TypeOf(object);
        if (type.kind == TypeKind::Funcdef) {
            const Function& function = machine_.program().functions[heap_.Load<std::uint32_t>(object + kFunctionId)];
            return Add(function.is_anonymous() ? "function" : function.name);
        }
        if (inside_.size() == kDeepestShown || std::ranges::count(inside_, object) > 0) return Add("...");
        inside_.push_back(object);
        const char* separator = "";
        const auto next = [&](std::string_view label) {
            machine_.Spend(1);
            Add(std::exchange(separator, ", "));
            Add(label);
        };
        if (type.kind == TypeKind::Array) {
            const Array array(machine_, object);
            Add("[");
            for (std::uint32_t i = 0; i < array.size(); ++i) {
                next("");
                WriteAt(*type.element, array.At(i));
            }
        } else if (type.kind == TypeKind::Dictionary) {
            Add("{");
            for (const Dictionary::Entry& entry : Dictionary(machine_, object).Entries()) {
                next(fmt::format("{}: ", heap_.TextOf(entry.key)));
                Write(entry.value);
            }
        } else {
            Add(type.name + "(");
            for (const Member& member : type.members) {
                if (member.visibility == Visibility::Hidden) continue;
                next(member.name + ": ");
                WriteAt(*member.type, object + member.offset);
            }
        }
        Add(type.kind == TypeKind::Array ? "]" : type.kind == TypeKind::Dictionary ? "}" : ")");
        inside_.pop_back();
    }

    void WriteAt(const DataType& type, Offset at) {
        std::vector<Slot> scalars(type.parts.size());
        heap_.LoadValue(type, at, scalars.data());
        Write(type, scalars.data());
    }

    Machine& machine_;
    Heap& heap_;
    std::vector<Offset> inside_;  ///< The objects being written.
};

bool HasOption(std::string_view options, char letter) { return options.find(letter) != std::string_view::npos; }

/// The start of a format specification for options as in printf: `l` left, `0` zeros, `+` and space for the sign.
std::string Specification(std::string_view options, std::uint32_t width, std::uint32_t precision = 0) {
    constexpr std::uint32_t kWidestNumber = 1000;
    if (std::max(width, precision) > kWidestNumber) Fail("width and precision can be {} at most", kWidestNumber);
    std::string text = HasOption(options, 'l') ? "{:<" : "{:";
    if (HasOption(options, '+') || HasOption(options, ' ')) text += HasOption(options, '+') ? '+' : ' ';
    if (width == 0) return text;
    return text + (HasOption(options, '0') && !HasOption(options, 'l') ? "0" : "") + std::to_string(width);
}

template <class T>
std::string FormatInteger(T number, const std::string& options, std::uint32_t width) {
    std::string specification = Specification(options, width);
    if (!HasOption(options, 'h') && !HasOption(options, 'H') && std::in_range<std::int64_t>(number))
        return fmt::format(fmt::runtime(specification + "}"), static_cast<std::int64_t>(number));
    std::erase_if(specification, [](char letter) { return letter == '+' || letter == ' '; });
    specification += HasOption(options, 'h') ? "x}" : HasOption(options, 'H') ? "X}" : "}";
    return fmt::format(fmt::runtime(specification), static_cast<std::uint64_t>(number));
}

/// The number that the text starts with, or 0; and how many bytes that has.
template <class T, class... Base>
std::tuple<T, std::uint32_t> ParseNumber(const std::string& text, Base... base) {
    if (((base < 2 || base > 36) || ...)) Fail("the base must be from 2 to 36");
    T number = 0;
    const auto [end, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), number, base...);
    return {number, error == std::errc{} ? static_cast<std::uint32_t>(end - text.data()) : 0};
}

}  // namespace

NumberText::NumberText(std::int64_t number)
    : length_(static_cast<std::size_t>(std::to_chars(digits_.begin(), digits_.end(), number).ptr - digits_.data())) {}

NumberText::NumberText(std::uint64_t number)
    : length_(static_cast<std::size_t>(std::to_chars(digits_.begin(), digits_.end(), number).ptr - digits_.data())) {}

NumberText::NumberText(double number) {
    constexpr double kLeastOfSevenDigits = 999'999.5;
    if (std::isnan(number)) number = std::abs(number);  // Its sign differs between processors.
    const char* end = std::abs(number) >= kLeastOfSevenDigits
                          ? std::to_chars(digits_.begin(), digits_.end(), number, std::chars_format::fixed, 0).ptr
                          : std::to_chars(digits_.begin(), digits_.end(), number, std::chars_format::general, 6).ptr;
    length_ = static_cast<std::size_t>(end - digits_.data());
}

void CheckStringLength(std::size_t length) {
    if (length > kMaxStringBytes) Fail("a string of {} bytes is too long: the limit is {}", length, kMaxStringBytes);
}

std::string ToText(Machine& machine, Variant value) {
    TextWriter writer(machine);
    writer.Write(value);
    machine.Spend(writer.text.size() / kBytesPerStep);
    return std::move(writer.text);
}

void DeclareNumberText(Api& api) {
    using std::string;
    Binder(api, nullptr, true)
        .Global(R"(string formatInt(int64 value, const string &in options = "", uint width = 0))",
                [](std::int64_t value, const string& options, std::uint32_t width) {
                    return FormatInteger(value, options, width);
                })
        .Global(R"(string formatUInt(uint64 value, const string &in options = "", uint width = 0))",
                [](std::uint64_t value, const string& options, std::uint32_t width) {
                    return FormatInteger(value, options, width);
                })
        .Global(
            R"(string formatFloat(double value, const string &in options = "", uint width = 0, uint precision = 0))",
            [](double value, const string& options, std::uint32_t width, std::uint32_t precision) {
                const char style = HasOption(options, 'e') ? 'e' : HasOption(options, 'E') ? 'E' : 'f';
                const string specification =
                    fmt::format("{}.{}{}}}", Specification(options, width, precision), precision, style);
                return fmt::format(fmt::runtime(specification), std::isnan(value) ? std::abs(value) : value);
            })
        .Global("int64 parseInt(const string &in text, uint base = 10, uint &out used = 0)",
                [](const string& text, int base) { return ParseNumber<std::int64_t>(text, base); })
        .Global("uint64 parseUInt(const string &in text, uint base = 10, uint &out used = 0)",
                [](const string& text, int base) { return ParseNumber<std::uint64_t>(text, base); })
        .Global("double parseFloat(const string &in text, uint &out used = 0)",
                [](const string& text) { return ParseNumber<double>(text); });
}

}  // namespace tickwork::script
