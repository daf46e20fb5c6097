#pragma once

// The objects in the cells, C++ and script alike: making, filling and releasing them.

#include "world/runtime.h"

namespace tickwork::detail {

/// Adds a cell at a position among the entity's components. Nothing is constructed in it, and no list has it.
Address AddCell(Runtime& runtime, Row row, std::size_t position, const ComponentType& type, Key key,
                std::uint64_t bits);

/// The world must be frozen. What a C++ constructor throws passes through; a script's failure disables it.
void Construct(Runtime& runtime, Address address);
/// The same for a component whose state is being put back, which a failure does not change.
void Reconstruct(Runtime& runtime, Address address);
void InjectServices(Runtime& runtime, Address address);

/// The object goes to a caller who may write to it: marks it, and tells a type that asked with OnReached.
void HandOut(Self self);

Value GetField(Runtime& runtime, Address address, std::size_t index);
/// What a new object of its type would have there.
Value DefaultOfField(Runtime& runtime, Address address, std::size_t index);
void SetField(Runtime& runtime, Address address, std::size_t index, const Value& value);
/// Every field by name, and back onto a newly constructed object.
Value SaveFields(Runtime& runtime, Address address);
void LoadFields(Runtime& runtime, Address address, const Value& fields, Migration* migration = nullptr);

/// Runs a script's destructor, which only a real destruction does.
void Finalize(Runtime& runtime, Address address);
/// Destroys the object and frees the cell. The entity's links are the caller's to mend.
void Release(Runtime& runtime, Address address);

/// A destructor may use the services that it was given, so objects that go at once go in rising order of this.
std::uint32_t ReleaseRank(const Runtime& runtime, const ComponentType& type);

/// Destroys every object that needs it, with no script destructor, for a caller that then replaces all state.
/// The world's C++ services stay.
void DiscardObjects(Runtime& runtime);
void DiscardWorldServices(Runtime& runtime);

/// A C++ object on the heap.
void* NewObject(const ComponentType& type);
void DeleteObject(const ComponentType& type, void* object);

}  // namespace tickwork::detail
