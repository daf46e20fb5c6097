#include "world/rewind/field_codec.h"

#include <algorithm>

#include "base/nan.h"

namespace tickwork::detail {
namespace {

static_assert(sizeof(Entity) == sizeof(EntityHandle) && sizeof(Timer) == sizeof(TimerHandle) &&
                  std::is_standard_layout_v<Component>,
              "a handle's bits are the first thing in it");

/// An entity's handle in a record. None has generation 0.
struct StoredEntity {
    std::uint32_t slot;
    std::uint32_t generation;
};

/// Most fields are short, and two moves that overlap copy them sooner than a call would.
template <std::size_t kMove>
bool CopyInTwoMoves(std::byte* to, const void* from, std::size_t size) {
    if (size < kMove || size > 2 * kMove) return false;
    std::memcpy(to, from, kMove);
    std::memcpy(to + size - kMove, static_cast<const std::byte*>(from) + size - kMove, kMove);
    return true;
}

template <class T>
void MakeCanonicalAt(char* bytes) {
    T number{};
    std::memcpy(&number, bytes, sizeof(T));
    if (!std::isnan(number)) return;
    number = Canonical(number);
    std::memcpy(bytes, &number, sizeof(T));
}

class RecordWriter {
public:
    explicit RecordWriter(store::Layer& layer) : layer_(layer) {}

    void Bytes(const void* bytes, std::size_t size) {
        std::byte* room = layer_.Grow(size);
        if (CopyInTwoMoves<4>(room, bytes, size) || CopyInTwoMoves<8>(room, bytes, size) ||
            CopyInTwoMoves<16>(room, bytes, size))
            return;
        if (size > 0) std::memcpy(room, bytes, size);
    }
    void Length(std::size_t length) { Put(static_cast<std::uint32_t>(length)); }
    void Entity(const EntityHandle& handle) { Put(StoredEntity{handle.slot, handle.generation}); }
    void Timer(const TimerHandle& handle) { Put(handle.serial); }
    void Key(std::uint32_t key) { Put(key); }
    void Any(const Value& value) { layer_.AddShared(value.is_null() ? nullptr : std::make_shared<const Value>(value)); }

private:
    template <class T>
    void Put(T plain) {
        layer_.Add(&plain, sizeof(plain));
    }

    store::Layer& layer_;
};

}  // namespace

/// Compares an object with a record, and if `kAssigns` makes it equal.
template <bool kAssigns>
class FieldCodec::Decoder {
public:
    Decoder(const FieldCodec& codec, const store::Layer& layer, const std::byte* record, Runtime* runtime)
        : codec_(codec), layer_(layer), next_(record), runtime_(runtime) {}

    /// Returns whether anything differed.
    bool Run(const Program& program, std::byte* object) {
        for (auto step = program.begin(); step != program.end() && (kAssigns || !differs_); ++step)
            Run(*step, object + step->offset);
        return differs_;
    }

private:
    void Run(const Step& step, void* field) {
        switch (step.op) {
            case Op::Bytes:
                return Bytes(field, step.size);
            case Op::String: {
                const auto size = Take<std::uint32_t>();
                return Set(*static_cast<std::string*>(field),
                           std::string_view(reinterpret_cast<const char*>(Skip(size)), size));
            }
            case Op::Array:
                return Array(step, field);
            case Op::Entity: {
                auto& handle = *static_cast<EntityHandle*>(field);
                const auto [slot, generation] = Take<StoredEntity>();
                return Set(handle, EntityHandle{generation == 0 ? nullptr
                                                : kAssigns      ? runtime_
                                                                : handle.runtime,
                                                slot, generation});
            }
            case Op::Timer: {
                auto& handle = *static_cast<TimerHandle*>(field);
                const auto serial = Take<std::uint64_t>();
                return Set(handle, TimerHandle{serial == 0 ? nullptr : kAssigns ? runtime_ : handle.runtime, serial});
            }
            case Op::Hashed: {
                auto& component = *static_cast<Component*>(field);
                return Set(component, Component(Entity(component.owner_handle()), Take<std::uint32_t>()));
            }
            case Op::Any:
                return Any(*static_cast<Value*>(field));
            case Op::Converted:
                return Converted(*step.type, field);
        }
    }

