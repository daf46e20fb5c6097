#include "script/container.h"

#include "base/fail.h"
#include "script/vm_state.h"

namespace tickwork::script {

Container::Container(const Shape& shape)
    : shape_(shape), place_(&shape.vm->state().newest_container), older_(std::exchange(*place_, this)) {
    if (older_ != nullptr) older_->place_ = &older_;
}

Container::~Container() {
    *place_ = older_;
    if (older_ != nullptr) older_->place_ = place_;
}

void Container::AddRef() {
    marked_ = false;
    ++references_;
}

void Container::Release() {
    marked_ = false;
    if (--references_ == 0) delete this;
}

void Container::Track() {
    if ((shape_.info->GetFlags() & asOBJ_GC) != 0)
        shape_.vm->engine().NotifyGarbageCollectorOfNewObject(this, shape_.info);
}

void Container::CheckChange(std::size_t size) const {
    if (busy_ > 0) Fail("the {} cannot change while its items are being copied or compared", shape_.info->GetName());
    if (size > kMaxItems)
        Fail("{} items are too many: the limit for one {} is {}", size, shape_.info->GetName(), kMaxItems);
}

void Container::BindBehaviours(Binder& binder) {
    binder.Behaviour(asBEHAVE_ADDREF, "void f()", [](Container& self) { self.AddRef(); })
        .Behaviour(asBEHAVE_RELEASE, "void f()", [](Container& self) { self.Release(); })
        .Behaviour(asBEHAVE_GETREFCOUNT, "int f()", [](Container& self) { return self.references_; })
        .Behaviour(asBEHAVE_SETGCFLAG, "void f()", [](Container& self) { self.marked_ = true; })
        .Behaviour(asBEHAVE_GETGCFLAG, "bool f()", [](Container& self) { return self.marked_; })
        .Behaviour(asBEHAVE_ENUMREFS, "void f(int &in)", [](Container& self) { self.Enumerate(); })
        .Behaviour(asBEHAVE_RELEASEREFS, "void f(int &in)", [](Container& self) { self.Clear(); });
}

const void* ListReader::Take(std::size_t size) {
    constexpr std::size_t kWord = 4;
    if (size >= kWord) at_ += (kWord - reinterpret_cast<std::uintptr_t>(at_) % kWord) % kWord;
    return std::exchange(at_, at_ + size);
}

const void* ListReader::Take(const Shape& shape) {
    if (shape.id == asTYPEID_VOID) return Take(sizeof(void*));  // `null`
    return shape.counted ? generic::Load<void*>(static_cast<const char*>(Take(sizeof(void*)))) : Take(shape.size);
}

}  // namespace tickwork::script
