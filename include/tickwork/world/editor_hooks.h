#pragma once

// Editor hooks are the optional methods through which a component takes part in editing, and this header has the types
// that they take and return. Hooks exist in every build, and have no bit in the event mask. docs/editor.md says when
// each is called.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/world/entity.h"

namespace tickwork {

/// A box whose edges run along the axes, given by its lowest and its highest corner.
struct Bounds {
    vec3 min{0};
    vec3 max{0};
};

/// A point at which the editor can join an entity to another, such as the end of a fence. It is given in the entity's
/// own space, and its +Z points outwards.
struct Anchor {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    std::string kind;  ///< Two anchors are joined only if they have the same kind.
};

/// Describes the joining of two anchors, as the entity whose hook is being called sees it.
struct AnchorSnap {
    Anchor own;
    int own_index = 0;  ///< The index of `own` in the component that offered it.
    Anchor other;       ///< It is given in the space of `other_entity`.
    int other_index = 0;
    Entity other_entity;
    bool received = false;  ///< Whether this entity stays where it is, and the other comes to it.
};

// This lists every hook: its name after `OnEditor`, its result and parameters in C++, and the same in scripts. In C++,
// each may also take a Self as its first parameter.
#define TICKWORK_EDITOR_HOOKS(X)                                                                      \
    X(Init, void, (), "void", "")                                                                     \
    X(SetTransform, void, (), "void", "")                                                             \
    X(MakeVisible, void, (bool), "void", "bool visible")                                              \
    X(Update, void, (float), "void", "float dt")                                                      \
    X(Create, void, (), "void", "")                                                                   \
    X(Delete, void, (), "void", "")                                                                   \
    X(Rename, void, (std::string), "void", "const string &in old_name")                               \
    X(CanDelete, bool, (), "bool", "")                                                                \
    X(CanRename, bool, (), "bool", "")                                                                \
    X(CanCopy, bool, (), "bool", "")                                                                  \
    X(CanSelect, bool, (), "bool", "")                                                                \
    X(GetEditableOwner, Entity, (), "Entity", "")                                                     \
    X(FieldChanged, void, (std::string), "void", "const string &in name")                             \
    X(GetChoices, std::vector<std::string>, (std::string), "array<string>", "const string &in field") \
    X(GetBounds, Bounds, (), "Bounds", "")                                                            \
    X(ShouldShowBounds, bool, (), "bool", "")                                                         \
    X(SetVisualiser, void, (std::string), "void", "const string &in kind")                            \
    X(GetMenuItems, std::vector<std::string>, (), "array<string>", "")                                \
    X(Menu, void, (int), "void", "int id")                                                            \
    X(KeyDown, bool, (std::string), "bool", "const string &in key")                                   \
    X(GetAnchorCount, int, (), "int", "")                                                             \
    X(GetAnchor, Anchor, (int), "Anchor", "int index")                                                \
    X(CanSnap, bool, (AnchorSnap), "bool", "const AnchorSnap &in snap")                               \
    X(Snapped, void, (AnchorSnap), "void", "const AnchorSnap &in snap")                               \
    X(PlacementBegin, void, (), "void", "")                                                           \
    X(EnablePhysics, void, (bool), "void", "bool on")

namespace detail {

#define TICKWORK_ENUMERATOR(name, ...) name,
enum class EditorHook : std::uint8_t { TICKWORK_EDITOR_HOOKS(TICKWORK_ENUMERATOR) Count };
#undef TICKWORK_ENUMERATOR

constexpr std::size_t kEditorHookCount = static_cast<std::size_t>(EditorHook::Count);

}  // namespace detail
}  // namespace tickwork
