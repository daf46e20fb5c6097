// `string`, under the stock add-on's names, but with a size limit and with numbers that ignore the locale.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <forward_list>

#include "base/fail.h"
#include "script/api.h"
#include "script/array.h"

namespace tickwork::script {
namespace {

using std::string;

constexpr asUINT kWidestNumber = 1000;

/// Literals live as long as the engine.
class Literals final : public asIStringFactory {
public:
    const void* GetStringConstant(const char* data, asUINT length) override {
        return &texts_.emplace_front(data, length);
    }
    int ReleaseStringConstant(const void* /*text*/) override { return asSUCCESS; }
    int GetRawStringData(const void* text, char* data, asUINT* length) const override {
        const auto& literal = *static_cast<const string*>(text);
        if (length != nullptr) *length = static_cast<asUINT>(literal.size());
        if (data != nullptr) std::ranges::copy(literal, data);
        return asSUCCESS;
    }

private:
    std::forward_list<string> texts_;
};

/// Six significant digits, as AngelScript has it elsewhere. The sign of a NaN differs between processors.
string TextOf(double number) { return std::isnan(number) ? "nan" : fmt::format("{:g}", number); }
string TextOf(std::integral auto number) { return fmt::format("{}", number); }
string TextOf(const vec3& v) { return fmt::format("({}, {}, {})", TextOf(v.x), TextOf(v.y), TextOf(v.z)); }
string TextOf(const quat& q) {
    return fmt::format("({}, {}, {}, {})", TextOf(q.x), TextOf(q.y), TextOf(q.z), TextOf(q.w));
}

/// Before `added` bytes are written into a string that then has `size`.
void Grow(Vm& vm, std::size_t size, std::size_t added) {
    if (size > kMaxStringBytes) Fail("a string of {} bytes is too long: the limit is {}", size, kMaxStringBytes);
    vm.SpendOnBytes(added);
}

string& Append(Vm& vm, string& to, const string& text) {
    Grow(vm, to.size() + text.size(), text.size());
    return to += text;
}

string Join(Vm& vm, const string& a, const string& b) {
    Grow(vm, a.size() + b.size(), a.size() + b.size());
    return a + b;
}

std::string_view Scanned(Vm& vm, std::string_view text) {
    vm.SpendOnBytes(text.size());
    return text;
}

char& At(string& text, asUINT index) {
    if (index >= text.size())
        Fail("index {} is out of bounds for a string of {} bytes", static_cast<int>(index), text.size());
    return text[index];
}

std::size_t Count(int count) { return count < 0 ? string::npos : static_cast<std::size_t>(count); }
int Found(std::size_t index) { return index == string::npos ? -1 : static_cast<int>(index); }
bool Has(const string& options, char letter) { return options.find(letter) != string::npos; }

/// The start of a format specification for options as in printf: `l` left, `0` zeros, `+` and space for the sign.
string Specification(const string& options, asUINT width, asUINT precision = 0) {
    if (std::max(width, precision) > kWidestNumber) Fail("width and precision can be {} at most", kWidestNumber);
    string text = Has(options, 'l') ? "{:<" : "{:";
    if (Has(options, '+') || Has(options, ' ')) text += Has(options, '+') ? '+' : ' ';
    if (width == 0) return text;
    return text + (Has(options, '0') && !Has(options, 'l') ? "0" : "") + std::to_string(width);
}

template <class T>
string FormatInteger(T number, const string& options, asUINT width) {
    string specification = Specification(options, width);
    if (!Has(options, 'h') && !Has(options, 'H') && std::in_range<std::int64_t>(number)) {
        return fmt::format(fmt::runtime(specification + "}"), static_cast<std::int64_t>(number));
    }
    std::erase_if(specification, [](char letter) { return letter == '+' || letter == ' '; });
    specification += Has(options, 'h') ? "x}" : Has(options, 'H') ? "X}" : "}";
    return fmt::format(fmt::runtime(specification), static_cast<std::uint64_t>(number));
}

/// The number that the text starts with, or 0.
template <class T, class... Base>
T Parse(const string& text, asUINT& used, Base... base) {
    if (((base < 2 || base > 36) || ...)) Fail("the base must be from 2 to 36");
    T number = 0;
    const auto [end, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), number, base...);
    used = error == std::errc{} ? static_cast<asUINT>(end - text.data()) : 0;
    return number;
}

Array* Split(Vm& vm, const string& text, const string& separator) {
    if (separator.empty()) Fail("the separator is empty");
    Held<Array> pieces = Array::Make(vm.ShapeNamed("array<string>"));
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        const string piece = text.substr(start, end - start);
        vm.Spend(1);
        pieces->Append(&piece);
        start = end + separator.size();
    }
    return pieces.release();
}

