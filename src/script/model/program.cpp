#include "script/model/program.h"

#include <algorithm>
#include <cassert>

namespace tickwork::script {
namespace {

constexpr std::uint32_t RoundUp(std::uint32_t size, std::uint32_t unit) { return (size + unit - 1) / unit * unit; }

void SetParts(DataType& type, std::initializer_list<Storage> scalars) {
    for (const Storage storage : scalars) {
        type.parts.push_back({storage, RoundUp(type.size, SizeOf(storage))});
        type.size = type.parts.back().offset + SizeOf(storage);
        type.alignment = std::max(type.alignment, SizeOf(storage));
    }
    type.size = RoundUp(type.size, type.alignment);
}

void SetLayout(DataType& type) {
    using enum TypeKind;
    if (type.is_object() || type.kind == Null) SetParts(type, {Storage::Ref});
    if (type.kind == Enum || type.kind == Singleton) SetParts(type, {Storage::I32});
    if (type.kind == Proxy) SetParts(type, {Storage::I64, Storage::I32});
    if (type.kind == Variant || type.kind == Any) SetParts(type, {Storage::I32, Storage::Ref, Storage::I64});
    if (type.kind == String) {
        SetParts(type, {Storage::Ref, Storage::I32});
        type.parts.back().is_string_length = true;
    }
    type.is_signed = type.kind == Enum;
    type.object_size = type.is_object() ? kHeaderBytes : 0;
    if (type.kind == Array) {
        type.object_size = kArrayLocks + sizeof(std::uint32_t);
        type.object_refs = {kArrayBuffer};
    } else if (type.kind == Funcdef) {
        type.object_size = kFunctionReceiver + (2 * sizeof(Slot));
        type.object_refs = {kFunctionObject};
    }
}

}  // namespace

Program::Program() {
    const auto add = [this](TypeKind kind, const char* name) { return &AddType(kind, {name}); };
    const auto number = [&](TypeKind kind, const char* name, Storage storage) {
        DataType* type = add(kind, name);
        SetParts(*type, {storage});
        type->is_signed = kind == TypeKind::Float || *name == 'i';
        return type;
    };
    using enum TypeKind;
    core = {.void_type = add(Void, "void"),
            .error = add(Error, "<error>"),
            .null = add(Null, "null"),
            .any = add(Any, "?"),
            .boolean = number(Bool, "bool", Storage::U8),
            .int8 = number(Integer, "int8", Storage::I8),
            .int16 = number(Integer, "int16", Storage::I16),
            .int32 = number(Integer, "int", Storage::I32),
            .int64 = number(Integer, "int64", Storage::I64),
            .uint8 = number(Integer, "uint8", Storage::U8),
            .uint16 = number(Integer, "uint16", Storage::U16),
            .uint32 = number(Integer, "uint", Storage::I32),
            .uint64 = number(Integer, "uint64", Storage::I64),
            .float32 = number(Float, "float", Storage::F32),
            .float64 = number(Float, "double", Storage::F64),
            .string = add(String, "string"),
            .variant = add(Variant, "dictionaryValue"),
            .dictionary = add(Dictionary, "dictionary"),
            .globals = add(Class, "<globals>"),
            .frame = add(Class, "<frame>")};
    AddMember(Edit(*core.frame), {{"<function>"}, core.uint32, nullptr, 0, Visibility::Hidden});
    AddMember(Edit(*core.frame), {{"<callee>"}, core.frame->handle, nullptr, 0, Visibility::Hidden});
    assert(core.frame->members[0].offset == kFrameFunction && core.frame->members[1].offset == kFrameCallee);
    AddFunction({.kind = FunctionKind::Signature, .result = core.void_type});
}

DataType& Program::AddType(TypeKind kind, Symbol symbol) {
    DataType& type = types.emplace_back(DataType{std::move(symbol), static_cast<std::uint32_t>(types.size()), kind});
    SetLayout(type);
    if (!type.is_reference()) return type;
    for (const DataType** which : {&type.handle, &type.const_handle}) {
        DataType& handle = AddType(TypeKind::Handle, {});
        handle.parts = type.parts;
        handle.size = type.size;
        handle.alignment = type.alignment;
        handle.element = &type;
        handle.points_to_const = which == &type.const_handle;
        *which = &handle;
    }
    return type;
}

Function& Program::AddFunction(Function function) {
    function.id = static_cast<std::uint32_t>(functions.size());
    return functions.emplace_back(std::move(function));
}

Function& Program::AddResumable(const Function& function) {
    Function& twin = AddFunction(function);
    twin.is_resumable = true;
    twin.is_test = false;
    twin.resumable = nullptr;
    twin.native = nullptr;
    twin.is_leaf = false;
    return twin;
}

ResumePoint& Program::AddResumePoint(const Function& resumable) {
    assert(resumable.is_resumable);
    std::deque<ResumePoint>& points = outlines[resumable.id].points;
    DataType& frame = AddType(TypeKind::Class, {core.frame->name});
    for (const Member& member : core.frame->members) AddMember(frame, member);
    const auto ordinal = static_cast<std::uint32_t>(points.size());
    frame.frame_at = &points.emplace_back(ResumePoint{.function = &resumable, .ordinal = ordinal, .frame = &frame});
    return points.back();
}

void Program::AddLocal(ResumePoint& point, std::string name, const DataType& type, ResumePoint::Local local) {
    local.is_object = type.is_object();
    // Others may hold the object too, as a caller does that has passed it.
    local.member = AddMember(Edit(*point.frame), {{std::move(name)}, type.is_reference() ? type.handle : &type});
    point.locals.push_back(std::move(local));
}

Member& Program::AddMember(DataType& owner, Member member) {
    const DataType& type = *member.type;
    member.owner = &owner;
    if (owner.kind == TypeKind::Struct) {
        const std::uint32_t end =
            owner.members.empty() ? 0 : owner.members.back().offset + owner.members.back().type->size;
        member.offset = RoundUp(end, type.alignment);
        for (const Part& part : type.parts)
            owner.parts.push_back({part.storage, member.offset + part.offset, part.is_string_length});
        owner.alignment = std::max(owner.alignment, type.alignment);
        owner.size = RoundUp(member.offset + type.size, owner.alignment);
    } else {
        assert(owner.is_object());
        member.offset = RoundUp(owner.object_size, type.alignment);
        owner.object_size = member.offset + type.size;
        for (const Part& part : type.parts) {
            if (part.storage == Storage::Ref) owner.object_refs.push_back(member.offset + part.offset);
        }
    }
    return owner.members.emplace_back(std::move(member));
}

const DataType& Program::ArrayOf(const DataType& element) {
    if (const DataType* known = FindArrayOf(element)) return *known;
    DataType& array = AddType(TypeKind::Array, {"array"});
    array.element = &element;
    return *(arrays_[&element] = &array);
}

const DataType* Program::FindArrayOf(const DataType& element) const {
    const auto found = arrays_.find(&element);
    return found == arrays_.end() ? nullptr : found->second;
}

}  // namespace tickwork::script
