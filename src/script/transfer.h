#pragma once

// Between a script's values and Values. Saver and StateReader add shared objects to this.

#include <string_view>
#include <vector>

#include "script/variant.h"

namespace tickwork::script {

/// In a map, the script type of its "value", where nothing else would tell.
inline constexpr std::string_view kTypeKey = "$type";

class Exporter {
public:
    virtual ~Exporter() = default;

    Value Read(const Shape& shape, void* address);

protected:
    /// A handle's value: a component as `{entity, key}`, a service of the world as `{service}`, or else Follow's.
    Value Refer(const Shape& target, void* object);

    // The defaults copy out all that can be reached, apart from private fields.
    virtual Value Follow(const Shape& actual, void* object);
    virtual Value ReadObject(const Shape& shape, void* object);
    virtual Value ReadItem(const Shape& array, void* object, std::size_t index);
    virtual Value ReadVariant(const Variant& variant);

private:
    std::size_t followed_ = 0;
};

/// Fits values leniently, as Migrate does, and tells Drop of whatever it leaves out.
class Importer {
public:
    virtual ~Importer() = default;

    /// Returns whether the value fitted at all. `blank` says that objects there have had no constructor.
    bool Store(const Shape& shape, void* address, const Value& value, bool blank = false);
    [[nodiscard]] bool dropped_any() const { return dropped_any_; }

protected:
    /// Points `pointer` at what `reference` stands for, a link or a component. Returns whether it could.
    bool Resolve(const Shape& target, void*& pointer, const Value& reference);
    /// By a name that a save gives, following renamed classes; or null, after a Drop.
    const Shape* FindShape(Vm& vm, const std::string& name);
    bool Drop(const std::string& reason);

    virtual void Report(const std::string& /*reason*/) {}
    virtual bool StoreObject(const Shape& shape, void* object, const Value::Map& fields, bool blank);
    virtual bool StoreReference(const Shape& target, void*& pointer, const Value& reference) {
        return Resolve(target, pointer, reference);
    }
    /// Whether new objects are made without their constructors.
    [[nodiscard]] virtual bool MakesBlanks() const { return false; }

private:
    bool StoreNative(const Type& type, void* address, const Value& value);
    bool StoreEnum(const Shape& shape, void* address, const Value& value);
    bool StoreArray(const Shape& shape, void* address, const Value::List& items);
    bool StoreHandle(const Shape& shape, void*& pointer, const Value& value);
    bool StoreVariant(Vm& vm, Variant& variant, const Value& value);
    bool ResolveComponent(const Shape& target, void*& pointer, const Value& reference);
    [[nodiscard]] Slot Make(const Shape& shape) const { return MakesBlanks() ? shape.NewBlank() : shape.New(); }

    bool dropped_any_ = false;
};

/// Whether Shape::NewBlank can make one.
bool IsConcrete(const Shape& shape);

/// Throws Error for what has no Value, such as a function or a cycle.
Value Export(const Shape& shape, const void* address);
/// Throws Error unless all of the value fits.
void Import(const Shape& shape, void* address, const Value& value);
bool TryImport(const Shape& shape, void* address, const Value& value);

}  // namespace tickwork::script