template <class T>
void BindTextOf(Binder& text, const string& parameter) {
    text.Method("string &opAssign(" + parameter + ")",
                [](string& self, T value) -> string& { return self = TextOf(value); })
        .Method("string &opAddAssign(" + parameter + ")",
                [](string& self, Vm& vm, T value) -> string& { return Append(vm, self, TextOf(value)); })
        .Method("string opAdd(" + parameter + ") const",
                [](const string& self, Vm& vm, T value) { return Join(vm, self, TextOf(value)); })
        .Method("string opAdd_r(" + parameter + ") const",
                [](const string& self, Vm& vm, T value) { return Join(vm, TextOf(value), self); });
}

void BindOperators(Binder& text) {
    const auto at = [](string& self, asUINT index) -> char& { return At(self, index); };
    text.Constructor("", [] { return string(); })
        .Constructor("const string &in other", [](Vm& vm, const string& other) { return string(Scanned(vm, other)); })
        .Behaviour(asBEHAVE_DESTRUCT, "void f()", [](string& self) { self.~string(); })
        .Method("string &opAssign(const string &in other)",
                [](string& self, Vm& vm, const string& other) -> string& { return self = Scanned(vm, other); })
        .Method("string &opAddAssign(const string &in other)",
                [](string& self, Vm& vm, const string& other) -> string& { return Append(vm, self, other); })
        .Method("string opAdd(const string &in other) const",
                [](const string& self, Vm& vm, const string& other) { return Join(vm, self, other); })
        .Method("bool opEquals(const string &in other) const",
                [](const string& self, Vm& vm, const string& other) { return Scanned(vm, self) == other; })
        .Method("int opCmp(const string &in other) const",
                [](const string& self, Vm& vm, const string& other) {
                    return std::clamp(Scanned(vm, self).compare(other), -1, 1);
                })
        .Method("uint8 &opIndex(uint index)", at)
        .Method("const uint8 &opIndex(uint index) const", at);
    BindTextOf<double>(text, "double value");
    BindTextOf<float>(text, "float value");
    BindTextOf<std::int64_t>(text, "int64 value");
    BindTextOf<std::uint64_t>(text, "uint64 value");
    BindTextOf<bool>(text, "bool value");
}

void BindMethods(Binder& text) {
    text.Method("uint length() const", [](const string& self) { return static_cast<asUINT>(self.size()); })
        .Method("bool isEmpty() const", [](const string& self) { return self.empty(); })
        .Method("void resize(uint length)",
                [](string& self, Vm& vm, asUINT length) {
                    Grow(vm, length, length);
                    self.resize(length);
                })
        .Method("string substr(uint start = 0, int count = -1) const",
                [](const string& self, Vm& vm, asUINT start, int count) {
                    return start < self.size() ? string(Scanned(vm, std::string_view(self).substr(start, Count(count))))
                                               : string();
                })
        .Method("void insert(uint index, const string &in other)",
                [](string& self, Vm& vm, asUINT index, const string& other) {
                    if (index != self.size()) At(self, index);
                    Grow(vm, self.size() + other.size(), self.size() + other.size());
                    self.insert(index, other);
                })
        .Method("void erase(uint index, int count = -1)",
                [](string& self, Vm& vm, asUINT index, int count) {
                    if (index != Scanned(vm, self).size()) At(self, index);
                    self.erase(index, Count(count));
                })
        .Method("array<string>@ split(const string &in separator) const",
                [](const string& self, Vm& vm, const string& separator) { return Split(vm, self, separator); })
        .Method("int findFirst(const string &in text, uint start = 0) const",
                [](const string& self, Vm& vm, const string& sought, asUINT start) {
                    return Found(Scanned(vm, self).find(sought, start));
                })
        .Method("int findLast(const string &in text, int start = -1) const",
                [](const string& self, Vm& vm, const string& sought, int start) {
                    return Found(Scanned(vm, self).rfind(sought, Count(start)));
                })
        .Method("int findFirstOf(const string &in bytes, uint start = 0) const",
                [](const string& self, Vm& vm, const string& bytes, asUINT start) {
                    return Found(Scanned(vm, self).find_first_of(bytes, start));
                })
        .Method("int findFirstNotOf(const string &in bytes, uint start = 0) const",
                [](const string& self, Vm& vm, const string& bytes, asUINT start) {
                    return Found(Scanned(vm, self).find_first_not_of(bytes, start));
                })
        .Method("int findLastOf(const string &in bytes, int start = -1) const",
                [](const string& self, Vm& vm, const string& bytes, int start) {
                    return Found(Scanned(vm, self).find_last_of(bytes, Count(start)));
                })
        .Method("int findLastNotOf(const string &in bytes, int start = -1) const",
                [](const string& self, Vm& vm, const string& bytes, int start) {
                    return Found(Scanned(vm, self).find_last_not_of(bytes, Count(start)));
                });
}

