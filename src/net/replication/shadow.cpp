#include "net/replication/shadow.h"

#include "base/fail.h"
#include "base/hash.h"
#include "net/replication/calls.h"
#include "net/replication/sharing.h"
#include "net/replication/values.h"
#include "tickwork/model/model.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {

template <class... Numbers>
std::uint64_t Mixed(std::uint64_t hash, Numbers... numbers) {
    const std::array<std::uint64_t, sizeof...(Numbers)> words{static_cast<std::uint64_t>(numbers)...};
    return Hash({reinterpret_cast<const char*>(words.data()), sizeof(words)}, hash);
}

void Complain(Entity entity, std::string_view what, std::string_view why) {
    detail::ReportError(entity.world().runtime(),
                        {.message = fmt::format("cannot send {}: {}", what, why),
                         .notes = {fmt::format("in entity {} (id {})", entity.path(), entity.id())}});
}

std::vector<TypeAndField> ListedIn(Entity entity, const Replicated& replicated) {
    std::vector<TypeAndField> listed;
    for (const std::string& name : replicated.fields) {
        try {
            listed.push_back(ListedField(entity.world().project().data(), name));
        } catch (const Error& error) {
            Complain(entity, name, error.what());
        }
    }
    return listed;
}

}  // namespace

void Shadow::Sample(Serial update) {
    const Replicated* found = sampled_ == update ? nullptr : Peek<Replicated>(entity);
    if (found == nullptr) return;
    const Replicated& replicated = *found;
    sampled_ = update;
    if (const std::uint64_t make_up = DigestOfMakeUp(replicated); make_up != make_up_ || reshaped == 0) {
        make_up_ = make_up;
        reshaped = update;
        predictor = PredictorOf(replicated);
        ListParts(replicated);
    }
    SamplePose(update);
    const bool jumped = AnimationJumped();
    for (Part& part : parts) {
        if (part.sharing == Sharing::Cue && !jumped && part.changed != 0) continue;
        if (part.sharing == Sharing::Cue) part.value.reset();  // The same value again is a new cue.
        SamplePart(part, update);
    }
}

std::uint64_t Shadow::DigestOfMakeUp(const Replicated& replicated) const {
    std::uint64_t digest = Mixed(detail::LabelOf(entity).hash, entity.parent().handle().generation,
                                 AnchorOf(entity.parent()).handle().generation, detail::IsSwitchedOn(entity), teleports,
                                 replicated.owner, replicated.predicted);
    for (std::size_t i = 0, count = detail::ComponentCount(entity); i < count; ++i) {
        const Header& header = detail::HeaderOf(detail::ComponentAt(entity, i));
        digest = Mixed(digest, header.key, header.bits & (Header::kAlive | Header::kEnabled));
    }
    for (const std::string& listed : replicated.fields) digest = Hash(listed, digest);
    return digest;
}

void Shadow::ListParts(const Replicated& replicated) {
    const detail::ProjectData& project = entity.world().project().data();
    const std::vector<TypeAndField> listed = ListedIn(entity, replicated);
    const std::vector<Part> before = std::exchange(parts, {});
    members_.clear();
    playheads_.clear();
    for (const Component& component : entity.Components()) {
        const Self self = detail::Require(component);
        const ComponentType& type = detail::TypeOf(self);
        const std::optional<Description::Member> member = MemberOf(self);
        if (!member) continue;
        for (std::uint32_t index = 0; index < type.fields.size(); ++index) {
            const Field& field = type.fields[index];
            const auto names_it = [&](const TypeAndField& each) {
                return IsA(type, *each.type) && each.field->name == field.name;
            };
            std::optional<Sharing> sharing = BuiltInSharing(project, type, field);
            if (sharing == Sharing::Motion && predictor == 0) sharing.reset();
            if (sharing != Sharing::Cue && (field.attributes.replicated || std::ranges::any_of(listed, names_it)))
                sharing = Sharing::State;
            if (!sharing) continue;
            Part& part =
                parts.emplace_back(Part{{component, index}, static_cast<std::uint32_t>(members_.size()), *sharing});
            if (const auto old = std::ranges::find(before, part.field, &Part::field); old != before.end())
                part.bytes = old->bytes;
        }
        if (IsA(type, TypeFor<Animator>(project))) playheads_.emplace_back(component, Playhead());
        members_.push_back(*member);
    }
}

