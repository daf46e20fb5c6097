#pragma once

#include <cstdint>
#include <iterator>
#include <tuple>
#include <vector>

#include "tickwork/world/component.h"

namespace tickwork {

namespace detail {

/// Walks the living components of one type, and of those derived from it, in entity order.
class Cursor {
public:
    Cursor(Runtime& runtime, std::uint32_t type, Intent intent);
    Cursor(Runtime& runtime, TypeKey type, Intent intent);

    /// The next C++ object, or for a script its cell; null at the end.
    void* Next();
    [[nodiscard]] Self self() const { return {runtime_, address_}; }
    /// The first such object on the current entity, or null.
    [[nodiscard]] void* Sibling(TypeKey type, Intent intent) const;

private:
    Runtime* runtime_;
    std::uint32_t type_;
    std::uint32_t position_ = 0;
    std::uint32_t end_ = 0;
    std::uint32_t address_ = 0;
    std::uint64_t layout_;
    Intent intent_;
    std::vector<std::uint32_t> sorted_;  ///< Only when no single pool is in the right order.
};

}  // namespace detail

/// The range that World::View returns. It has every living T, active or not, whose entity also has each of Others, in
/// entity order. Each item is a Self for the T, and a reference to each of the components:
///
/// `for (auto [self, health, armor] : world.View<Health, Armor>())`
///
/// The loop may spawn and destroy. It skips what has died, and does not reach what was added. Make a type const if the
/// loop only reads it, as a renderer does, so that the next snapshot need not copy it again. Do not keep a view, or the
/// references that it gave, past the end of a frame.
template <class T, class... Others>
class ComponentView {
public:
    class Iterator {
    public:
        explicit Iterator(detail::Cursor& cursor) : cursor_(&cursor) { ++*this; }

        std::tuple<Self, T&, Others&...> operator*() const {
            return {cursor_->self(), *object_, *std::get<Others*>(others_)...};
        }

        Iterator& operator++() {
            do {
                object_ = static_cast<T*>(cursor_->Next());
            } while (object_ != nullptr && !(Find<Others>() && ...));
            return *this;
        }

        bool operator==(std::default_sentinel_t /*end*/) const { return object_ == nullptr; }

    private:
        template <class Other>
        bool Find() {
            std::get<Other*>(others_) =
                static_cast<Other*>(cursor_->Sibling(detail::KeyOf<Other>(), detail::kIntentOf<Other>));
            return std::get<Other*>(others_) != nullptr;
        }

        detail::Cursor* cursor_;
        T* object_ = nullptr;
        std::tuple<Others*...> others_;
    };

    explicit ComponentView(detail::Runtime& runtime) : cursor_(runtime, detail::KeyOf<T>(), detail::kIntentOf<T>) {}

    /// Starts the walk. A view can be walked only once.
    Iterator begin() { return Iterator(cursor_); }
    std::default_sentinel_t end() { return {}; }

private:
    detail::Cursor cursor_;
};

}  // namespace tickwork