void BindFunctions(Binder global) {
    global
        .Function("string join(const array<string> &in pieces, const string &in separator)",
                  [](Vm& vm, const Array& pieces, const string& separator) {
                      vm.Spend(pieces.size());
                      string text;
                      for (std::size_t i = 0; i < pieces.size(); ++i) {
                          if (i > 0) Append(vm, text, separator);
                          Append(vm, text, *static_cast<const string*>(pieces.At(i)));
                      }
                      return text;
                  })
        .Function(R"(string formatInt(int64 value, const string &in options = "", uint width = 0))",
                  [](std::int64_t value, const string& options, asUINT width) {
                      return FormatInteger(value, options, width);
                  })
        .Function(R"(string formatUInt(uint64 value, const string &in options = "", uint width = 0))",
                  [](std::uint64_t value, const string& options, asUINT width) {
                      return FormatInteger(value, options, width);
                  })
        .Function(
            R"(string formatFloat(double value, const string &in options = "", uint width = 0, uint precision = 0))",
            [](double value, const string& options, asUINT width, asUINT precision) {
                const char style = Has(options, 'e') ? 'e' : Has(options, 'E') ? 'E' : 'f';
                const string specification =
                    fmt::format("{}.{}{}}}", Specification(options, width, precision), precision, style);
                return fmt::format(fmt::runtime(specification), std::isnan(value) ? std::abs(value) : value);
            })
        .Function("int64 parseInt(const string &in text, uint base = 10, uint &out used = 0)",
                  [](const string& text, int base, asUINT& used) { return Parse<std::int64_t>(text, used, base); })
        .Function("uint64 parseUInt(const string &in text, uint base = 10, uint &out used = 0)",
                  [](const string& text, int base, asUINT& used) { return Parse<std::uint64_t>(text, used, base); })
        .Function("double parseFloat(const string &in text, uint &out used = 0)",
                  [](const string& text, asUINT& used) { return Parse<double>(text, used); })
        .Function("void throw(const string &in message)", [](const string& message) { throw Error(message); })
        .Function("string getExceptionInfo()", [] {
            const char* message = asGetActiveContext()->GetExceptionString();
            return string(message != nullptr ? message : "");
        });
}

}  // namespace

void BindString(Vm& vm) {
    Binder text(vm, "string");
    text.Declare(sizeof(string), asOBJ_VALUE | asOBJ_APP_CLASS_CDAK, vm.project().types.Find(detail::KeyOf<string>()));
    vm.engine().RegisterStringFactory("string", vm.Keep(Literals()));
    BindOperators(text);
    BindMethods(text);
    BindFunctions(Binder(vm));
}

void BindVectorText(Vm& vm) {
    Binder text(vm, "string");
    BindTextOf<const vec3&>(text, "const vec3 &in value");
    BindTextOf<const quat&>(text, "const quat &in value");
}

}  // namespace tickwork::script
