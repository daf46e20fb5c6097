#include "tickwork/model/model.h"

#include <algorithm>

#include "base/fail.h"
#include "model/library.h"
#include "model/pose.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork {
namespace {

Transform InWorld(const Model& model, std::string_view bone) {
    const StandardFloatMode float_mode;
    const model::Pose pose(model);
    return model.entity().world_transform().ToParent(pose.Now(pose.asset().RequireBone(bone)));
}

}  // namespace

Bounds Model::bounds() const { return file.empty() ? Bounds{size * -0.5F, size * 0.5F} : asset().bounds; }

std::vector<std::string> Model::OnEditorGetChoices(std::string_view field) const {
    if (field != "file") return {};
    std::vector<std::string> files = ModelFiles(entity().world().project());
    files.emplace(files.begin());  // For a primitive.
    return files;
}

std::vector<std::string> Model::Bones() const {
    std::vector<std::string> names;
    for (const model::Bone& bone : asset().bones) {
        if (!bone.name.empty()) names.push_back(bone.name);
    }
    return names;
}

bool Model::HasBone(std::string_view bone) const { return asset().FindBone(bone) != model::kNone; }
vec3 Model::BonePosition(std::string_view bone) const { return InWorld(*this, bone).position; }
quat Model::BoneRotation(std::string_view bone) const { return InWorld(*this, bone).rotation; }

void Model::AdjustBone(std::string_view bone, quat turn) {
    const StandardFloatMode float_mode;
    static_cast<void>(asset().RequireBone(bone));
    turn = detail::CheckedRotation(turn);
    const auto known = std::ranges::find(adjustments_, bone, &Adjustment::bone);
    (known != adjustments_.end() ? *known : adjustments_.emplace_back(std::string(bone))).turn = turn;
    PlaceAttachments();
}

void Model::ResetBone(std::string_view bone) {
    const StandardFloatMode float_mode;
    static_cast<void>(asset().RequireBone(bone));
    std::erase_if(adjustments_, [&](const Adjustment& adjustment) { return adjustment.bone == bone; });
    PlaceAttachments();
}

void Model::Attach(Entity child, std::string_view bone, vec3 position, quat rotation) {
    const StandardFloatMode float_mode;
    static_cast<void>(asset().RequireBone(bone));
    Attachment attachment{child, std::string(bone), detail::CheckedVector(position, "a position"),
                          detail::CheckedRotation(rotation)};
    if (child.parent() != entity()) child.SetParent(entity());
    Detach(child);
    attachments.push_back(std::move(attachment));
    PlaceAttachments();
}

void Model::Detach(Entity child) {
    std::erase_if(attachments, [&](const Attachment& attachment) { return attachment.child == child; });
}

void Model::OnInit() {
    for (const Attachment& attachment : std::vector(attachments)) {
        if (attachment.child.alive() && attachment.child.parent() != entity()) attachment.child.SetParent(entity());
    }
    PlaceAttachments();
}

const model::Asset& Model::asset() const {
    static const model::Asset primitive;
    if (file.empty()) return primitive;
    if (asset_file_ != file) {
        asset_ = &model::AssetOf(entity().world().project(), file);
        asset_file_ = file;
    }
    return *asset_;
}

void Model::PlaceAttachments() {
    std::erase_if(attachments, [&](const Attachment& attachment) {
        return !attachment.child.alive() || attachment.child.parent() != entity();
    });
    if (attachments.empty()) return;
    const model::Pose pose(*this);
    for (const Attachment& attachment : attachments) {
        const Transform placed =
            pose.Now(pose.asset().RequireBone(attachment.bone), {attachment.position, attachment.rotation});
        attachment.child.set_local_position(placed.position);
        attachment.child.set_local_rotation(placed.rotation);
    }
}

}  // namespace tickwork
