#pragma once

// What arrays and dictionaries have in common.

#include <memory>

#include "script/binder.h"

namespace tickwork::script {

/// Counts references, and takes part in finding dead cycles.
class Container {
public:
    explicit Container(const Shape& shape);
    Container(const Container&) = delete;
    Container& operator=(const Container&) = delete;
    virtual ~Container();

    [[nodiscard]] const Shape& shape() const { return shape_; }
    /// The next in the list of all that the Vm has.
    [[nodiscard]] const Container* older() const { return older_; }
    void AddRef();
    void Release();
    /// Drops all items, unchecked.
    virtual void Clear() = 0;
    static void BindBehaviours(Binder& binder);

protected:
    /// Held while items are made, copied or compared, which can run scripts that must not pull them away.
    class Busy {
    public:
        explicit Busy(const Container& container) : nesting_(*container.shape_.vm), busy_(++container.busy_) {}
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { --busy_; }

    private:
        Vm::Nesting nesting_;
        int& busy_;
    };

    /// Hands a complete container to the garbage collector, if it can be part of a cycle.
    void Track();
    /// Throws Error if it is busy, or if `size` is past the limit.
    void CheckChange(std::size_t size = 0) const;
    virtual void Enumerate() const = 0;

private:
    const Shape& shape_;
    Container** place_;  ///< What points at it in the list.
    Container* older_;
    int references_ = 1;
    mutable int busy_ = 0;
    bool marked_ = false;
};

struct Releaser {
    void operator()(Container* container) const { container->Release(); }
};
template <class T>
using Held = std::unique_ptr<T, Releaser>;

/// Reads the buffer in which the engine passes a list such as `{1, 2, 3}`.
class ListReader {
public:
    explicit ListReader(const char* buffer) : at_(buffer) {}

    /// The address of the next `size` bytes.
    const void* Take(std::size_t size);
    int TakeInt() { return generic::Load<int>(static_cast<const char*>(Take(sizeof(int)))); }
    /// The address of the next value.
    const void* Take(const Shape& shape);

private:
    const char* at_;
};

}  // namespace tickwork::script
