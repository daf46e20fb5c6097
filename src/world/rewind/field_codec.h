#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "store/layer.h"
#include "tickwork/world/component_type.h"

namespace tickwork::detail {

/// Copies the described fields of one C++ type to records and back, without a Value between except for
/// maps and adapted types. Neighbouring numbers are one step, so most types take one or two. The cell of a script's
/// type is plain bytes.
class FieldCodec {
public:
    explicit FieldCodec(const ComponentType& type);

    /// Whether an object is nothing but described numbers, so that its bytes are its record and it has no lifetime.
    [[nodiscard]] bool is_plain() const { return plain_; }

    /// A field that is a bool, a number or a vector, so that its bytes are its value.
    struct NumericField {
        std::uint32_t index = 0;
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
    };
    [[nodiscard]] std::span<const NumericField> numeric_fields() const { return numeric_fields_; }

    /// Adds to the layer's current record. Handles go in without their world.
    void Encode(const void* object, store::Layer& layer) const;
    /// Sets the fields that differ from the record, and leaves all else. Returns whether any did.
    bool Decode(void* object, const store::Layer& layer, const std::byte* record, Runtime& runtime) const;
    [[nodiscard]] bool Differs(const void* object, const store::Layer& layer, const std::byte* record) const;

    /// Gives each part of the fields to `sink.Bytes(pointer, size)`, `Length(size)`, `Entity(handle)`, `Timer(handle)`,
    /// `Key(key)` or `Any(value)`. A sink that hashes also has `Last(size)`, the bytes that it was just given, in
    /// which each NaN is then made the canonical one.
    template <class Sink>
    void Visit(const void* object, Sink& sink) const {
        Visit(programs_.front(), static_cast<const std::byte*>(object), sink);
    }
    /// The same for the numeric fields alone, which need only `Bytes`, and for the others.
    template <class Sink>
    void VisitNumeric(const void* object, Sink& sink) const {
        for (const Step& step : numeric_steps_)
            VisitBytes(step, static_cast<const std::byte*>(object) + step.offset, 1, sink);
    }
    template <class Sink>
    void VisitOthers(const void* object, Sink& sink) const {
        Visit(other_steps_, static_cast<const std::byte*>(object), sink);
    }

private:
    enum class Op : std::uint8_t { Bytes, String, Array, Entity, Timer, Hashed, Any, Converted };

    /// A float or a double among a step's bytes.
    struct Fraction {
        std::uint32_t offset = 0;
        bool is_double = false;
    };
    struct Step {
        Op op = Op::Bytes;
        std::uint32_t offset = 0;
        std::uint32_t size = 0;  ///< Of the bytes, or of an array's item.
        // For an array or an optional.
        std::uint32_t items = 0;  ///< Their program's index.
        bool plain_items = false;
        const Type* type = nullptr;  ///< Also of what is Converted, which only a Value can be made of.
        std::vector<Fraction> fractions;
    };
    using Program = std::vector<Step>;
    using Compiled = std::map<const Type*, std::uint32_t>;

    template <bool kAssigns>
    class Decoder;

    std::uint32_t Compile(const Type& type, Compiled& compiled);
    static Program Merged(Program steps);
    void AddSteps(const Type& type, std::size_t offset, Program& program, Compiled& compiled);
    [[nodiscard]] bool IsAllBytes(const Type& type, std::uint32_t program) const;

    template <class Sink>
    void Visit(const Program& program, const std::byte* object, Sink& sink) const {
        for (const Step& step : program) {
            const void* field = object + step.offset;
            switch (step.op) {
                case Op::Bytes:
                    VisitBytes(step, field, 1, sink);
                    break;
                case Op::String:
                    sink.Length(static_cast<const std::string*>(field)->size());
                    sink.Bytes(static_cast<const std::string*>(field)->data(),
                               static_cast<const std::string*>(field)->size());
                    break;
                case Op::Array:
                    VisitArray(step, const_cast<void*>(field), sink);
                    break;
                case Op::Entity:
                    sink.Entity(*static_cast<const EntityHandle*>(field));
                    break;
                case Op::Timer:
                    sink.Timer(*static_cast<const TimerHandle*>(field));
                    break;
                case Op::Hashed:
                    sink.Key(static_cast<const Component*>(field)->key_symbol());
                    break;
                case Op::Any:
                    sink.Any(*static_cast<const Value*>(field));
                    break;
                case Op::Converted:
                    sink.Any(Read(*step.type, field));
                    break;
            }
        }
    }

    /// For `count` objects in a row, each of which is the step's bytes.
    template <class Sink>
    static void VisitBytes(const Step& step, const void* bytes, std::size_t count, Sink& sink) {
        sink.Bytes(bytes, count * step.size);
        if constexpr (requires { sink.Last(count); }) MakeNansCanonical(step, sink.Last(count * step.size), count);
    }
    static void MakeNansCanonical(const Step& step, char* bytes, std::size_t count);

    template <class Sink>
    void VisitArray(const Step& step, void* array, Sink& sink) const {
        const std::size_t length = step.type->native.length(array);
        sink.Length(length);
        if (length == 0) return;
        const auto* items = static_cast<const std::byte*>(step.type->native.item(array, 0));
        if (step.plain_items) return VisitBytes(programs_[step.items].front(), items, length, sink);
        for (std::size_t i = 0; i < length; ++i) Visit(programs_[step.items], items + (i * step.size), sink);
    }

    std::vector<Program> programs_;  ///< The type's own, and one for each type of item in its arrays.
    std::vector<NumericField> numeric_fields_;
    Program numeric_steps_;
    Program other_steps_;
    bool plain_ = false;
};

/// Points the handles in a value at `runtime`.
void Rebind(Value& value, Runtime* runtime);

}  // namespace tickwork::detail