void Shadow::SamplePose(Serial update) {
    const Transform& now = LocalPoseOf(entity);
    const bool sound = IsSound(now);
    if (!sound) Complain(entity, "a pose", "it is not finite, is far too large, or has no rotation of unit length");
    const bool still = !sound || now == pose;
    if (std::exchange(resting, still) && still) return;
    if (sound) pose = now;
    coarse = Coarsen(pose, update);
    changed = moved = update;
}

void Shadow::SamplePart(Part& part, Serial update) {
    Value value = part.field.Get();
    // A handle dies without changing. Clients must hear of that, or they would find whatever next takes its place.
    ForEachLeaf(value, [](Value& leaf) {
        const auto* handle = leaf.If<detail::EntityHandle>();
        if (handle != nullptr && !IsReadable(Entity(*handle))) leaf = Entity();
    });
    if (part.value && *part.value == value) return;
    const Type& type = part.field.component.type();
    const Field& field = type.fields[part.field.index];
    try {
        part.bytes = EncodeField(*field.type, value);
        part.changed = update;
        if (part.sharing != Sharing::Motion) changed = update;
    } catch (const Error& error) {
        Complain(entity, fmt::format("{}.{}", type.name, field.name), error.what());
    }
    part.value = std::move(value);
}

bool Shadow::AnimationJumped() {
    bool jumped = false;
    for (auto& [component, last] : playheads_) {
        const Animator& animator = *component.As<Animator>();
        const World& world = entity.world();
        const Playhead now{animator.clip, animator.loop, component.active() ? animator.speed : 0, animator.time(),
                           world.tick()};
        const double tick = TickLength(world);
        const double length = Of<Model>(entity) && animator.HasClip(now.clip) ? animator.ClipLength(now.clip) : 0;
        const double expected = last.time + (last.speed * tick * static_cast<double>(now.tick - last.tick));
        const double error = now.loop && length > 0 ? std::remainder(now.time - expected, length)
                                                    : now.time - std::clamp(expected, 0.0, length);
        jumped = jumped || now.clip != last.clip || now.loop != last.loop || now.speed != last.speed ||
                 std::abs(error) > tick / 2;
        last = now;
    }
    return jumped;
}

void Shadow::NameSource(const Sources& sources, Description& description) const {
    const Replicated& replicated = *Peek<Replicated>(entity);
    // The files may have changed since a save was made.
    if (const std::uint32_t number = sources.NumberOf(replicated.source)) {
        const std::vector<detail::EntityPlan>& planned = sources[number].plan->entities;
        const auto index = static_cast<std::uint32_t>(replicated.index);
        if (index < planned.size() && HasReplicated(entity.world().project().data(), planned[index]) &&
            planned[index].label->origin == detail::LabelOf(entity).origin) {
            description.source = number;
            description.index = index;
            description.batch = replicated.batch;
            return;
        }
    }
    description.source = sources.NumberOf("prefabs/" + entity.prefab());
    description.batch = entity.id();
}

std::optional<Description> Shadow::Describe(const Sources& sources) const {
    if (Peek<Replicated>(entity) == nullptr) return std::nullopt;  // Removed, and about to get its OnDestroy.
    Description description{.id = entity.id(),
                            .name = entity.name(),
                            .chunk = entity.chunk(),
                            .tags = entity.tags(),
                            .parent = LocatorOf(entity.parent()),
                            .active = detail::IsSwitchedOn(entity),
                            .teleports = teleports,
                            .pose = pose,
                            .members = members_};
    NameSource(sources, description);
    try {
        for (const Part& part : parts) {
            if (part.changed == 0 && part.bytes.empty()) Fail("a field has yet to have a value that can be sent");
            description.parts.push_back({part.member, part.field.index, part.sharing, 0, part.bytes});
            if (part.sharing != Sharing::Cue) continue;
            description.parts.back().version = part.changed;
            description.parts.back().bytes =
                EncodeField(*part.field.component.type().fields[part.field.index].type, part.field.Get());
        }
        if (BytesOf(description) > kLargestEntity) Fail("its shared fields take more than {} bytes", kLargestEntity);
    } catch (const Error& error) {
        Complain(entity, "an entity", error.what());
        return std::nullopt;
    }
    return description;
}

}  // namespace tickwork::net