    void Bytes(void* field, std::size_t size) {
        const std::byte* stored = Skip(size);
        if (std::memcmp(field, stored, size) == 0) return;
        differs_ = true;
        if constexpr (kAssigns) std::memcpy(field, stored, size);
    }

    void Array(const Step& step, void* array) {
        const auto length = Take<std::uint32_t>();
        if (step.type->native.length(array) != length) {
            differs_ = true;
            if constexpr (!kAssigns) return;
            step.type->native.resize(array, length);
        }
        if (length == 0) return;
        auto* items = static_cast<std::byte*>(step.type->native.item(array, 0));
        if (step.plain_items) return Bytes(items, std::size_t{length} * step.size);
        for (std::size_t i = 0; i < length; ++i) Run(codec_.programs_[step.items], items + (i * step.size));
    }

    void Any(Value& field) {
        const auto* stored = static_cast<const Value*>(layer_.TakeShared(next_).get());
        Value value = stored != nullptr ? *stored : Value();
        Rebind(value, runtime_);
        if constexpr (kAssigns) return Set(field, value);
        Value own = field;
        Rebind(own, runtime_);
        Set(own, value);
    }

    void Converted(const Type& type, void* field) {
        const bool differed = std::exchange(differs_, false);
        Value value = Read(type, field);
        Any(value);
        if (kAssigns && differs_) Write(type, field, value);
        differs_ = differs_ || differed;
    }

    template <class Field, class Stored>
    void Set(Field& field, const Stored& stored) {
        if (field == stored) return;
        differs_ = true;
        if constexpr (kAssigns) field = stored;
    }

    const std::byte* Skip(std::size_t size) { return std::exchange(next_, next_ + size); }

    template <class T>
    T Take() {
        T plain{};
        std::memcpy(&plain, Skip(sizeof(T)), sizeof(T));
        return plain;
    }

    const FieldCodec& codec_;
    const store::Layer& layer_;
    const std::byte* next_;
    Runtime* runtime_;
    bool differs_ = false;
};

FieldCodec::FieldCodec(const ComponentType& type) {
    if (type.provided != nullptr) {
        programs_.emplace_back();
        return;
    }
    if (type.backend) {
        programs_.push_back({{Op::Bytes, 0, static_cast<std::uint32_t>(type.size)}});
        plain_ = true;
        return;
    }
    Compiled compiled;
    Compile(type, compiled);
    for (std::uint32_t i = 0; i < type.fields.size(); ++i) {
        const Field& field = type.fields[i];
        const bool is_numeric = field.type->kind <= Kind::Quat && field.type->kind != Kind::String;
        AddSteps(*field.type, field.offset, is_numeric ? numeric_steps_ : other_steps_, compiled);
        if (is_numeric) numeric_fields_.push_back({i, numeric_steps_.back().offset, numeric_steps_.back().size});
    }
    numeric_steps_ = Merged(std::move(numeric_steps_));
    other_steps_ = Merged(std::move(other_steps_));
    const bool is_trivial = type.native.relocate == nullptr && type.native.destroy == nullptr;
    plain_ = type.role == Role::Component && is_trivial && (!type.has_data || IsAllBytes(type, 0));
}

std::uint32_t FieldCodec::Compile(const Type& type, Compiled& compiled) {
    // A struct may hold an array of itself, whose program is then the one under way.
    const auto [entry, is_new] = compiled.emplace(&type, programs_.size());
    if (!is_new) return entry->second;
    programs_.emplace_back();
    Program steps;
    AddSteps(type, 0, steps, compiled);
    programs_[entry->second] = Merged(std::move(steps));
    return entry->second;
}

FieldCodec::Program FieldCodec::Merged(Program steps) {
    std::ranges::stable_sort(steps, {}, &Step::offset);
    Program program;
    for (const Step& step : steps) {
        Step* last = program.empty() ? nullptr : &program.back();
        if (last != nullptr && last->op == Op::Bytes && step.op == Op::Bytes &&
            last->offset + last->size == step.offset) {
            for (const auto [offset, is_double] : step.fractions)
                last->fractions.push_back({last->size + offset, is_double});
            last->size += step.size;
        } else {
            program.push_back(step);
        }
    }
    return program;
}

void FieldCodec::AddSteps(const Type& type, std::size_t offset, Program& program, Compiled& compiled) {
    const auto add = [&](Op op) {
        program.push_back({op, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(type.size)});
    };
    switch (type.kind) {
        case Kind::Struct:
            for (const Field& field : type.fields) AddSteps(*field.type, offset + field.offset, program, compiled);
            return;
        case Kind::Array:
        case Kind::Optional: {
            const Type& element = *type.element;
            const std::uint32_t items = Compile(element, compiled);
            const bool plain_items = IsAllBytes(element, items);
            if (plain_items && type.fixed_length != 0) {
                for (std::size_t i = 0; i < type.fixed_length; ++i)
                    AddSteps(element, offset + (i * element.size), program, compiled);
                return;
            }
            program.push_back({Op::Array, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(element.size),
                               items, plain_items, &type});
            return;
        }
        case Kind::Map:
        case Kind::Adapted:
            program.push_back({.op = Op::Converted, .offset = static_cast<std::uint32_t>(offset), .type = &type});
            return;
        case Kind::String:
            return add(Op::String);
        case Kind::Reference:
            add(Op::Entity);
            return add(Op::Hashed);
        case Kind::Entity:
            return add(Op::Entity);
        case Kind::Timer:
            return add(Op::Timer);
        case Kind::Any:
            return add(Op::Any);
        case Kind::Float:
        case Kind::Vec3:
        case Kind::Quat: {
            add(Op::Bytes);
            const bool is_double = type.kind == Kind::Float && type.size == sizeof(double);
            for (std::uint32_t at = 0; at < type.size; at += is_double ? sizeof(double) : sizeof(float))
                program.back().fractions.push_back({at, is_double});
            return;
        }
        default:
            assert(type.kind != Kind::Opaque && "only scripts have such fields");
            return add(Op::Bytes);
    }
}

/// Padding does not count as described, since it may hide a member that is not.
bool FieldCodec::IsAllBytes(const Type& type, std::uint32_t program) const {
    const Program& steps = programs_[program];
    return steps.size() == 1 && steps.front().op == Op::Bytes && steps.front().size == type.size;
}

void FieldCodec::MakeNansCanonical(const Step& step, char* bytes, std::size_t count) {
    for (const auto [offset, is_double] : step.fractions) {
        for (std::size_t i = 0; i < count; ++i) {
            char* fraction = bytes + (i * step.size) + offset;
            is_double ? MakeCanonicalAt<double>(fraction) : MakeCanonicalAt<float>(fraction);
        }
    }
}

void FieldCodec::Encode(const void* object, store::Layer& layer) const {
    RecordWriter writer(layer);
    Visit(object, writer);
}

bool FieldCodec::Decode(void* object, const store::Layer& layer, const std::byte* record, Runtime& runtime) const {
    return Decoder<true>(*this, layer, record, &runtime).Run(programs_.front(), static_cast<std::byte*>(object));
}

bool FieldCodec::Differs(const void* object, const store::Layer& layer, const std::byte* record) const {
    return Decoder<false>(*this, layer, record, nullptr)
        .Run(programs_.front(), static_cast<std::byte*>(const_cast<void*>(object)));
}

void Rebind(Value& value, Runtime* runtime) {
    ForEachLeaf(value, [runtime](Value& leaf) {
        if (auto* entity = leaf.If<EntityHandle>(); entity != nullptr && entity->generation != 0)
            entity->runtime = runtime;
        if (auto* timer = leaf.If<TimerHandle>(); timer != nullptr && timer->serial != 0) timer->runtime = runtime;
    });
}

}  // namespace tickwork::detail
